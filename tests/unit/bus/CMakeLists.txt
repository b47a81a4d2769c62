paddock_unit_tests(bus)
