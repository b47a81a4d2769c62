/* Which sim-node runs which zone. Those without a Work change the rows that they are given, and
 * store nothing. A node's load is its players, and a little for each zone.
 *
 * A running zone moves in two steps. It is given an heir, which tells its owner to save and drop
 * it; once it has been dropped, the heir is granted it. A dungeon's instance never moves. */
#pragma once

#include "services/world/leases.h"

/* Has the sim-node with the least load take one that has no lease. `run` is an instance's, or 0.
 * REFUSE_ZONE_UNAVAILABLE if there is no sim-node, or no room for another lease. */
Refusal zone_load(Work *work, const ZoneRow *zone, uint64_t run);

/* Where the zone runs, or is about to: one with no lease begins to load. */
Refusal zone_open(Work *work, const ZoneRow *zone, ZoneEntry *entry);

/* Grants each zone that has no owner: to a restart of its last one, or else to the sim-node with
 * the least load. Moves zones off draining nodes, which get one only when there is no other node.
 */
void leases_assign(LeaseRowList leases, ProcessRowList registry, Arena *arena);

/* Moves zones to `node`, the emptiest first, while that evens the loads out. Zones with
 * more than `most_players` stay. */
void leases_share_with(LeaseRowList leases, ProcessRowList registry, const ProcessRow *node,
                       int most_players, Arena *arena);

/* The sim-node with the least load that is not draining and is not `other_than`, or NULL.
 * One that is ready comes before one that is not. */
const ProcessRow *node_with_room(LeaseRowList leases, ProcessRowList registry,
                                 const ProcessRow *other_than, Arena *arena);

void lease_move(LeaseRow *lease, const ProcessRow *heir);

/* For a zone that its owner has dropped: it goes to its heir, or else starts again where it was. */
void lease_hand_over(LeaseRow *lease, ProcessRowList registry, const ProcessRow *owner);
