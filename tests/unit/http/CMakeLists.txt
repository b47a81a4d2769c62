paddock_unit_tests(http json)
