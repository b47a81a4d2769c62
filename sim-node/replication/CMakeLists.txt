paddock_library(replication wire zone)
