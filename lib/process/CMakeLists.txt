paddock_library(process bus content http)
