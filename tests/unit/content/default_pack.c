#include "default_pack.h"

int default_pack_load(void **state)
{
    Failure failure;
    *state = content_load(PADDOCK_SOURCE_DIR "/content", &failure);
    if (!*state)
        fail_msg("%s", failure.text);
    return 0;
}

int default_pack_free(void **state)
{
    content_free(*state);
    return 0;
}
