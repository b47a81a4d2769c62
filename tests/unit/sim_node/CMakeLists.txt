paddock_unit_tests(node)
