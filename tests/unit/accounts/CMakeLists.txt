paddock_unit_tests(accounts_service)
foreach(function clock_seconds http_client_send pre_handler_answer proof_accept)
    target_link_options(accounts_oidc_test PRIVATE LINKER:--wrap=${function})
endforeach()
