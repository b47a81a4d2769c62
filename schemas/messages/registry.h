/* Who is running, and where. The world service keeps the registry; every process announces itself
 * each second and gets the directory back. */
#pragma once

#include "messages/clock.h"
#include "messages/world_settings.h"

enum {
    ADDRESS_LIMIT = 256,
    PROCESS_LIMIT = 1024,
    ZONE_LIMIT = 4096, /* loaded at once */
};

/* `name` stays the same over a restart, and `instance` is drawn afresh. `content` is the hash
 * of the pack that it runs. */
RECORD(ProcessEntry,
       (1, ENUM(Role), role),
       (2, TEXT, name, .min = 1, .max = KEY_LIMIT),
       (3, ID, instance),
       (4, TEXT, address, .min = 1, .max = ADDRESS_LIMIT),
       (5, TEXT, health_address, .max = ADDRESS_LIMIT),
       (6, BOOL, ready),
       (20, TEXT, content, .optional = true, .max = KEY_LIMIT));

/* What a zone needs of its world. The clock's version rises with any change to either. */
RECORD(WorldState,
       (1, NESTED(ClockSetting), clock),
       (2, NESTED(WorldSettings), settings));

RECORD(WorldChange,
       (1, TEXT, world, .max = KEY_LIMIT),
       (2, NESTED(WorldState), state));

/* To the nodes that have its zones. One that misses it gets it with its next leases. */
METHOD(sim, world_changed, METHOD_NOTICE, WorldChange, Nothing);

/* `node` is the owner's bus address, or empty. `running` is set once the owner has loaded it.
 * An instance is a dungeon run's. `leaving` tells the owner to save and drop the zone,
 * which then no longer counts as running. Only a lease has `state`. */
RECORD(ZoneEntry,
       (1, TEXT, zone),
       (2, TEXT, world, .max = KEY_LIMIT),
       (3, TEXT, map, .max = KEY_LIMIT),
       (4, LONG, epoch),
       (5, TEXT, node, .max = ADDRESS_LIMIT),
       (6, BOOL, running),
       (7, BOOL, is_instance, .optional = true),
       (8, BOOL, leaving, .optional = true),
       (9, NESTED(WorldState), state, .optional = true));

/* Only a gateway is given `zones`: those that are loaded or are about to be, sorted by name. The
 * last two are for a scheduled shutdown. */
RECORD(Directory,
       (1, LIST(ProcessEntry), processes, .max = PROCESS_LIMIT),
       (2, LIST(ZoneEntry), zones, .max = ZONE_LIMIT),
       (3, LONG, pack_generation, .optional = true),
       (4, BOOL, refuses_joins, .optional = true),
       (5, BOOL, is_shut_down, .optional = true));

METHOD(world, announce, METHOD_WRITE, ProcessEntry, Directory);

/* On a clean stop. A sim-node's zones go to the others at once. */
METHOD(world, withdraw, METHOD_WRITE, ProcessEntry, Nothing);

RECORD(ZoneName,
       (1, TEXT, zone, .min = 1));

/* Has a sim-node load the zone, unless one has it. Ask again until it is `running`. */
METHOD(world, open_zone, METHOD_WRITE, ZoneName, ZoneEntry);

RECORD(HeldLease,
       (1, TEXT, zone),
       (2, LONG, epoch),
       (3, BOOL, running),
       (4, INT, players, .optional = true, .max = ZONE_PLAYER_LIMIT),
       (5, INT, capacity, .optional = true, .max = ZONE_PLAYER_LIMIT),
       (6, BOOL, asleep, .optional = true));

RECORD(TickSummary,
       (1, REAL, mean_ms),
       (2, REAL, worst_ms));

/* A running zone that is missing from `held` has been dropped. `number` rises, so that a renewal
 * which was overtaken gets REFUSE_OUT_OF_ORDER. */
RECORD(LeaseRenewal,
       (1, NESTED(ProcessEntry), node),
       (2, LIST(HeldLease), held, .max = ZONE_LIMIT),
       (3, LONG, number, .optional = true),
       (4, NESTED(TickSummary), ticks, .optional = true));

/* All that the node now holds: it drops the zones that are missing here and loads the new ones. */
RECORD(Leases,
       (1, LIST(ZoneEntry), zones, .max = ZONE_LIMIT));

METHOD(world, renew_leases, METHOD_WRITE, LeaseRenewal, Leases);

/* The node has been granted a zone or is to hand one over, and should renew now. */
METHOD(sim, leases_changed, METHOD_NOTICE, Nothing, Nothing);
