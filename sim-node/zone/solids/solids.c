#include "sim-node/zone/solids/solids.h"

#include "motion/solid_set.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"
#include "sim-node/zone/solids/sectors.h"

DECLARE_SYSTEM(solids);

/* For each player. The reliable channel carries that over a round trip of up to 0.3 s. */
enum { SOLIDS_PER_TICK = 32 };

typedef struct {
    uint32_t last_id;
    Sectors sectors;   /* of SolidBox */
    SolidSet *changed; /* in this tick */
} Solids;

static Solids *solids_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, solids);
}

static uint32_t add(Zone *zone, SolidBox box)
{
    Solids *solids = solids_of(zone);
    box.id = solids->last_id + 1;
    if (box.id & PIECE_ID_BIT || !solid_set_put(zone->solids, &box))
        return 0;
    solids->last_id = box.id;
    sectors_add(&solids->sectors, solid_set_find(zone->solids, box.id)->bounds, &box);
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
    SolidBox box;
    sectors_remove(&solids->sectors, solid->bounds, id, &box);
    solid_set_put(solids->changed, &box);
    solid_set_remove(zone->solids, id);
}

/* Sends it, if it has anything, and empties it. */
static void send_changes(Zone *zone, const Player *player, SolidChanges *changes)
{
    if (changes->added.count > 0 || changes->removed.count > 0)
        output_event(zone, player->id, EVENT_SOLIDS, changes);
    changes->added.count = changes->removed.count = 0;
}

static void update_client(Zone *zone, Player *player)
{
    Entity *entity = &player->actor.entity;
    if (player->leaves_at != 0)
        return;
    const SectorNews *news = sectors_news_for(&solids_of(zone)->sectors, COMPONENT(entity, solids),
                                              entity->state.position, SOLIDS_PER_TICK);
    if (!news)
        return;
    SolidBox added[SOLIDS_PER_TICK]; /* which is all, as a solid never changes */
    SolidId removed[SOLID_CHANGE_LIMIT];
    SolidChanges changes = {{added, 0}, {removed, 0}};
    for (size_t index = 0; index < news->removed.count; index++) {
        if (changes.removed.count == SOLID_CHANGE_LIMIT)
            send_changes(zone, player, &changes);
        removed[changes.removed.count++].id = news->removed.items[index];
    }
    for (size_t index = 0; index < news->items.count; index++)
        added[changes.added.count++] = *(const SolidBox *)news->items.items[index];
    send_changes(zone, player, &changes);
}

static void tick(Zone *zone)
{
    Solids *solids = solids_of(zone);
    if (solids->last_id == 0 && solid_set_count(solids->changed) == 0)
        return;
    if (solid_set_count(solids->changed) > 0)
        zone_publish(zone, (ZoneEvent){ZONE_SOLIDS_CHANGED, .changed = solids->changed});
    sectors_begin_news(&solids->sectors);
    players_each(zone, update_client);
    sectors_end_news(&solids->sectors);
    solid_set_clear(solids->changed);
}

static void release_view(Entity *player)
{
    sector_view_free(COMPONENT(player, solids));
}

/* The next presence's client starts with none. */
static void on_presence_ended(UNUSED Zone *zone, const ZoneEvent *event)
{
    release_view(event->entity);
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    Solids *solids = solids_of(zone);
    solids->sectors.item_size = sizeof(SolidBox);
    solids->changed = solid_set_create_for(zone->map);
    return true;
}

static void stop(Zone *zone)
{
    sectors_free(&solids_of(zone)->sectors);
    solid_set_destroy(solids_of(zone)->changed);
}

/* It starts before the systems that may add solids as they start, and ticks after them all. */
const System solids_system = {
    .state_size = sizeof(Solids),
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(SectorView), .release = release_view},
    .start = start,
    .tick = {[PHASE_SOLIDS] = tick},
    .stop = stop,
    .on = {[ZONE_PRESENCE_ENDED] = on_presence_ended},
};
