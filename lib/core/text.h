/* Text: always UTF-8, ended by a NUL. */
#pragma once

#include "core/basics.h"

/* NULL counts as the empty text in these three. */
bool text_is_empty(const char *text);
bool text_equal(const char *left, const char *right);
const char *text_or_empty(const char *text);

bool text_starts_with(const char *text, const char *prefix);

/* The size of the well-formed UTF-8 character that `bytes` starts with, or 0. */
size_t text_character_size(Bytes bytes);

/* Of well-formed UTF-8. */
size_t text_character_count(Bytes text);

/* How many bytes come before the first NUL or malformed UTF-8. */
size_t text_valid_size(Bytes bytes);

/* Whether `bytes` is well-formed UTF-8 with no NUL in it. */
bool text_is_valid(Bytes bytes);

/* Makes it one line of well-formed UTF-8, with no spaces at its end. */
void text_make_printable(char *text);

/* Copies as many whole characters as fit. Returns whether all did. */
bool text_copy(char *destination, size_t capacity, const char *text);

/* These take the whole text or nothing: no spaces, no trailing letters, no overflow. */
bool text_to_integer(const char *text, int64_t *value);
bool text_to_id(const char *text, uint64_t *value);
bool text_to_real(const char *text, double *value);
