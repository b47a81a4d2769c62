paddock_library(quests_service service rules)
paddock_embed(quests_service quests_migrations schemas/migrations/quests/[0-9]*.sql)
paddock_executable(paddock-quests quests_service)
