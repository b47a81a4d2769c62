paddock_library(service process store content PkgConfig::sodium PkgConfig::utf8proc)
paddock_embed(service skeleton_migrations schemas/migrations/skeleton/[0-9]*.sql)
