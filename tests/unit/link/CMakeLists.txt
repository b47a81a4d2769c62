paddock_unit_tests(wire)
