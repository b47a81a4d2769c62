paddock_unit_tests(physics)
