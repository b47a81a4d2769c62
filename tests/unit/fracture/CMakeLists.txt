paddock_unit_tests(fracture rules)
