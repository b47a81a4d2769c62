/* What an admin sees of the cluster, and how zones are moved in it. */
#pragma once

#include "messages/registry.h"

typedef enum {
    NODE_LIVE,
    NODE_DRAINING, /* takes no zones, and still has some */
    NODE_DRAINED,
} NodeState;

static const char *const NodeState_names[] = {"live", "draining", "drained", NULL};

/* Any process in the registry. */
RECORD(NodeStatus,
       (1, TEXT, name, .max = KEY_LIMIT),
       (2, ENUM(Role), role),
       (3, ENUM(NodeState), state),
       (4, BOOL, ready),
       (5, TEXT, health_address, .max = ADDRESS_LIMIT, .doc = "Where it serves /metrics."),
       (6, LONG, silent_ms, .doc = "Since it was last heard from."),
       (7, INT, zones, .doc = "0 for all but sim-nodes."),
       (8, INT, players, .doc = "0 for all but sim-nodes."),
       (9, REAL, tick_mean_ms, .doc = "Over its last 90 ticks; 0 with no zone awake."),
       (10, REAL, tick_worst_ms, .doc = "Over its last 90 ticks; 0 with no zone awake."),
       (11, TEXT, content, .max = KEY_LIMIT, .doc = "The hash of the content pack that it runs."),
       (12, BOOL, no_other_node, .optional = true,
        .doc = "It is draining, and no other sim-node could take its zones."));

/* One that fell silent without a clean stop, and has left the registry. */
RECORD(DownProcess,
       (1, TEXT, name, .max = KEY_LIMIT),
       (2, ENUM(Role), role),
       (3, LONG, silent_ms));

RECORD(NodeListing,
       (1, LIST(NodeStatus), nodes, .max = PROCESS_LIMIT),
       (2, LIST(DownProcess), down, .max = PROCESS_LIMIT,
        .doc = "Processes that fell silent without a clean stop. Each is listed until its name "
               "is heard again, or for a day."));

METHOD(world, list_nodes, METHOD_QUERY, Nothing, NodeListing);

RECORD(NodeChoice,
       (1, TEXT, name, .max = KEY_LIMIT),
       (2, BOOL, draining));

/* A draining node hands over its zones once another can take them, and lets its dungeon runs
 * finish. A restart ends that. */
METHOD(world, set_draining, METHOD_OP, NodeChoice, NodeStatus);

typedef enum {
    ZONE_STATE_UNOWNED,
    ZONE_STATE_LOADING,
    ZONE_STATE_RUNNING,
    ZONE_STATE_MOVING,
    ZONE_STATE_ASLEEP,
    ZONE_STATE_UNLOADED,
} ZoneState;

static const char *const ZoneState_names[] = {
    "unowned", "loading", "running", "moving", "asleep", "unloaded", NULL,
};

/* `node` and `moving_to` are names of sim-nodes. */
RECORD(ZoneStatus,
       (1, TEXT, zone),
       (2, TEXT, world, .max = KEY_LIMIT),
       (3, TEXT, map, .max = KEY_LIMIT),
       (4, ENUM(ZoneState), state,
        .doc = "An empty zone falls asleep, and is later unloaded. An unowned one has players, "
               "and no sim-node to run it."),
       (5, TEXT, node, .max = KEY_LIMIT, .doc = "Its owner's name. Empty while it has none."),
       (6, TEXT, moving_to, .optional = true, .max = KEY_LIMIT),
       (7, LONG, epoch, .doc = "Rises each time that it is loaded."),
       (8, INT, players),
       (9, INT, capacity),
       (10, BOOL, is_instance, .doc = "Whether it is a dungeon run."));

RECORD(ZoneListing,
       (1, LIST(ZoneStatus), zones, .max = 2 * ZONE_LIMIT));

METHOD(world, list_zones, METHOD_QUERY, Nothing, ZoneListing);

RECORD(ZoneMove,
       (1, TEXT, zone, .optional = true, .internal = true),
       (2, TEXT, to, .optional = true, .max = KEY_LIMIT,
        .doc = "A sim-node's name. By default, the other one with the least load."));

/* Answers once the move has been ordered. */
METHOD(world, move_zone, METHOD_OP, ZoneMove, ZoneStatus);
