#include "sim-node/node/leased_zone.h"

#include "core/clock.h"
#include "core/log.h"
#include "rules/world_settings.h"

#include <stdlib.h>

enum { RELOAD_PAUSE_S = 5 };

static void load_map(LeasedZone *leased);

static void give_up(LeasedZone *leased, LogLevel level, const char *reason)
{
    LOG(level, "cannot load a zone", LOG_TEXT("zone", leased->fence.zone),
        LOG_INTEGER("epoch", leased->fence.epoch), LOG_TEXT("reason", reason));
    bus_cancel_all(leased->options.host.bus, leased);
    metric_add(leased->options.load_failures, level == LOG_ERROR);
    leased->failed_at_s = clock_seconds();
}

/* A zone may move to another node before it has loaded, as when several start together. */
static void give_up_refused(LeasedZone *leased, Refusal refusal)
{
    give_up(leased, refusal == REFUSE_STALE_EPOCH ? LOG_INFO : LOG_ERROR, refusal_code(refusal));
}

static void tell_world_state(const LeasedZone *leased)
{
    zone_host_take_notice(leased->host, &sim_settings_set_method, &leased->world_state.settings);
    zone_host_take_notice(leased->host, &sim_clock_set_method, &leased->world_state.clock);
}

static void on_loaded(void *context, const BusReply *reply)
{
    LeasedZone *leased = context;
    if (reply->refusal) {
        give_up_refused(leased, reply->refusal);
        return;
    }
    if (!map_load_is_current(leased->map_load, leased->options.process, leased->map)) {
        load_map(leased);
        return;
    }
    ZoneOptions options = {
        .content = process_content(leased->options.process),
        .name = leased->fence.zone,
        .map = leased->map,
        .epoch = leased->fence.epoch,
        .saved = reply->body,
        .capacity = leased->options.host.capacity,
        .collision_cache = leased->options.host.collision_cache,
    };
    ASSERT(uv_random(NULL, NULL, &options.seed, sizeof options.seed, 0, NULL) == 0);
    Failure failure;
    Zone *zone = zone_create(&options, &failure);
    map_load_end(leased->map_load);
    leased->map_load = NULL;
    if (!zone) {
        give_up(leased, LOG_ERROR, failure.text);
        return;
    }
    Spool *spool = leased->options.host.recordings;
    Recorder *recorder = spool ? recorder_create(spool, &options, zone, clock_unix_ms()) : NULL;
    leased->host = zone_host_create(leased->options.host, leased->fence, zone, recorder);
    tell_world_state(leased);
    LOG(LOG_INFO, "zone loaded", LOG_TEXT("zone", options.name),
        LOG_INTEGER("epoch", options.epoch));
}

static void call_service(LeasedZone *leased, Role role, const Method *method, const void *body,
                         BusCallback *on_reply)
{
    BusCall call = {
        .method = method,
        .to_role = true,
        .role = role,
        .envelope.fence = leased->fence,
        .body = body,
        .on_reply = on_reply,
        .context = leased,
    };
    bus_call(leased->options.host.bus, &call);
}

static void on_fence_raised(void *context, const BusReply *reply)
{
    LeasedZone *leased = context;
    if (reply->refusal)
        give_up_refused(leased, reply->refusal);
    else if (--leased->fences_awaited == 0)
        call_service(leased, ROLE_WORLD, &world_load_zone_method, NULL, on_loaded);
}

static void raise_fences(void *context)
{
    LeasedZone *leased = context;
    for (int role = 0; role < SERVICE_ROLE_COUNT; role++) {
        if (!service_is_essential(role))
            continue;
        leased->fences_awaited++;
        call_service(leased, role, &service_raise_fence_method, &leased->fence, on_fence_raised);
    }
}

/* Again if a reload overtakes the load, since zone_create would unpack the map on the loop. */
static void load_map(LeasedZone *leased)
{
    map_load_end(leased->map_load);
    leased->map_load = map_load_start(leased->options.process, leased->options.host.collision_cache,
                                      leased->map, raise_fences, leased);
}

LeasedZone *leased_zone_create(LoadOptions options, const ZoneEntry *lease)
{
    LeasedZone *leased = NEW(LeasedZone);
    leased->options = options;
    leased->fence = (Fence){arena_copy_text(&leased->arena, lease->zone), lease->epoch};
    leased->map = arena_copy_text(&leased->arena, lease->map);
    leased->world = arena_copy_text(&leased->arena, lease->world);
    leased->world_state = lease->state;
    leased->is_instance = lease->is_instance;
    load_map(leased);
    return leased;
}

void leased_zone_destroy(LeasedZone *leased)
{
    bus_cancel_all(leased->options.host.bus, leased);
    map_load_end(leased->map_load);
    if (leased->host)
        zone_host_destroy(leased->host);
    arena_free(&leased->arena);
    free(leased);
}

/* A new pack may change the settings, and leaves the version. */
void leased_zone_set_world_state(LeasedZone *leased, const WorldState *state)
{
    const WorldState *held = &leased->world_state;
    if (state->clock.version < held->clock.version ||
        (state->clock.version == held->clock.version &&
         world_settings_equal(&state->settings, &held->settings)))
        return;
    leased->world_state = *state;
    if (leased->host)
        tell_world_state(leased);
}

bool leased_zone_is_running(const LeasedZone *leased)
{
    return leased->host && zone_host_has_started(leased->host);
}

bool leased_zone_is_idle(const LeasedZone *leased)
{
    if (!leased->host)
        return leased->failed_at_s > 0;
    return zone_host_is_asleep(leased->host) && !zone_host_is_closed(leased->host);
}

void leased_zone_unload_if_due(LeasedZone *leased, double now_s)
{
    if (!leased->host)
        return;
    double slept_s = zone_host_slept_s(leased->host, now_s);
    if (slept_s > leased->options.unload_after_s &&
        slept_s > zone_loot_lifetime_s(zone_host_zone(leased->host)))
        zone_host_close(leased->host);
}

/* The world service raises a dropped zone's epoch only if it knew that the zone ran. Dropped any
 * sooner, it would be loaded again under the same one. A node that stops loads nothing again. */
static bool may_be_dropped(const LeasedZone *leased)
{
    return leased->is_acknowledged || process_is_stopping(leased->options.process);
}

bool leased_zone_is_spent(const LeasedZone *leased, double now_s)
{
    if (leased->host)
        return zone_host_is_deposed(leased->host) ||
               (zone_host_is_closed(leased->host) && may_be_dropped(leased));
    return leased->failed_at_s > 0 && now_s - leased->failed_at_s > RELOAD_PAUSE_S;
}
