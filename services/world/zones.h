/* The zones that exist, and who holds them. A zone whose map the pack no longer has keeps its rows,
 * and is left out of all of this. */
#pragma once

#include "services/world/tables.h"

/* The stored zones, and one of the default world for each map that has none yet. A
 * dungeon's map has only the instances that have a run. */
ZoneRowList zones_in_play(Work *work);

/* NULL if there is none. */
ZoneRow *zone_find(ZoneRowList zones, const char *zone);

const GameMap *zone_map(const Work *work, const ZoneRow *zone);

/* NULL while no process in the registry holds its lease. */
const ProcessRow *zone_owner(const ZoneRow *zone, ProcessRowList registry);

ZoneEntry zone_entry(const ZoneRow *zone, ProcessRowList registry);

/* Gives the zone to the node under a new epoch. */
void zone_grant(ZoneRow *zone, const ProcessRow *node);

/* Grants each zone that has no owner: to a restart of its last one, or else to the sim-node that
 * has fewest. A zone that is not running yet may also move to even them out; a running one stays.
 */
void zones_assign(ZoneRowList zones, ProcessRowList registry, Arena *arena);
