paddock_unit_tests(core json)
