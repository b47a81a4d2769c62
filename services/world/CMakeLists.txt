paddock_library(world_service service rules)
paddock_embed(world_service world_migrations schemas/migrations/world/[0-9]*.sql)
paddock_embed(world_service audit_checks schemas/audit/*.sql)
paddock_executable(paddock-world world_service)
