#include "bench/destruction/scenes.h"

#include "sim-node/zone/props/strain.h"

enum {
    MUG_COUNT = 44,
    MUGS_PER_ROW = 7,
    PILE_SHARDS = 500,
    STACK_HEIGHT = 5,
    SLEEPER_COUNT = 500,
    SLEEPERS_PER_ROW = 25,
    PATIENCE_TICKS = 30 * TICKS_PER_SECOND,
};

static const double SETTLED_SHARE = 0.95;
static const float MUG_SPACING_M = 0.5F;
static const float MUG_FALL_M = 2.5F;

static const Obstacle PEN[] = {
    {.position = {-1.25F, 0, 0}, .size = {0.5F, 12, 3}},
    {.position = {1.25F, 0, 0}, .size = {0.5F, 12, 3}},
    {.position = {0, 0, -1.25F}, .size = {3, 12, 0.5F}},
    {.position = {0, 0, 1.25F}, .size = {3, 12, 0.5F}},
};

static Stage open_with_lasting_shards(Content *content)
{
    content->rules.physics.shard_lifetime_s = 0;
    return stage_open(content, 1);
}

static void read_stopwatch(const Stage *stage, SceneResult *result)
{
    result->ticks = stage->timed_ticks;
    result->cpu = stage->cpu;
    result->wall = stage->wall;
}

/* The stopwatch is read as 95% sleep, so that quiet ticks do not flatter the mean. */
static SceneResult run_to_rest(Stage *stage, const EntityClass *class)
{
    SceneResult result = {.settled_s = INFINITY, .rested_s = INFINITY};
    for (Tick tick = 1; tick <= PATIENCE_TICKS && isinf(result.rested_s); tick++) {
        stage_step(stage);
        result.census = stage_census(stage, class);
        if (isinf(result.settled_s))
            read_stopwatch(stage, &result);
        if ((double)result.census.asleep >= SETTLED_SHARE * (double)result.census.bodies)
            result.settled_s = fmin(result.settled_s, ticks_to_seconds(tick));
        if (result.census.asleep == result.census.bodies)
            result.rested_s = ticks_to_seconds(tick);
    }
    return result;
}

static Vec3 in_rows(int index, int per_row, float spacing, float height)
{
    int row = index / per_row;
    return (Vec3){spacing * (float)(index % per_row), height, spacing * (float)row};
}

static SceneResult break_mugs(Stage *stage)
{
    for (int mug = 0; mug < MUG_COUNT; mug++)
        stage_place(stage, "mug", in_rows(mug, MUGS_PER_ROW, MUG_SPACING_M, MUG_FALL_M));
    while (entity_count(stage->zone, &shard_class) == 0) {
        ASSERT(zone_tick(stage->zone) < PATIENCE_TICKS);
        stage_restart_stopwatch(stage);
        stage_step(stage);
    }
    return run_to_rest(stage, &shard_class);
}

SceneResult scene_mugs(Content *content)
{
    Stage stage = open_with_lasting_shards(content);
    SceneResult result = break_mugs(&stage);
    stage_close(&stage);
    return result;
}

SceneResult scene_pile(Content *content)
{
    GameMap *map = (GameMap *)content_map(content, "sandbox");
    GameMap open = *map;
    map->obstacles.items = PEN;
    map->obstacles.count = COUNT_OF(PEN);
    Stage stage = open_with_lasting_shards(content);
    while (entity_count(stage.zone, &shard_class) < PILE_SHARDS) {
        stage_run(&stage, 0.3);
        Vec3 above = {0, stage_census(&stage, &shard_class).highest_m + 1, 0};
        above.y = fminf(above.y, 7);
        Blow blow = {.point = above, .direction = {0, -1, 0}, .scatter = 1};
        strain_break(stage.zone, stage_place(&stage, "crate", above), &blow);
    }
    SceneResult result = run_to_rest(&stage, &shard_class);
    stage_close(&stage);
    *map = open;
    return result;
}

SceneResult scene_stack(Content *content)
{
    Stage stage = open_with_lasting_shards(content);
    Vec3 base = {0};
    for (int level = 0; level < STACK_HEIGHT; level++)
        base.y += stage_place(&stage, "crate", base)->rigid.entity.body.height_m;
    SceneResult result = run_to_rest(&stage, &prop_class);
    stage_close(&stage);
    return result;
}

SceneResult scene_asleep(Content *content)
{
    Stage stage = open_with_lasting_shards(content);
    for (int index = 0; index < SLEEPER_COUNT; index++)
        stage_place(&stage, "crate",
                    vec3_add(in_rows(index, SLEEPERS_PER_ROW, 2, 0), (Vec3){-80, 0, -80}));
    SceneResult result = break_mugs(&stage);
    stage_restart_stopwatch(&stage);
    stage_run(&stage, 10);
    read_stopwatch(&stage, &result);
    Census props = stage_census(&stage, &prop_class);
    result.census.bodies += props.bodies;
    result.census.asleep += props.asleep;
    stage_close(&stage);
    return result;
}
