/* How many worlds an account may have (WORLD-1), and how long structures outlast their owner's last
 * visit (BUILD-13). `paddock up` takes the same flags, and passes them on to the world service. */
#pragma once

#include "core/options.h"

enum { PRIVATE_WORLDS_ON, PRIVATE_WORLDS_OFF, MOST_WORLDS_JOINED = 500, MOST_DAYS_ABSENT = 36500 };

static const char *const private_worlds_names[] = {"on", "off", NULL};

typedef struct {
    int private_worlds;
    int owned;
    int joined;
    int absent_owner_days; /* 0 for never */
} WorldLimits;

#define USUAL_WORLD_LIMITS ((WorldLimits){PRIVATE_WORLDS_ON, .owned = 3, .joined = 20})

/* Rows of an Option table. */
/* clang-format off */
#define WORLD_LIMIT_OPTIONS(limits)                                                              \
    {"private-worlds", "on|off", "whether they can be made, joined and played in",               \
     .choice = &(limits)->private_worlds, .choices = private_worlds_names},                      \
    {"worlds-owned", "COUNT", "how many private worlds an account may own",                      \
     .integer = &(limits)->owned, .max = MOST_WORLDS_JOINED},                                    \
    {"worlds-joined", "COUNT", "how many worlds it may belong to, with those and without main",  \
     .integer = &(limits)->joined, .max = MOST_WORLDS_JOINED},                                   \
    {"absent-owner-days", "DAYS",                                                                \
     "remove, with a refund, the structures of owners who are away for so long; 0 is never",     \
     .integer = &(limits)->absent_owner_days, .max = MOST_DAYS_ABSENT}
/* clang-format on */
