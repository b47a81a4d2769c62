#include "yard.h"

#include "core/memory.h"
#include "core/rng.h"
#include "tests/support/random_point.h"

#include <stdlib.h>

const MotionBody yard_body = {
    .radius = 0.4F,
    .height = 1.8F,
    .step_height = 0.4F,
    .max_slope = 1,
    .gravity = 9.8F,
    .max_fall_speed = 50,
};

const MotionLimits yard_limits = {.run_speed = 6, .jump_speed = 7};

int yard_set_up(void **state)
{
    Yard *yard = NEW(Yard);
    yard->map.size_m = YARD_SIZE;
    yard->map.terrain = (Terrain){YARD_SAMPLES, YARD_SIZE, 1, .heights = yard->heights};
    yard->map.obstacles.items = yard->obstacles;
    *state = yard;
    return 0;
}

int yard_tear_down(void **state)
{
    Yard *yard = *state;
    collision_destroy(yard->world);
    free(yard);
    return 0;
}

void yard_add_box(Yard *yard, Vec3 base, Vec3 size, float yaw)
{
    ASSERT(yard->map.obstacles.count < YARD_OBSTACLE_LIMIT);
    yard->obstacles[yard->map.obstacles.count++] = (Obstacle){OBSTACLE_BOX, base, size, yaw, ""};
}

void yard_add_hill(Yard *yard, float slope)
{
    for (size_t i = 0; i < COUNT_OF(yard->heights); i++) {
        int x = (int)(i % YARD_SAMPLES) - YARD_SIZE / 2;
        yard->heights[i] = fmaxf((float)x, 0) * slope;
    }
}

void yard_scatter(Yard *yard, uint64_t seed)
{
    Rng rng = rng_seeded(seed);
    for (size_t i = 0; i < COUNT_OF(yard->heights); i++)
        yard->heights[i] = (float)rng_between(&rng, 0, 0.9);
    for (int i = 0; i < YARD_OBSTACLE_LIMIT; i++) {
        Vec3 base = random_within(&rng, (Vec3){-20, -1, -20}, (Vec3){20, 3, 20});
        Vec3 size = random_within(&rng, (Vec3){0.3F, 0.3F, 0.3F}, (Vec3){5, 3, 5});
        yard_add_box(yard, base, size, (float)rng_between(&rng, -PI, PI));
    }
}

void yard_enter(Yard *yard, Vec3 position)
{
    if (!yard->world)
        yard->world = collision_create(&yard->map);
    yard->state = motion_place(yard->world, &yard_body, position, 0);
}

void yard_run(Yard *yard, Vec3 move, uint16_t buttons, int ticks)
{
    PlayerInput input = input_quantise(move, 0, 0, buttons);
    for (int i = 0; i < ticks; i++)
        motion_step(yard->world, &yard_body, &yard_limits, &input, &yard->state);
}
