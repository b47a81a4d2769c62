paddock_library(cli_content content)
