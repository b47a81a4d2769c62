#include "sim-node/zone/creatures/dormancy.h"

#include "core/prefetch.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"

#include <stdlib.h>

enum {
    CELLS_ACROSS = 64,
    CELLS_IN_RADIUS = 5, /* of a player's sight */
    WATCHED_ROWS = CELLS_IN_RADIUS + 1,
    CELLS_IN_BLOCK = 8,
    CREATURES_AHEAD = 4,
};

/* A bit for each square. They wrap around, which only wakes a creature needlessly. */
typedef struct {
    uint64_t rows[CELLS_ACROSS];
} Bitmap;

/* Where players may see into. Cells follow their sight closely, but repeat within a large map.
 * Blocks of cells tell the repeats apart. */
typedef struct {
    Bitmap cells;
    Bitmap blocks;
} WatchedCells;

EntityList creatures_awake(const Zone *zone)
{
    return actors_active(zone, ACTIVE_CREATURES);
}

void creatures_each_awake(Zone *zone, EntityVisitor *visit)
{
    EntityList awake = creatures_awake(zone);
    size_t cursor = 0;
    for (Entity *creature; (creature = actors_next_present(awake, &cursor));)
        visit(zone, creature);
}

static GridCell cell_of(const Zone *zone, const Entity *entity)
{
    float cell_m = zone->rules->world.interest_radius_m / CELLS_IN_RADIUS;
    Vec3 position = entity->state.position;
    return (GridCell){(int32_t)floorf(position.x / cell_m), (int32_t)floorf(position.z / cell_m)};
}

static void set_span(Bitmap *bitmap, GridCell middle, int half_width)
{
    uint64_t span = ((uint64_t)1 << (2 * half_width + 1)) - 1;
    unsigned first = (unsigned)(middle.x - half_width) % CELLS_ACROSS;
    bitmap->rows[(unsigned)middle.z % CELLS_ACROSS] |=
        span << first | span >> (CELLS_ACROSS - first) % CELLS_ACROSS;
}

static bool is_set(const Bitmap *bitmap, GridCell square)
{
    return bitmap->rows[(unsigned)square.z % CELLS_ACROSS] >> (unsigned)square.x % CELLS_ACROSS & 1;
}

static GridCell block_of(GridCell cell)
{
    return (GridCell){(int32_t)((unsigned)cell.x / CELLS_IN_BLOCK),
                      (int32_t)((unsigned)cell.z / CELLS_IN_BLOCK)};
}

/* Every cell that comes within 1.1 times the radius of the player's. */
static void watch_around(WatchedCells *watched, GridCell cell)
{
    static const int half_widths[WATCHED_ROWS + 1] = {6, 6, 6, 6, 5, 4, 3};
    for (int step = -WATCHED_ROWS; step <= WATCHED_ROWS; step++)
        set_span(&watched->cells, (GridCell){cell.x, cell.z + step}, half_widths[abs(step)]);
    GridCell block = block_of(cell);
    for (int step = -1; step <= 1; step++)
        set_span(&watched->blocks, (GridCell){block.x, block.z + step}, 1);
}

static bool is_watched(const WatchedCells *watched, GridCell cell)
{
    return is_set(&watched->cells, cell) && is_set(&watched->blocks, block_of(cell));
}

static bool is_dormant(const Zone *zone, const WatchedCells *watched, const Creature *creature)
{
    return creature_is_at_peace(creature) &&
           (!is_watched(watched, cell_of(zone, &creature->actor.entity)) ||
            (wild_ai_is_waiting(zone, creature) && actor_is_at_rest(zone, &creature->actor)));
}

static void prefetch_creature(const Creature *creature)
{
    if (!creature)
        return;
    actor_prefetch(&creature->actor);
    prefetch_line(&creature->shown.boss.stage);
    prefetch_line(&creature->species);
    prefetch(&creature->ai, sizeof creature->ai + sizeof creature->route.active);
}

static void list_the_awake(Zone *zone)
{
    WatchedCells watched = {0};
    uint32_t cursor = 0;
    for (Entity *player; (player = entity_next(zone, &player_class, &cursor));) {
        if (player->present)
            watch_around(&watched, cell_of(zone, player));
    }
    EntityList awake = {ARENA_ARRAY(&zone->scratch, Entity *, entity_count(zone, &creature_class)),
                        0};
    cursor = 0;
    for (Entity *entity; (entity = entity_next(zone, &creature_class, &cursor));) {
        prefetch_creature(entity_peek(zone, &creature_class, cursor + CREATURES_AHEAD));
        bool is_awake = !is_dormant(zone, &watched, creature_of(entity));
        entity_set_dormant(zone, entity, !is_awake);
        if (is_awake)
            awake.items[awake.count++] = entity;
    }
    actors_set_active(zone, ACTIVE_CREATURES, awake);
}

const System dormancy_system = {.tick = {[PHASE_ATTENTION] = list_the_awake}};
