/* The names of players and their creatures, in any script. Two names are the same if they fold to
 * the same text. */
#pragma once

#include "core/arena.h"
#include "core/refusal.h"

typedef struct {
    const char *shown;  /* as it was typed, in NFC */
    const char *folded; /* after NFKC and case folding */
} PlayerName;

/* `typed` is valid UTF-8. REFUSE_BAD_NAME for one that is empty or too long, has a character that
 * does not show, or has spaces other than single ones between words. */
Refusal name_parse(const char *typed, Arena *arena, PlayerName *name);
