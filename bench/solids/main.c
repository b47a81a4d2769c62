/* What solids that come and go cost a zone, in this thread's CPU time. The town is of houses that
 * are four by four rooms, and each room is a floor and two walls. */
#include "bench/destruction/testbed.h"
#include "messages/session.h"
#include "sim-node/navigation/navigation.h"
#include "sim-node/zone/solids/solids.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROOM_M = 3,
    ROOMS_ACROSS = 4,
    PLOT_M = 16,
    TOWN_ACROSS = 27,
    STOREYS = 3,
    TOWER_STOREYS = 9,
    MAP_M = 1000,
    PLAYERS = 1000,
    PROPS = 1000,
    COLLAPSE = 2000,
    TIMED_TICKS = 10 * TICKS_PER_SECOND,
};

static Buffer json;

static void report(const char *name, double value)
{
    printf("%-28s %10.3f\n", name, value);
    buffer_format(&json, "%s\"%s\": %.3f", json.size ? ", " : "{", name, value);
}

static double cpu_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* Gives the last id. */
static uint32_t build_house(Zone *zone, Vec3 corner, int storeys)
{
    uint32_t id = 0;
    for (int room = 0; room < storeys * ROOMS_ACROSS * ROOMS_ACROSS; room++) {
        int row = room / ROOMS_ACROSS % ROOMS_ACROSS;
        int storey = room / ROOMS_ACROSS / ROOMS_ACROSS;
        Vec3 base = vec3_advance(
            corner, (Vec3){(float)(room % ROOMS_ACROSS), (float)storey, (float)row}, ROOM_M);
        solid_add(zone, base, (Vec3){ROOM_M, 0.2F, ROOM_M}, 0);
        solid_add(zone, vec3_add(base, (Vec3){.z = ROOM_M / 2.0F}), (Vec3){ROOM_M, ROOM_M, 0.2F},
                  0);
        id = solid_add(zone, vec3_add(base, (Vec3){.x = ROOM_M / 2.0F}),
                       (Vec3){0.2F, ROOM_M, ROOM_M}, 0);
    }
    return id;
}

static Vec3 plot_at(int number)
{
    int row = number / TOWN_ACROSS % TOWN_ACROSS;
    return (Vec3){(float)(number % TOWN_ACROSS * PLOT_M), 0, (float)(row * PLOT_M)};
}

static void request(Testbed *testbed, const Method *method, const void *body)
{
    *ARRAY_PUSH(&testbed->inputs) =
        (ZoneInput){ZONE_INPUT_REQUEST, .method = method,
                    .body = record_clone(method->request, body, &testbed->replies)};
}

static void join(Testbed *testbed, uint64_t id, Vec3 position)
{
    JoinZone join = {{"bench", 1}, id, id,
                     "Ada",        1,  .whereabouts = {.has_position = true, .position = position}};
    CharacterView character = {id, 1, .progress = {.level = 1, .stats.hp = 100}};
    request(testbed, &sim_join_method, &join);
    request(testbed, &sim_characters_changed_method, &(CharacterViews){{&character, 1}});
    request(testbed, &sim_parties_changed_method,
            &(PartyViews){{&(PartyView){id, .version = 1}, 1}});
    request(testbed, &sim_journals_changed_method,
            &(JournalViews){{&(JournalView){id, .version = 1}, 1}});
}

static void report_ticks(const char *name, Testbed *testbed)
{
    report(arena_format(&testbed->replies, "%s_mean_ms", name),
           testbed->cpu.total_ms / testbed->timed_ticks);
    report(arena_format(&testbed->replies, "%s_worst_ms", name), testbed->cpu.worst_ms);
    testbed_restart_stopwatch(testbed);
}

/* The change, and the step in which it takes effect. */
static void time_changes(Testbed *testbed)
{
    Timing timing = {0};
    uint32_t id = 0;
    for (int tick = 0; tick < TIMED_TICKS; tick++) {
        double began = cpu_ms();
        solid_remove(testbed->zone, id);
        id = solid_add(testbed->zone, plot_at(tick), (Vec3){1, 1, 1}, 0);
        testbed_step(testbed);
        double took = cpu_ms() - began;
        timing = (Timing){timing.total_ms + took, fmax(timing.worst_ms, took)};
    }
    testbed->cpu = timing;
    report_ticks("changing_tick", testbed);
}

/* The longest tick of finding a way past a house, which builds its tiles. */
static double time_tile(const Zone *zone, Vec3 corner)
{
    Navigation *navigation = navigation_create(zone->collision, MESH_TILE_LIMIT);
    MotionBody body =
        motion_body(&zone->rules->movement, content_species(zone->content, "sprout")->body);
    double worst = 0;
    Way way;
    for (bool found = false; !found;) {
        double began = cpu_ms();
        navigation_begin_tick(navigation);
        found = navigation_find_way(navigation, &body, vec3_add(corner, (Vec3){4, 0, -3}),
                                    vec3_add(corner, (Vec3){4, 0, 12}), &way);
        worst = fmax(worst, cpu_ms() - began);
    }
    ASSERT(navigation_size(navigation) > 0);
    navigation_destroy(navigation);
    return worst;
}

static void play(Testbed *testbed)
{
    Zone *zone = testbed->zone;
    double began = cpu_ms();
    uint32_t count = 0;
    for (int plot = 0; plot < TOWN_ACROSS * TOWN_ACROSS; plot++)
        count = build_house(zone, plot_at(plot), STOREYS);
    testbed_step(testbed);
    report("solids", count);
    report("load_town_ms", cpu_ms() - began);
    for (int index = 0; index < PROPS; index++) {
        int floor = index / (TOWN_ACROSS * TOWN_ACROSS);
        testbed_place(testbed, "mug",
                      vec3_add(plot_at(index), (Vec3){0, 0.2F + (float)(floor * ROOM_M), 0}));
    }
    testbed_run(testbed, 3);
    testbed_restart_stopwatch(testbed);
    for (int index = 0; index < PLAYERS; index++)
        join(testbed, (uint64_t)index + 1, vec3_add(plot_at(index), (Vec3){-3, 0, -3}));
    testbed_step(testbed);
    testbed_restart_stopwatch(testbed);
    testbed_run(testbed, 10);
    report_ticks("all_downloading_tick", testbed);
    testbed_run(testbed, 25);
    testbed_restart_stopwatch(testbed);
    testbed_run(testbed, 10);
    report_ticks("quiet_tick", testbed);
    time_changes(testbed);

    began = cpu_ms();
    for (uint32_t id = count / 2; id < count / 2 + COLLAPSE; id++)
        solid_remove(zone, id);
    testbed_step(testbed);
    report("remove_2000_tick_ms", cpu_ms() - began);
    report("tile_3_storeys_ms", time_tile(zone, plot_at(TOWN_ACROSS + 1)));
    Vec3 tower = {-3 * PLOT_M + 2, 0, -3 * PLOT_M + 2};
    build_house(zone, tower, TOWER_STOREYS);
    report("tile_9_storeys_ms", time_tile(zone, tower));
}

int main(int count, char **arguments)
{
    Failure failure;
    Content *content = content_load(count > 1 ? arguments[1] : "content", &failure);
    if (!content) {
        fprintf(stderr, "%s\n", failure.text);
        return EXIT_FAILURE;
    }
    GameMap *map = (GameMap *)content_map(content, "sandbox");
    map->size_m = map->terrain.size_m = MAP_M;
    map->terrain.cell_m = MAP_M / (float)(map->terrain.samples - 1);
    Testbed testbed = testbed_open(content, 1);
    play(&testbed);
    testbed_close(&testbed);
    content_free(content);
    printf("%s}\n", buffer_text(&json));
    buffer_free(&json);
    return EXIT_SUCCESS;
}
