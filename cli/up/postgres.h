/* The private PostgreSQL cluster in a data directory: fsync on, no TCP port, and a socket in a
 * folder that only its owner can enter, which is all the authentication it has. */
#pragma once

#include "cli/up/supervisor.h"

typedef struct {
    const char *url;
    ChildPlan plan;

    Identity identity;
    int folders[2];
    const char *lock_files[2];
} PrivatePostgres;

/* Creates the cluster on first use. `programs` is the folder of initdb and postgres, or NULL to
 * look for it. The plan points into `postgres`, which must not move. */
bool private_postgres_prepare(PrivatePostgres *postgres, const DataFolder *folder,
                              const char *programs, Arena *arena, Failure *failure);
