/* Secret codes that people read aloud and type, in Crockford's base 32: 5 bits a character. */
#pragma once

#include "core/arena.h"

/* From the system's source of randomness, in the form that is stored. */
char *spoken_code_draw(size_t length, Arena *arena);

/* The same from bytes that are random already: a character for each. */
char *spoken_code_of(Bytes random, Arena *arena);

/* In groups of five, with hyphens between. */
char *spoken_code_show(const char *code, Arena *arena);

/* The stored form of what was typed: in any letter case and width, with any spaces and dashes, and
 * with O for 0 and I or L for 1. `typed` is valid UTF-8. */
char *spoken_code_read(const char *typed, Arena *arena);
