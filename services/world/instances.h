/* The zone instances that runs live in. A world's instances are a bounded set of zones that take
 * turns, so the fences and names that services keep for them do not pile up. Between runs one is
 * out of play, and holds nothing. */
#pragma once

#include "services/world/tables.h"

/* Puts an instance of the map in play, with no owner yet. */
Refusal instance_open(Work *work, const char *world, const GameMap *map, uint64_t run,
                      ZoneRow *opened);

/* Forgets the zone's run. Its new epoch has gateways enter their players again. */
void instance_close(Work *work, const ZoneRow *zone);

/* GEN-2: closes those whose sim-node has gone, and any that is long overdue. */
void instances_close_lost(Work *work, ProcessRowList registry);

/* NULL if there is none. */
RunRow *run_find(Work *work, uint64_t id);

LiveRun run_describe(const Work *work, const RunRow *run);
