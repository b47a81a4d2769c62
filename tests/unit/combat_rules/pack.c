#include "pack.h"

#include "content/content.h"

int pack_set_up(void **state)
{
    *state = content_load(PADDOCK_SOURCE_DIR "/content", NULL);
    return *state == NULL;
}

int pack_tear_down(void **state)
{
    content_free(*state);
    return 0;
}
