paddock_library(cli_up core content_pack store PkgConfig::curl PkgConfig::sodium)
