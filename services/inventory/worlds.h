/* What inventory does for a world as a whole: its xp_rate (WORLD-3), and its purge (WORLD-6). */
#pragma once

#include "service/pre_handler.h"
#include "services/inventory/transaction.h"

RECORD(WorldRateRow,
       (1, TEXT, world),
       (2, REAL, xp_rate));
TABLE(world_rates, WorldRateRow, .key_columns = 1);

/* What `xp` comes to in the Work's world. */
int64_t world_xp(Work *work, int64_t xp);

Handler inventory_set_world_settings;

void inventory_find_remains(PreHandler *pre);
Handler inventory_purge_world;
Handler inventory_purge_benches;
