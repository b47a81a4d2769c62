#include "sim-node/zone/creatures/wakefulness.h"

#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/players/roster.h"

/* Cells are as wide as players can see, and wrap round. Wrapping only wakes a creature needlessly.
 */
enum { CELLS_ACROSS = 128 };

typedef struct {
    Tick watched_at[CELLS_ACROSS][CELLS_ACROSS];
    EntityList awake; /* in the scratch of the step that listed them */
    Tick listed_at;
} Wakefulness;

static Wakefulness *wakefulness_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, wakefulness);
}

EntityList wakefulness_awake(const Zone *zone)
{
    ASSERT(wakefulness_of(zone)->listed_at == zone->tick);
    return wakefulness_of(zone)->awake;
}

void wakefulness_each(Zone *zone, EntityVisitor *visit)
{
    EntityList awake = wakefulness_awake(zone);
    for (size_t index = 0; index < awake.count; index++) {
        if (awake.items[index]->present)
            visit(zone, awake.items[index]);
    }
}

static GridCell cell_of(const Zone *zone, const Entity *entity)
{
    float cell_m = zone->rules->world.interest_radius_m;
    Vec3 position = entity->state.position;
    return (GridCell){(int32_t)floorf(position.x / cell_m), (int32_t)floorf(position.z / cell_m)};
}

static Tick *watched_at(const Zone *zone, GridCell cell)
{
    return &wakefulness_of(zone)
                ->watched_at[(unsigned)cell.z % CELLS_ACROSS][(unsigned)cell.x % CELLS_ACROSS];
}

static void mark_watched(Zone *zone, Player *player)
{
    GridCell cell = cell_of(zone, &player->actor.entity);
    for (int step_z = -1; step_z <= 1; step_z++) {
        for (int step_x = -1; step_x <= 1; step_x++)
            *watched_at(zone, (GridCell){cell.x + step_x, cell.z + step_z}) = zone->tick;
    }
}

static bool is_at_peace(Entity *entity)
{
    return entity->state.boss.stage == BOSS_SLEEPING ||
           wild_mind_is_at_peace(&creature_of(entity)->mind);
}

static void tick(Zone *zone)
{
    roster_each(zone, mark_watched);
    EntityList awake = {ARENA_ARRAY(&zone->scratch, Entity *, entity_count(zone, &creature_class)),
                        0};
    uint32_t cursor = 0;
    for (Entity *entity; (entity = entity_next(zone, &creature_class, &cursor));) {
        if (*watched_at(zone, cell_of(zone, entity)) == zone->tick || !is_at_peace(entity))
            awake.items[awake.count++] = entity;
    }
    wakefulness_of(zone)->awake = awake;
    wakefulness_of(zone)->listed_at = zone->tick;
}

const System wakefulness_system = {.state_size = sizeof(Wakefulness), .tick = tick};
