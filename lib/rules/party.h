/* Who may join a player's party (PAL-1, CAP-6). */
#pragma once

#include "content/content.h"
#include "core/refusal.h"

/* Whether a party that has `members` can take this creature as its last. */
Refusal party_admits(const Content *content, size_t members, const char *species, int level);
