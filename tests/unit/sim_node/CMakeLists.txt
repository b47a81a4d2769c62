paddock_unit_tests(node)
target_sources(sim_node_test_helpers PRIVATE ../link/lossy_path.c)

# Lets the test count allocations.
target_sources(sim_node_replication_test PRIVATE ../../support/allocations.c)
target_link_options(sim_node_replication_test PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

# They set the client's prediction, and its copy of the pieces, against a zone.
target_link_libraries(sim_node_pieces_test PRIVATE paddock_client)
target_link_libraries(sim_node_prediction_test PRIVATE paddock_client)
