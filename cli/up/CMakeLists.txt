paddock_library(cli_up core content store PkgConfig::curl PkgConfig::sodium)
