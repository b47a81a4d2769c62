paddock_unit_tests(node)

# Lets the test count allocations.
target_link_options(sim_node_replication_test PRIVATE LINKER:--wrap=calloc,--wrap=realloc)
