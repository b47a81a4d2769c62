/* SCRIPT-4, SCRIPT-5: the one op by which scripts and a studio's servers change what is stored. All
 * of it happens, or none. Its subject is the player, or 0 if it concerns only the world. */
#pragma once

#include "messages/feed.h"
#include "messages/pals.h"

enum {
    TRANSACT_LIST_LIMIT = 64,
    TRANSACT_PAL_LIMIT = 16,
    TRANSACT_EVENT_LIMIT = 8,
    ONCE_KEY_LIMIT = 128,
    WORLD_DATA_PAGE_LIMIT = 200,
};

RECORD(DataIncrement,
       (1, TEXT, key, .min = 1, .max = KEY_LIMIT),
       (2, LONG, amount, .min = -1e15, .max = 1e15));

#define TRANSACT_MAP(text) .mapped = true, .optional = true, .max = TRANSACT_LIST_LIMIT, .doc = text
#define ONCE_KEY(text) .optional = true, .min = 1, .max = ONCE_KEY_LIMIT, .doc = text

RECORD(Transact,
       (1, LIST(ItemCount), take, TRANSACT_MAP("Items from the bag, as key and count.")),
       (2, LIST(ItemCount), give,
        TRANSACT_MAP("Items for the bag. What does not fit is owed, or with a take refuses it.")),
       (3, LIST(PalGift), pals, .optional = true, .max = TRANSACT_PAL_LIMIT,
        .doc = "Creatures to grant."),
       (4, INT, xp, .optional = true, .max = 1e9, .doc = "XP to grant."),
       (5, LIST(DataEntry), set, TRANSACT_MAP("New values for keys of data.json. Null deletes.")),
       (6, LIST(DataEntry), expect, TRANSACT_MAP("What those must be beforehand. Null is none.")),
       (7, LIST(DataIncrement), add, TRANSACT_MAP("Added to whole numbers there. None is 0.")),
       (8, LIST(DataEntry), world_set, TRANSACT_MAP("As set, for any key of the world's data.")),
       (9, LIST(DataEntry), world_expect, TRANSACT_MAP("As expect, likewise.")),
       (10, LIST(DataIncrement), world_add, TRANSACT_MAP("As add, likewise.")),
       (11, TEXT, once, ONCE_KEY("A key that is accepted once for each player.")),
       (12, TEXT, world_once, ONCE_KEY("A key that is accepted once for each world.")),
       (13, REAL, keep_days, .optional = true, .min = 0.001, .max = 36500,
        .doc = "How long those keys are remembered. Left out, for good."),
       (14, LIST(CustomEvent), emit, .optional = true, .max = TRANSACT_EVENT_LIMIT,
        .doc = "Events for the feed."),
       (15, TEXT, script, .optional = true, .internal = true),
       (16, TEXT, role, .optional = true, .internal = true),
       (17, TEXT, run, .optional = true, .internal = true, .max = CLAIM_LIMIT));

/* The ledger's reason is "script:" and `script`, which is a file's name such as "shop.lua". From
 * the admin API it is the token's `role` instead. `run` only makes one request differ from another.
 */
METHOD(inventory, transact, METHOD_OP, Transact, Nothing);

/* From inventory, for each of `pals`. It goes to the party, or else to the box, even a full one. */
METHOD(pals, receive, METHOD_EFFECT, PalGift, Nothing);

/* Subject: the player. The first two are for the player, and the third for an admin. */
METHOD(inventory, get_own_data, METHOD_QUERY, Nothing, PlayerData);
METHOD(inventory, set_own_data, METHOD_OP, DataEntry, PlayerData);
METHOD(inventory, get_data, METHOD_QUERY, Nothing, StoredData);

/* Subject: an erased player. Inventory sends it to itself. */
METHOD(inventory, forget_once_keys, METHOD_EFFECT, Nothing, Nothing);

RECORD(DataKeyChoice,
       (1, TEXT, key, .min = 1, .max = KEY_LIMIT));

/* No subject. From a sim-node, for the world of its fence's zone. */
METHOD(inventory, get_world_data, METHOD_QUERY, DataKeyChoice, DataEntry);

RECORD(WorldDataQuery,
       (1, TEXT, cursor, PAGE_CURSOR, .max = KEY_LIMIT),
       (2, INT, limit, PAGE_SIZE_UP_TO(WORLD_DATA_PAGE_LIMIT, 50)));

RECORD(WorldDataPage,
       (1, LIST(DataEntry), entries, .max = WORLD_DATA_PAGE_LIMIT),
       (2, TEXT, next_cursor, NEXT_CURSOR, .max = KEY_LIMIT));

METHOD(inventory, list_world_data, METHOD_QUERY, WorldDataQuery, WorldDataPage);
