paddock_unit_tests(rules)
