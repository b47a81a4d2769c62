paddock_library(content core json PkgConfig::sodium)
add_subdirectory(pack)
