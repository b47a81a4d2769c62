paddock_library(gateway_udp wire process)
