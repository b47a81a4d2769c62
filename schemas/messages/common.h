/* Records and limits that several areas share. The limits bound messages; the game's own numbers
 * are in the content pack, which must stay within these. */
#pragma once

#include "core/record.h"

#include <string.h>

enum {
    KEY_LIMIT = 64,         /* characters in a content key */
    CODE_LIMIT = 64,        /* characters in a refusal's code */
    PLAYER_NAME_LIMIT = 32, /* characters */
    CLAIM_LIMIT = 256,      /* characters in a claim key */
    ITEM_COUNT_LIMIT = 1000000000,
    USUAL_COUNT_LIMIT = 1000000, /* for an item with no higher stack_cap of its own (INV-11) */
    HOURS_PER_DAY = 24,
    ZONE_UNLOAD_LIMIT_S = 365 * 24 * 60 * 60, /* the longest that it may be told to sleep */
    ZONE_PLAYER_LIMIT = 4096,
    ZONE_ENTITY_LIMIT = 65536,
    ZONE_FIXTURE_LIMIT = 2048,
    OBJECT_LIMIT = 4096, /* each: that a map places, that are spawned, and that are built */
};

/* Settings that many fields share. */
#define PACK_KEY \
    .max = KEY_LIMIT, .doc = "A name from the content pack.", .schema = "{\"minLength\": 1}"
#define PAGE_CURSOR \
    .optional = true, .doc = "The previous page's next_cursor.", .schema = "{\"type\": \"string\"}"
#define NEXT_CURSOR .optional = true, .doc = "Left out on the last page."
#define PAGE_SIZE_UP_TO(most, usual) .optional = true, .min = 1, .max = (most), .if_absent = (usual)

/* The world that is open to all, and that every account has a player in. Others go by a number. */
#define DEFAULT_WORLD_NAME "main"

/* A zone is named WORLD-MAP or WORLD-run-NUMBER, but in the default world after its map alone. */
static inline const char *world_of_zone(const char *zone, Arena *arena)
{
    const char *dash = strchr(zone, '-');
    return dash ? arena_format(arena, "%.*s", (int)(dash - zone), zone) : DEFAULT_WORLD_NAME;
}

/* Numbers are part of the protocol: add to the end. */
typedef enum {
    ENTITY_PLAYER,
    ENTITY_CREATURE,
    ENTITY_NODE,
    ENTITY_ITEM,
    ENTITY_STATION,
    ENTITY_CONTAINER,
    ENTITY_GIVER,
    ENTITY_PROJECTILE,
    ENTITY_PROP,
    ENTITY_SHARD,
    ENTITY_SITE,
    ENTITY_TRAVEL_STONE,
    ENTITY_MARK,
    ENTITY_ENTRANCE,
    ENTITY_LEVER,
    ENTITY_PORTAL,
    ENTITY_OBJECT,
    ENTITY_PIECE,
    ENTITY_KIND_COUNT,
} EntityKind;

static const char *const EntityKind_names[] = {
    "player",     "creature", "node",   "item",  "station",      "container", "giver",
    "projectile", "prop",     "shard",  "site",  "travel_stone", "mark",      "entrance",
    "lever",      "portal",   "object", "piece", NULL,
};

RECORD(ItemCount,
       (1, TEXT, item, .min = 1, PACK_KEY),
       (2, INT, count, .min = 1, .max = ITEM_COUNT_LIMIT));

/* The copies that a sim-node holds, by subject; version 0 for one that it lacks. The owner answers
 * with the views whose version differs. Versions start at 1. */
RECORD(HeldVersion,
       (1, ID, subject),
       (2, LONG, version));

RECORD(HeldVersions,
       (1, LIST(HeldVersion), held, .max = ZONE_PLAYER_LIMIT));

/* A member of some player's group. */
RECORD(GroupMate,
       (1, ID, player_id));
