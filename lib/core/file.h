/* Small files, read whole. */
#pragma once

#include "core/buffer.h"
#include "core/failure.h"

/* Appends the file to `contents`. Fails for one of more than `size_limit` bytes. */
bool file_read(const char *path, size_t size_limit, Buffer *contents, Failure *failure);
