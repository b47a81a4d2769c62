#include "cli/bots/scenario.h"

#include <stdio.h>

enum { ORDER_SIZE = 128, EDGE_MARGIN = 2, PLACE_ATTEMPTS = 16 };

/* An order, or else a walk to a random place that is from `nearest` to `furthest` from the spawn.
 */
typedef struct {
    const char *order;
    float nearest;
    float furthest;
} Line;

static const Line crowd[] = {
    {.nearest = SPAWN_RESERVE_RADIUS, .furthest = INFINITY},
};

/* A line that fails is skipped, so a bot that has lost its way rejoins the round further on. */
static const Line world[] = {
    {.order = "{\"do\": \"harvest\", \"target\": \"rock\", \"item\": \"stone\", \"count\": 1}"},
    {.nearest = 40, .furthest = 80},
    {.order = "{\"do\": \"harvest\", \"target\": \"tree\", \"item\": \"wood\", \"count\": 2}"},
    {.nearest = 5, .furthest = 20},
    {.order = "{\"do\": \"walk\", \"target\": \"workbench\"}"},
    {.order = "{\"do\": \"interact\", \"target\": \"workbench\"}"},
    {.order = "{\"do\": \"craft\", \"station\": \"workbench\", \"recipe\": \"sphere\"}"},
    {.order = "{\"do\": \"interact\", \"target\": \"workbench\"}"},
    {.order = "{\"do\": \"interact\", \"target\": \"workbench\"}"},
    {.order = "{\"do\": \"close_menu\"}"},
    {.nearest = 50, .furthest = 120},
    {.order = "{\"do\": \"hunt\", \"target\": \"sprout\", \"hp\": 0.3}"},
    {.order = "{\"do\": \"capture\", \"target\": \"last\"}"},
    {.nearest = SPAWN_RESERVE_RADIUS, .furthest = INFINITY},
};

const char *const scenario_names[] = {"world", "crowd", NULL};

/* In the order of their names. */
static const struct {
    const Line *lines;
    size_t count;
} scenarios[] = {
    {world, COUNT_OF(world)},
    {crowd, COUNT_OF(crowd)},
};

static float random_coordinate(Rng *rng, const paddock_map *map, float centre, float reach)
{
    float edge = map->width / 2 - EDGE_MARGIN;
    return (float)rng_between(rng, fmaxf(centre - reach, -edge), fminf(centre + reach, edge));
}

/* A map may be too small to have such a place, and then any will do. */
static Vec3 random_place(Rng *rng, const paddock_map *map, const Line *line)
{
    Vec3 place = {0};
    for (int attempt = 0; attempt < PLACE_ATTEMPTS; attempt++) {
        place.x = random_coordinate(rng, map, map->spawn.x, line->furthest);
        place.z = random_coordinate(rng, map, map->spawn.z, line->furthest);
        float distance = vec3_horizontal_distance(vec3_of(map->spawn), place);
        if (distance >= line->nearest && distance <= line->furthest)
            break;
    }
    return place;
}

void routine_continue(Routine *routine, Actor *actor)
{
    if (actor_self(actor).dead) {
        actor_begin(actor, bytes_of_text("{\"do\": \"respawn\"}"));
        return;
    }
    size_t index = routine->next_line++ % scenarios[routine->scenario].count;
    const Line *line = &scenarios[routine->scenario].lines[index];
    if (line->order) {
        actor_begin(actor, bytes_of_text(line->order));
        return;
    }
    paddock_map map = {.size = sizeof map};
    paddock_get_map(actor->client, &map);
    Vec3 place = random_place(&routine->rng, &map, line);
    char order[ORDER_SIZE];
    snprintf(order, sizeof order, "{\"do\": \"walk\", \"to\": [%.1f, %.1f], \"within\": 2}",
             place.x, place.z);
    actor_begin(actor, bytes_of_text(order));
}
