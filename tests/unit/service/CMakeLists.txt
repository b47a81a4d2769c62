paddock_unit_tests(service)
