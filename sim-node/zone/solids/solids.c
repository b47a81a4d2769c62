/* A solid belongs to the sector that its middle is in, and a client is sent the sectors around its
 * player. Of each it holds exactly the solids up to some id. Ids only rise, so a new solid and an
 * old one that has come into range are sent the same way: that id is raised, a few solids a tick.
 */
#include "sim-node/zone/solids/solids.h"

#include "motion/solid_set.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"

#include <stdlib.h>
#include <string.h>

DECLARE_SYSTEM(solids);

enum {
    SECTOR_M = 32,
    OVERHANG_M = 16, /* a solid that reaches further from its middle is sent to everyone */
    NEAR_RINGS = 3,  /* of sectors: with the overhang, these hold all that is within 80 m */
    KEPT_RINGS = 4,
    /* For each player. The reliable channel carries that over a round trip of up to 0.3 s. */
    ADDED_PER_TICK = 32,
    DROPPED_PER_TICK = 32,
};

typedef struct {
    GridCell place;
    ARRAY(SolidBox) boxes;   /* by rising id */
    ARRAY(uint32_t) removed; /* in this tick */
    uint64_t last_survey;    /* that found it among a player's */
} Sector;

typedef struct {
    Sector *sector;
    uint32_t sent_up_to; /* an id */
    bool is_wanted;
    float distance_m;
} Subscription;

/* What one player's client holds. */
typedef struct {
    ARRAY(Subscription) subscriptions; /* nearest first */
    GridCell place;                    /* these two as at the last survey */
    size_t sector_count;
    bool is_up_to_date;
} SolidView;

typedef struct {
    uint32_t last_id;
    uint64_t surveys;
    Map sectors;
    Sector everywhere;
    SolidSet *changed;       /* in this tick */
    ARRAY(Sector *) thinned; /* those that have any `removed` */
    /* The event that is being put together. */
    SolidBox added[ADDED_PER_TICK];
    SolidId removed[SOLID_CHANGE_LIMIT];
    SolidChanges news;
} Solids;

static Solids *solids_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, solids);
}

static SolidView *view_of(const Entity *player)
{
    return COMPONENT(player, solids);
}

static GridCell place_of(Vec3 point)
{
    return (GridCell){(int32_t)floorf(point.x / SECTOR_M), (int32_t)floorf(point.z / SECTOR_M)};
}

static uint64_t key_of(GridCell place)
{
    return (uint64_t)(uint32_t)place.x << 32 | (uint32_t)place.z;
}

static Sector *sector_for(Solids *solids, const Solid *solid)
{
    Vec3 extent = vec3_subtract(solid->bounds.high, solid->bounds.low);
    if (fmaxf(extent.x, extent.z) > 2 * OVERHANG_M)
        return &solids->everywhere;
    GridCell place = place_of(vec3_lerp(solid->bounds.low, solid->bounds.high, 0.5F));
    Sector *sector = map_get_id(&solids->sectors, key_of(place));
    if (!sector) {
        sector = NEW(Sector);
        sector->place = place;
        map_put_id(&solids->sectors, key_of(place), sector);
    }
    return sector;
}

/* How many of its solids have this id or a lower one. */
static size_t count_up_to(const Sector *sector, uint32_t id)
{
    size_t low = 0;
    size_t high = sector->boxes.count;
    if (high == 0 || sector->boxes.items[high - 1].id <= id)
        return high;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sector->boxes.items[middle].id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t add(Zone *zone, SolidBox box)
{
    Solids *solids = solids_of(zone);
    box.id = solids->last_id + 1;
    if (!solid_set_put(zone->solids, &box)) /* which refuses the 0 that follows the last id */
        return 0;
    solids->last_id = box.id;
    Sector *sector = sector_for(solids, solid_set_find(zone->solids, box.id));
    *ARRAY_PUSH(&sector->boxes) = box;
    solid_set_put(solids->changed, &box);
    return box.id;
}

uint32_t solid_add(Zone *zone, Vec3 position, Vec3 size, float yaw)
{
    return add(zone, (SolidBox){.position = position, .size = size, .yaw = yaw});
}

uint32_t solid_add_body(Zone *zone, Vec3 feet, BodySize body)
{
    Vec3 size = {2 * body.radius_m, body.height_m, 2 * body.radius_m};
    return add(zone, (SolidBox){.position = feet, .size = size, .is_body = true});
}

void solids_note_change(Zone *zone, const SolidBox *outline)
{
    solid_set_put(solids_of(zone)->changed, outline);
}

void solid_remove(Zone *zone, uint32_t id)
{
    Solids *solids = solids_of(zone);
    const Solid *solid = solid_set_find(zone->solids, id);
    if (!solid)
        return;
    Sector *sector = sector_for(solids, solid);
    size_t through = count_up_to(sector, id);
    SolidBox *box = &sector->boxes.items[through - 1];
    solid_set_put(solids->changed, box);
    memmove(box, box + 1, (sector->boxes.count-- - through) * sizeof *box);
    if (sector->removed.count == 0)
        *ARRAY_PUSH(&solids->thinned) = sector;
    *ARRAY_PUSH(&sector->removed) = id;
    solid_set_remove(zone->solids, id);
}

static void subscribe(const Solids *solids, SolidView *view, Sector *sector)
{
    if (sector && sector->last_survey != solids->surveys)
        *ARRAY_PUSH(&view->subscriptions) = (Subscription){sector, .is_wanted = true};
}

static void rank(const Solids *solids, SolidView *view, Vec3 position)
{
    Subscription *items = view->subscriptions.items;
    for (size_t index = 0; index < view->subscriptions.count; index++) {
        Subscription next = items[index];
        if (next.sector != &solids->everywhere) {
            GridCell place = next.sector->place;
            int rings = (int)fmax(abs(place.x - view->place.x), abs(place.z - view->place.z));
            Vec3 middle = {((float)place.x + 0.5F) * SECTOR_M, 0,
                           ((float)place.z + 0.5F) * SECTOR_M};
            next.is_wanted = rings <= (next.is_wanted ? KEPT_RINGS : NEAR_RINGS);
            next.distance_m = vec3_horizontal_distance(middle, position);
        }
        size_t slot = index;
        for (; slot > 0 && items[slot - 1].distance_m > next.distance_m; slot--)
            items[slot] = items[slot - 1];
        items[slot] = next;
    }
}

/* Decides which sectors the client should hold. */
static void survey(Solids *solids, SolidView *view, Vec3 position)
{
    view->place = place_of(position);
    view->sector_count = solids->sectors.count;
    solids->surveys++;
    for (size_t index = 0; index < view->subscriptions.count; index++)
        view->subscriptions.items[index].sector->last_survey = solids->surveys;
    subscribe(solids, view, &solids->everywhere);
    for (int32_t z = view->place.z - NEAR_RINGS; z <= view->place.z + NEAR_RINGS; z++) {
        for (int32_t x = view->place.x - NEAR_RINGS; x <= view->place.x + NEAR_RINGS; x++)
            subscribe(solids, view, map_get_id(&solids->sectors, key_of((GridCell){x, z})));
    }
    rank(solids, view, position);
}

static void send_news(Zone *zone, const Player *player)
{
    SolidChanges *news = &solids_of(zone)->news;
    if (news->added.count > 0 || news->removed.count > 0)
        output_event(zone, player->id, EVENT_SOLIDS, news);
    news->added.count = 0;
    news->removed.count = 0;
}

static void tell_removed(Zone *zone, const Player *player, uint32_t id)
{
    SolidChanges *news = &solids_of(zone)->news;
    if (news->removed.count == SOLID_CHANGE_LIMIT)
        send_news(zone, player);
    news->removed.items[news->removed.count++].id = id;
}

/* What is left of one player's share of a tick. */
typedef struct {
    int to_add;
    int to_drop;
} Allowance;

/* Whether the client now holds all of a sector that is wanted, or none of another. */
static bool catch_up(Zone *zone, const Player *player, Subscription *subscription,
                     Allowance *allowance)
{
    const Sector *sector = subscription->sector;
    for (size_t index = 0; index < sector->removed.count; index++) {
        if (sector->removed.items[index] <= subscription->sent_up_to)
            tell_removed(zone, player, sector->removed.items[index]);
    }
    size_t held = count_up_to(sector, subscription->sent_up_to);
    size_t due = subscription->is_wanted ? sector->boxes.count : 0;
    SolidChanges *news = &solids_of(zone)->news;
    for (; held < due && allowance->to_add > 0; allowance->to_add--)
        news->added.items[news->added.count++] = sector->boxes.items[held++];
    for (; held > due && allowance->to_drop > 0; allowance->to_drop--)
        tell_removed(zone, player, sector->boxes.items[--held].id);
    subscription->sent_up_to = held > 0 ? sector->boxes.items[held - 1].id : 0;
    return held == due;
}

static void update_client(Zone *zone, Player *player)
{
    Solids *solids = solids_of(zone);
    SolidView *view = view_of(&player->actor.entity);
    Vec3 position = player->actor.entity.state.position;
    if (player->leaves_at != 0)
        return;
    if (view->subscriptions.count == 0 || view->sector_count != solids->sectors.count ||
        key_of(view->place) != key_of(place_of(position)))
        survey(solids, view, position);
    else if (view->is_up_to_date && solid_set_count(solids->changed) == 0)
        return;
    Allowance allowance = {ADDED_PER_TICK, DROPPED_PER_TICK};
    view->is_up_to_date = true;
    size_t kept = 0;
    for (size_t index = 0; index < view->subscriptions.count; index++) {
        Subscription *subscription = &view->subscriptions.items[index];
        bool is_done = catch_up(zone, player, subscription, &allowance);
        view->is_up_to_date &= is_done;
        if (subscription->is_wanted || !is_done)
            view->subscriptions.items[kept++] = *subscription;
    }
    view->subscriptions.count = kept;
    send_news(zone, player);
}

static void tick(Zone *zone)
{
    Solids *solids = solids_of(zone);
    if (solids->last_id == 0 && solid_set_count(solids->changed) == 0)
        return;
    if (solid_set_count(solids->changed) > 0)
        zone_publish(zone, (ZoneEvent){ZONE_SOLIDS_CHANGED, .changed = solids->changed});
    players_each(zone, update_client);
    solid_set_clear(solids->changed);
    while (solids->thinned.count > 0)
        solids->thinned.items[--solids->thinned.count]->removed.count = 0;
}

/* The next presence's client starts with none. */
static void on_presence_ended(UNUSED Zone *zone, const ZoneEvent *event)
{
    view_of(event->entity)->subscriptions.count = 0;
}

static void release_view(Entity *player)
{
    free(view_of(player)->subscriptions.items);
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    Solids *solids = solids_of(zone);
    solids->changed = solid_set_create_for(zone->map);
    solids->news = (SolidChanges){{solids->added, 0}, {solids->removed, 0}};
    return true;
}

static void empty_sector(Sector *sector)
{
    free(sector->boxes.items);
    free(sector->removed.items);
}

static void stop(Zone *zone)
{
    Solids *solids = solids_of(zone);
    size_t cursor = 0;
    for (Sector *sector; (sector = map_next(&solids->sectors, &cursor));) {
        empty_sector(sector);
        free(sector);
    }
    map_free(&solids->sectors);
    empty_sector(&solids->everywhere);
    solid_set_destroy(solids->changed);
    free((void *)solids->thinned.items);
}

/* It starts before the systems that may add solids as they start, and ticks after them all. */
const System solids_system = {
    .state_size = sizeof(Solids),
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(SolidView), .release = release_view},
    .start = start,
    .tick = {[PHASE_SOLIDS] = tick},
    .stop = stop,
    .on = {[ZONE_PRESENCE_ENDED] = on_presence_ended},
};
