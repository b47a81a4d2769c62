/* One zone at one epoch, from the grant of its lease. Its map is unpacked, and its fence raised in
 * every service, so that no older owner can write after this one has read. Then it is loaded, and
 * then it runs. */
#pragma once

#include "process/process.h"
#include "sim-node/node/map_load.h"
#include "sim-node/node/zone_host.h"

typedef struct {
    HostOptions host;
    Process *process;
    int unload_after_s; /* of sleep */
    Metric *load_failures;
} LoadOptions;

typedef struct {
    LoadOptions options;
    Arena arena;
    Fence fence;
    const char *map;
    bool is_instance;
    const char *world;
    WorldState world_state;
    int64_t granted_by;   /* the number of the last renewal that confirmed it */
    bool is_reported;     /* a renewal has said that it runs */
    bool is_acknowledged; /* and such a renewal has been answered */
    MapLoad *map_load;    /* until the zone holds its map itself */
    int fences_awaited;
    double failed_at_s; /* when loading failed, or 0 */
    ZoneHost *host;     /* NULL until it runs */
} LeasedZone;

LeasedZone *leased_zone_create(LoadOptions options, const ZoneEntry *lease);
void leased_zone_destroy(LeasedZone *leased);

/* From each renewal of the lease, and from a notice of a change. */
void leased_zone_set_world_state(LeasedZone *leased, const WorldState *state);

bool leased_zone_is_running(const LeasedZone *leased);

/* Whether it needs no ticks: it sleeps, or has failed to load. */
bool leased_zone_is_idle(const LeasedZone *leased);

/* Closes it if it has slept for long enough. */
void leased_zone_unload_if_due(LeasedZone *leased, double now_s);

/* Whether to give it up: it has closed, has a newer owner, or failed to load a while ago. If the
 * lease still stands, the next renewal starts it afresh. */
bool leased_zone_is_spent(const LeasedZone *leased, double now_s);
