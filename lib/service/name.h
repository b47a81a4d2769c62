/* The names of players and their creatures, in any script. Two names are the same if they fold to
 * the same text, and look alike if they share a skeleton (Unicode TS 39). */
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

/* What a PlayerName has as `folded`. */
const char *name_fold(const char *name, Arena *arena);

enum { NAME_SKELETON_COUNT = 2 };

/* Of the name as it is shown, and as it folds. They may change with unicode_version(). */
void name_skeletons(const char *shown, Arena *arena, const char *skeletons[NAME_SKELETON_COUNT]);

/* Also true of two spellings of one name. */
bool names_look_alike(const char *left, const char *right, Arena *arena);
