paddock_unit_tests(motion)
