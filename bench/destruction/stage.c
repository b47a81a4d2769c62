#include "bench/destruction/stage.h"

#include "core/clock.h"

#include <stdlib.h>
#include <time.h>

enum { MS_PER_SECOND = 1000, NS_PER_MS = 1000000 };

static const float BURIED_M = 0.02F;

Stage stage_open(const Content *content, uint64_t seed)
{
    Stage stage = {.unix_ms = 1};
    stage.zone = zone_create(&(ZoneOptions){content, "bench", "sandbox", 1, seed, NULL}, NULL);
    ASSERT(stage.zone);
    return stage;
}

void stage_close(Stage *stage)
{
    zone_destroy(stage->zone);
    arena_free(&stage->replies);
    free(stage->inputs.items);
}

static double thread_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * MS_PER_SECOND + (double)now.tv_nsec / NS_PER_MS;
}

static void note(Timing *timing, double ms)
{
    timing->total_ms += ms;
    timing->worst_ms = fmax(timing->worst_ms, ms);
}

static void accept_calls(Stage *stage, ZoneOutputs outputs)
{
    stage->inputs.count = 0;
    arena_reset(&stage->replies);
    for (size_t index = 0; index < outputs.count; index++) {
        const ZoneOutput *call = &outputs.items[index];
        if (call->kind == ZONE_OUTPUT_CALL)
            *ARRAY_PUSH(&stage->inputs) = (ZoneInput){
                .kind = ZONE_INPUT_REPLY,
                .request_id = call->request_id,
                .body = ARENA_ARRAY(&stage->replies, char, call->method->reply->size),
            };
    }
}

void stage_step(Stage *stage)
{
    stage->unix_ms += MS_PER_SECOND / TICKS_PER_SECOND;
    double wall_s = clock_seconds();
    double cpu_ms = thread_ms();
    ZoneOutputs outputs = zone_step(
        stage->zone, (ZoneInputs){stage->inputs.items, stage->inputs.count, stage->unix_ms});
    note(&stage->cpu, thread_ms() - cpu_ms);
    note(&stage->wall, (clock_seconds() - wall_s) * MS_PER_SECOND);
    stage->timed_ticks++;
    accept_calls(stage, outputs);
}

void stage_run(Stage *stage, double seconds)
{
    for (Tick tick = 0; tick < ticks_from_seconds(seconds); tick++)
        stage_step(stage);
}

void stage_restart_stopwatch(Stage *stage)
{
    stage->timed_ticks = 0;
    stage->cpu = stage->wall = (Timing){0};
}

Prop *stage_place(Stage *stage, const char *type, Vec3 base)
{
    Zone *zone = stage->zone;
    const char *placement = arena_format(&zone->scratch, "%u", entity_count(zone, &prop_class));
    Prop *prop = prop_spawn(zone, content_prop(zone->content, type), placement, base, 0);
    ASSERT(prop);
    return prop;
}

Census stage_census(const Stage *stage, const EntityClass *class)
{
    Census census = {0};
    uint32_t cursor = 0;
    for (const Rigid *rigid; (rigid = entity_next(stage->zone, class, &cursor));) {
        if (!rigid_is_loose(rigid))
            continue;
        float height = rigid->entity.state.position.y;
        Bounds bounds = physics_bounds(bodies_world(stage->zone), rigid->body);
        census.bodies++;
        census.asleep += rigid->entity.state.asleep;
        census.buried += height < 0 || bounds.low.y < -BURIED_M;
        census.highest_m = fmaxf(census.highest_m, height);
    }
    return census;
}
