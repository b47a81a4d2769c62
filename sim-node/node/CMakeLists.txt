paddock_library(node replication process)
