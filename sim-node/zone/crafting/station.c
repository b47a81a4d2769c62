#include "sim-node/zone/crafting/station.h"

#include "sim-node/zone/core/system.h"
#include "sim-node/zone/fixtures/fixtures.h"
#include "sim-node/zone/players/player.h"

#include <stdlib.h>

DECLARE_SYSTEM(stations);

typedef struct {
    bool has_unsubscribed;
} Stations;

static const ViewCache cache;

static void unsubscribe(Zone *zone, Entity *entity)
{
    view_cache_unsubscribe(zone, &cache, entity);
}

static void release(Entity *entity)
{
    arena_free(&station_of(entity)->copy.arena);
    bench_cache_free(&station_of(entity)->benches);
    free(station_of(entity)->worksheet.jobs.items);
}

static bool rebind(Zone *zone, Entity *entity)
{
    ((Station *)entity)->type = content_station_by_id(zone->content, entity->state.type);
    return true;
}

static void take_benches(Zone *zone, const CallReply *reply)
{
    const StationViews *found = reply->body;
    fixture_remove_if_empty(zone, reply,
                            !reply->refusal && found->views.count == 1 &&
                                found->views.items->benches.count == 0);
}

static Refusal remove_station(Zone *zone, Entity *entity, uint64_t request_id)
{
    HeldVersions lacking = {{&(HeldVersion){.subject = entity->durable_id}, 1}};
    ZoneCall call = {&crafting_refresh_method, .body = &lacking, .on_reply = take_benches};
    return fixture_look_into(zone, entity, request_id, call);
}

static bool can_reload(UNUSED const Zone *zone, const Entity *entity, const Content *next)
{
    return body_size_equal(entity->body, content_station_by_id(next, entity->state.type)->body);
}

static bool station_type_exists(const Zone *zone, const char *type)
{
    return content_station(zone->content, type) != NULL;
}

static Stations *stations_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, stations);
}

static bool is_public_in(const GameMap *map, const char *placement)
{
    for (size_t index = 0; index < map->stations.count; index++) {
        if (text_equal(map->stations.items[index].key, placement))
            return map->stations.items[index].is_public;
    }
    return false;
}

static Entity *station_spawn(Zone *zone, const Fixture *fixture)
{
    const StationType *type = content_station(zone->content, fixture->type);
    EntityOptions options = {&type->row, fixture->position, fixture->yaw, type->body};
    Station *station = entity_spawn(zone, &station_class, options);
    if (!station)
        return NULL;
    station->type = type;
    station->is_public = is_public_in(zone->map, fixture->placement);
    station->mode = CRAFT_MODE_IDLE;
    stations_of(zone)->has_unsubscribed = true;
    return &station->entity;
}

static const FixtureClass as_fixture = {offsetof(GameMap, stations), station_type_exists,
                                        station_spawn};

static bool is_solid(const Zone *zone, const Entity *entity)
{
    return content_station_by_id(zone->content, entity->state.type)->solid;
}

const EntityClass station_class = {
    .name = "station",
    .kind = ENTITY_STATION,
    .size = sizeof(Station),
    .cap = ZONE_FIXTURE_LIMIT + PIECE_ENTITY_LIMIT,
    .shown = SHOWN_FIELDS(SHOWN(MODE, Station, mode)),
    .interactable = &station_interactable,
    .on_remove = unsubscribe,
    .release = release,
    .rebind = rebind,
    .fixture = &as_fixture,
    .is_solid = is_solid,
    .can_reload = can_reload,
    .spawn = fixture_spawn,
    .remove = remove_station,
};

uint64_t station_bench_owner(const Station *station, uint64_t starter)
{
    return station->is_public ? starter : 0;
}

BenchView station_bench(const Station *station, uint64_t owner)
{
    const StationView *view = station->copy.view;
    const BenchView *shared = view && view->benches.count > 0 ? view->benches.items : NULL;
    const BenchView *bench = owner == 0 ? shared : bench_cache_find(&station->benches, owner);
    return bench ? *bench : (BenchView){.owner = owner, .recipe = ""};
}

uint64_t station_owner_in_use(const Use *use)
{
    uint64_t starter = use->starter != 0 ? use->starter : use->player->id;
    return station_bench_owner(station_of(use->target), starter);
}

BenchView station_bench_in_use(const Use *use)
{
    return station_bench(station_of(use->target), station_owner_in_use(use));
}

static Entity *find_station(const Zone *zone, uint64_t durable_id)
{
    Entity *entity = fixture_find(zone, durable_id);
    return station_of(entity) ? entity : NULL;
}

static void on_change(Zone *zone, Entity *entity)
{
    BenchView shared = station_bench(station_of(entity), 0);
    station_of(entity)->mode = bench_mode(&shared);
    zone_publish(zone, (ZoneEvent){ZONE_STATION_CHANGED, .entity = entity});
}

static const ViewCache cache = {&crafting_refresh_method, offsetof(Station, copy), find_station,
                                on_change};

void stations_changed_notice(Zone *zone, const ZoneInput *request)
{
    view_cache_take(zone, &cache, request->body);
}

/* A new station has no subject until the world service has stored it. */
static void subscribe_once_stored(Zone *zone, Entity *entity)
{
    if (entity->durable_id == 0)
        stations_of(zone)->has_unsubscribed = true;
    else if (!station_of(entity)->copy.is_subscribed)
        view_cache_subscribe(zone, &cache, entity);
}

static void tick(Zone *zone)
{
    if (!stations_of(zone)->has_unsubscribed)
        return;
    stations_of(zone)->has_unsubscribed = false;
    entity_each(zone, &station_class, subscribe_once_stored);
}

const System stations_system = {.state_size = sizeof(Stations), .tick = {[PHASE_UPKEEP] = tick}};
