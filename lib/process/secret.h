/* A secret that is given as --NAME, or more safely in a file as --NAME-file. */
#pragma once

#include "core/buffer.h"
#include "core/failure.h"

enum { SECRET_SIZE_LIMIT = 4096 };

typedef struct {
    const char *text;
    const char *file;
} SecretSource;

/* Needs exactly one of the two. Appends it to `secret` without white space at its end. */
bool secret_read(const char *name, SecretSource source, Buffer *secret, Failure *failure);

/* Wipes and frees it. */
void secret_free(Buffer *secret);
