#include "process/secret.h"

#include "core/file.h"
#include "core/text.h"

#include <ctype.h>
#include <sodium.h>

bool secret_read(const char *name, SecretSource source, Buffer *secret, Failure *failure)
{
    if (text_is_empty(source.text) == text_is_empty(source.file))
        return FAIL(failure, "give either --%s-file or --%s", name, name);
    if (!text_is_empty(source.text))
        buffer_append_text(secret, source.text);
    else if (!file_read(source.file, SECRET_SIZE_LIMIT, secret, failure))
        return false;
    while (secret->size > 0 && isspace(secret->data[secret->size - 1]))
        secret->size--;
    return true;
}

void secret_free(Buffer *secret)
{
    if (secret->data)
        sodium_memzero(secret->data, secret->capacity);
    buffer_free(secret);
}
