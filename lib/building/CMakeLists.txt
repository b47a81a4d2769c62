paddock_library(building core content motion)
