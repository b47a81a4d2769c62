paddock_library(core m)
