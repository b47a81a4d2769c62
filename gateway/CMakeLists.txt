add_subdirectory(udp)
add_subdirectory(rest)
paddock_executable(paddock-gateway gateway_rest gateway_udp)
