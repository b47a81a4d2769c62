paddock_executable(paddock-bench-creatures zone_test_helpers)
target_link_options(paddock-bench-creatures PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=mesh_add_tile)
