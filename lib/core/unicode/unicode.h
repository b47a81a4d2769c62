/* Unicode's algorithms on valid UTF-8, through ICU. Only servers and tools link this. Results live
 * in the arena, and no other copy of a text is left behind. Any thread may call these. */
#pragma once

#include "core/arena.h"

enum { UNICODE_BLANK_BRAILLE = 0x2800 }; /* a symbol by its properties, yet it shows nothing */

typedef enum {
    UNICODE_NFC,
    UNICODE_NFKC,
    UNICODE_NFKD,
    UNICODE_NFKC_CASEFOLD, /* also drops the characters that do not show */
} UnicodeForm;

char *unicode_normalize(Arena *arena, UnicodeForm form, Bytes text);

/* What texts that look alike have in common, by Unicode TS 39. It is not for showing. */
char *unicode_skeleton(Arena *arena, const char *text);

/* Skeletons can be compared only if this was the same for both: 1501 for Unicode 15.1. */
int unicode_version(void);

/* Takes the first character off a text that is not empty. Negative if it is malformed. */
int32_t unicode_take(Bytes *text);

/* Whether it has only spaces, controls and characters that do not show. */
bool unicode_is_blank(Bytes text);

/* Whether it has no control, line break, or character that embeds or overrides a direction. */
bool unicode_is_one_line(Bytes text);
