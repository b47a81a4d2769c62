paddock_library(accounts_service service http_client PkgConfig::cjose PkgConfig::sodium)
paddock_embed(accounts_service accounts_migrations schemas/migrations/accounts/[0-9]*.sql)
paddock_executable(paddock-accounts accounts_service)
