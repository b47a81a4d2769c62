paddock_library(zone core content rules motion navigation)
