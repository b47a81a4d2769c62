paddock_library(motion core content)
