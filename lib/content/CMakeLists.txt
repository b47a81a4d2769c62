paddock_library(content core json PkgConfig::sodium)
