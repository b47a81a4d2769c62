paddock_library(wire core PkgConfig::sodium)
