#include "core/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool file_read(const char *path, size_t size_limit, Buffer *contents, Failure *failure)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(failure, "cannot read %s: %s", path, strerror(errno));
    uint8_t chunk[BUFSIZ];
    size_t total = 0;
    while (total <= size_limit && !feof(file) && !ferror(file)) {
        size_t size = fread(chunk, 1, sizeof chunk, file);
        buffer_append(contents, (Bytes){chunk, size});
        total += size;
    }
    int error = ferror(file) ? errno : 0;
    fclose(file);
    if (error)
        return FAIL(failure, "cannot read %s: %s", path, strerror(error));
    if (total > size_limit)
        return FAIL(failure, "%s is larger than the limit of %zu bytes", path, size_limit);
    return true;
}
