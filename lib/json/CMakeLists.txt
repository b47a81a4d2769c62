paddock_library(json core PkgConfig::jansson)
