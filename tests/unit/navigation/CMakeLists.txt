paddock_unit_tests(navigation)
target_link_options(navigation_ways_test PRIVATE LINKER:--wrap=mesh_add_tile)
