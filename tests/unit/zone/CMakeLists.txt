add_link_options(LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
paddock_unit_tests(zone content_pack)
target_sources(zone_test_helpers PRIVATE ../../support/allocations.c)
