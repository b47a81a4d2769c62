/* A small map that a test shapes, with one character in it. */
#pragma once

#include "motion/input.h"
#include "motion/motion.h"

enum { YARD_SAMPLES = 41, YARD_SIZE = 40, YARD_OBSTACLE_LIMIT = 64 };

typedef struct {
    float heights[YARD_SAMPLES * YARD_SAMPLES];
    Obstacle obstacles[YARD_OBSTACLE_LIMIT];
    GameMap map;
    CollisionWorld *world;
    MotionState state;
} Yard;

extern const MotionBody yard_body;
extern const MotionLimits yard_limits;

/* A cmocka fixture: flat and empty. */
int yard_set_up(void **state);
int yard_tear_down(void **state);

#define YARD_TEST(test) cmocka_unit_test_setup_teardown(test, yard_set_up, yard_tear_down)

void yard_add_box(Yard *yard, Vec3 base, Vec3 size, float yaw);

/* From X = 0 eastward, the ground rises by `slope` for each metre. */
void yard_add_hill(Yard *yard, float slope);

/* Rough ground and turned boxes, some of them afloat. */
void yard_scatter(Yard *yard, uint64_t seed);

/* Ends the shaping, and places the character. */
void yard_enter(Yard *yard, Vec3 position);

void yard_run(Yard *yard, Vec3 move, uint16_t buttons, int ticks);
