paddock_executable(paddock-test-bank service)
paddock_embed(paddock-test-bank bank_migrations tests/tools/bank/migrations/[0-9]*.sql)
