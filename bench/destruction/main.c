/* Times the zone's tick in each scene, and prints a table and then one line of JSON. */
#include "bench/destruction/scenes.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

enum { SOAK_EVENTS = 100000, SOAK_SEED = 1 };

typedef struct {
    const char *name;
    SceneResult (*play)(Content *content);
    SceneResult result;
} Row;

static SceneResult soak(Content *content)
{
    return scene_soak(content, SOAK_SEED, SOAK_EVENTS);
}

static double mean_ms(const SceneResult *result, Timing timing)
{
    return timing.total_ms / result->ticks;
}

static void print_row(const Row *row)
{
    const SceneResult *result = &row->result;
    printf("%-7s %6zu %6zu %6zu %7.2f %7.2f %6u %9.3f %9.2f %9.3f %10.2f\n", row->name,
           result->census.bodies, result->census.asleep, result->census.buried, result->settled_s,
           result->rested_s, result->ticks, mean_ms(result, result->cpu), result->cpu.worst_ms,
           mean_ms(result, result->wall), result->wall.worst_ms);
    fflush(stdout);
}

static void print_number(const char *name, double value)
{
    if (isfinite(value))
        printf(",\"%s\":%.4g", name, value);
}

static void print_json(const Row *row)
{
    const SceneResult *result = &row->result;
    printf("\"%s\":{\"bodies\":%zu,\"asleep\":%zu,\"buried\":%zu", row->name, result->census.bodies,
           result->census.asleep, result->census.buried);
    print_number("settled_s", result->settled_s);
    print_number("rested_s", result->rested_s);
    print_number("cpu_mean_ms", mean_ms(result, result->cpu));
    print_number("cpu_worst_ms", result->cpu.worst_ms);
    print_number("wall_mean_ms", mean_ms(result, result->wall));
    print_number("wall_worst_ms", result->wall.worst_ms);
    printf("},");
}

/* It counts the freed blocks that glibc keeps for the thread, which come to 240 kB at most. */
static long heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (long)(heap.uordblks + heap.hblkhd);
}

int main(int count, char **arguments)
{
    Failure failure;
    const char *folder = count > 1 ? arguments[1] : "content";
    Content *content = content_load(folder, &failure);
    if (!content) {
        fprintf(stderr, "%s\n", failure.text);
        return EXIT_FAILURE;
    }
    Row rows[] = {
        {"mugs", .play = scene_mugs},   {"pile", .play = scene_pile},
        {"stack", .play = scene_stack}, {"asleep", .play = scene_asleep},
        {"soak", .play = soak},
    };
    printf("scene   bodies asleep buried  95%% (s) all (s)  ticks  cpu mean cpu worst wall mean "
           "wall worst (ms)\n");
    long heap_before = heap_bytes();
    for (size_t index = 0; index < COUNT_OF(rows); index++) {
        rows[index].result = rows[index].play(content);
        print_row(&rows[index]);
    }
    long growth = heap_bytes() - heap_before;
    bool at_rest = rows[COUNT_OF(rows) - 1].result.pools_at_rest;
    printf("After %d events the pools are %sat rest, and the heap has grown by %ld bytes.\n{",
           SOAK_EVENTS, at_rest ? "" : "NOT ", growth);
    for (size_t index = 0; index < COUNT_OF(rows); index++)
        print_json(&rows[index]);
    printf("\"pools_at_rest\":%s,\"heap_growth_bytes\":%ld}\n", at_rest ? "true" : "false", growth);
    content_free(content);
    return at_rest ? EXIT_SUCCESS : EXIT_FAILURE;
}
