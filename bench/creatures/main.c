/* What creatures and their paths cost a zone's step, in this thread's CPU time. */
#include "sim-node/navigation/navigation.h"
#include "sim-node/zone/creatures/creature.h"
#include "tests/support/tile_count.h"
#include "tests/unit/zone/rig.h"

#include <stdio.h>
#include <time.h>

enum {
    CREATURES = 8000,
    CREATURES_ACROSS = 90,
    LARGEST_MAP_M = 8000,
    TIMED_TICKS = 20 * TICKS_PER_SECOND,
    CROSSING_M = 12, /* to either side of an obstacle */
};

typedef struct {
    double tile_mean_us;
    double worst_tick_us;
    double search_us;
} PathCosts;

static double cpu_us(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static double time_largest_start(Rig *rig)
{
    GameMap *map = (GameMap *)content_map(rig->content, "sandbox");
    map->size_m = LARGEST_MAP_M;
    map->terrain.size_m = LARGEST_MAP_M;
    map->terrain.cell_m = LARGEST_MAP_M / (float)(map->terrain.samples - 1);
    double began = cpu_us();
    rig_open(rig, "sandbox", 1);
    return cpu_us() - began;
}

/* One player at the origin, and creatures a metre apart in a square from `corner`. */
static double time_step(Rig *rig, int creatures, float corner)
{
    rig_open(rig, "sandbox", 1);
    rig_join(rig, ANN, (Vec3){0});
    const Species *species = content_species(rig->content, "sprout");
    for (int index = 0; index < creatures; index++) {
        int row = index / CREATURES_ACROSS;
        Vec3 place = {corner + (float)(index % CREATURES_ACROSS), 0, corner + (float)row};
        creature_spawn(rig->zone, species, 1, place, 0);
    }
    double began = cpu_us();
    for (int tick = 0; tick < TIMED_TICKS; tick++)
        zone_step(rig->zone, (ZoneInputs){0});
    return (cpu_us() - began) / TIMED_TICKS;
}

static Vec3 ground_beside(const GameMap *map, Vec3 place, float offset)
{
    return (Vec3){place.x, terrain_height(&map->terrain, place.x, place.z + offset),
                  place.z + offset};
}

/* Past each of the meadow's obstacles: until the tiles are built, and then once more. */
static PathCosts time_paths(Rig *rig)
{
    rig_open(rig, "meadow", 1);
    const GameMap *map = rig->zone->map;
    Navigation *navigation = navigation_create(rig->zone->collision, MESH_TILE_LIMIT);
    MotionBody body =
        motion_body(&rig->content->rules.movement, content_species(rig->content, "sprout")->body);
    PathCosts costs = {0};
    tiles_built = 0;
    for (size_t index = 0; index < map->obstacles.count; index++) {
        Vec3 from = ground_beside(map, map->obstacles.items[index].position, -CROSSING_M);
        Vec3 to = ground_beside(map, map->obstacles.items[index].position, CROSSING_M);
        Way way;
        for (bool found = false; !found;) {
            double began = cpu_us();
            navigation_begin_tick(navigation);
            found = navigation_find_way(navigation, &body, from, to, &way);
            double took = cpu_us() - began;
            costs.tile_mean_us += took;
            costs.worst_tick_us = fmax(costs.worst_tick_us, took);
        }
        double began = cpu_us();
        navigation_find_way(navigation, &body, from, to, &way);
        costs.search_us += (cpu_us() - began) / (double)map->obstacles.count;
    }
    costs.tile_mean_us /= (double)tiles_built;
    navigation_destroy(navigation);
    return costs;
}

int main(void)
{
    void *rig = NULL;
    rig_set_up(&rig);
    double start_us = time_largest_start(rig);
    double empty_us = time_step(rig, 0, 0);
    double dormant_us = time_step(rig, CREATURES, LARGEST_MAP_M / 4.0F);
    double awake_us = time_step(rig, CREATURES, -CREATURES_ACROSS / 2.0F);
    PathCosts paths = time_paths(rig);
    rig_tear_down(&rig);

    const struct {
        const char *name;
        double value;
    } figures[] = {
        {"start_8_km_zone_us", start_us},      {"step_no_creatures_us", empty_us},
        {"step_8000_dormant_us", dormant_us},  {"step_8000_awake_us", awake_us},
        {"build_tile_us", paths.tile_mean_us}, {"worst_path_tick_us", paths.worst_tick_us},
        {"find_way_us", paths.search_us},
    };
    for (size_t index = 0; index < COUNT_OF(figures); index++)
        printf("%-24s %10.1f\n", figures[index].name, figures[index].value);
    for (size_t index = 0; index < COUNT_OF(figures); index++)
        printf("%s\"%s\": %.1f", index ? ", " : "{", figures[index].name, figures[index].value);
    puts("}");
    return 0;
}
