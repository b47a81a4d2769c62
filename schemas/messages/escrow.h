/* Between crafting, which keeps the jobs, and inventory, which keeps their items. The subject is
 * the station, so each side sees one station's steps in order. `owner` names the bench. Each step
 * carries the numbers that the job started with, and needs nothing from the pack.
 *
 *     start      inventory.escrow  -> crafting.escrowed
 *     work       inventory.produce
 *     collect    inventory.collect -> crafting.collected
 *     cancel     inventory.refund  -> crafting.refunded
 *     purge      crafting.purge_station -> inventory.purge_benches
 *
 * A station is purged with its world, or once the piece that it was has gone.
 */
#pragma once

#include "messages/crafting.h"

enum {
    MATERIAL_LIMIT = 256,
    OP_NAME_LIMIT = 512,
};

/* `materials` are for one unit. */
RECORD(EscrowOrder,
       (1, ID, owner),
       (2, ID, player_id),
       (3, TEXT, recipe, .max = KEY_LIMIT),
       (4, LIST(ItemCount), materials, .max = MATERIAL_LIMIT),
       (5, INT, units, .min = 1, .max = CRAFT_UNIT_LIMIT));

/* `units` have just been finished. `op` is the one that started the job. */
RECORD(Production,
       (1, ID, owner),
       (2, TEXT, recipe, .max = KEY_LIMIT),
       (3, LIST(ItemCount), materials, .max = MATERIAL_LIMIT),
       (4, NESTED(ItemCount), result),
       (5, INT, units, .min = 1, .max = CRAFT_UNIT_LIMIT),
       (6, TEXT, op, .max = OP_NAME_LIMIT));

/* The units paid for, or the items collected. With 0, nothing moved. */
RECORD(BenchOutcome,
       (1, ID, owner),
       (2, LONG, count));

METHOD(inventory, escrow, METHOD_EFFECT, EscrowOrder, Nothing);
METHOD(inventory, produce, METHOD_EFFECT, Production, Nothing);
METHOD(inventory, collect, METHOD_EFFECT, BenchRequest, Nothing);
METHOD(inventory, refund, METHOD_EFFECT, BenchRequest, Nothing);

METHOD(crafting, escrowed, METHOD_EFFECT, BenchOutcome, Nothing);
METHOD(crafting, collected, METHOD_EFFECT, BenchOutcome, Nothing);
METHOD(crafting, refunded, METHOD_EFFECT, BenchOutcome, Nothing);

/* Crafting has deleted these. With `has_more`, inventory asks it to purge the station again. */
RECORD(BenchPurge,
       (1, LIST(BenchChoice), benches, .max = 256),
       (2, BOOL, has_more));

METHOD(crafting, purge_station, METHOD_EFFECT, Nothing, Nothing);
METHOD(inventory, purge_benches, METHOD_EFFECT, BenchPurge, Nothing);
