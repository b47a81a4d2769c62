paddock_library(social_service service)
paddock_embed(social_service social_migrations schemas/migrations/social/[0-9]*.sql)
paddock_executable(paddock-social social_service)
