paddock_library(cli_bots core cli_play paddock_client)
