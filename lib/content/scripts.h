/* What a pack has for its Lua: the scripts, a player's data keys, and the types of placed object.
 */
#pragma once

#include "content/effects.h"

typedef struct {
    const char *name; /* within the pack, as "scripts/shop.lua" */
    const char *text;
} ScriptFile;

/* DATA-1: a key of players' custom data, with who sees it and who may write it. */
struct DataKey {
    CONTENT_ROW;
    Audience shown_to;
    bool client_writes;
    int max_bytes;
};

/* SCRIPT-6: it does what a script says, and nothing without one. */
struct ObjectType {
    CONTENT_ROW;
    BodySize body;
    bool solid;
};
