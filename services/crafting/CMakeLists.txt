paddock_library(crafting_service service rules)
paddock_embed(crafting_service crafting_migrations schemas/migrations/crafting/[0-9]*.sql)
paddock_executable(paddock-crafting crafting_service)
