/* "Did you mean": the candidate that a misspelt word is nearest to, if any is near. */
#pragma once

#include "core/arena.h"

/* Start with only `word` set. */
typedef struct {
    const char *word;
    const char *best;
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

/* To end a message with: `; did you mean "weight"?`, or nothing. */
const char *suggestion_text(const Suggestion *suggestion, Arena *arena);
