paddock_library(cli_play content core json paddock_client)
