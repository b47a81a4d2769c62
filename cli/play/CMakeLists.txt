paddock_library(cli_play core json paddock_client)
