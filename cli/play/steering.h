/* Walks toward a goal with no map, by feel: straight on, and along whatever blocks the way until
 * it ends. It gets round walls and boulders, not through mazes. Pure. */
#pragma once

#include "core/vec3.h"

typedef enum {
    PROGRESS_MOVING,
    PROGRESS_ARRIVED,
    PROGRESS_STUCK,
} Progress;

/* `velocity` is what came of the last move. `run_speed` is 0 while it cannot move. */
typedef struct {
    Vec3 position;
    Vec3 velocity;
    float run_speed;
} Walker;

/* Begin with it zeroed. */
typedef struct {
    Vec3 move;    /* the input for the next tick */
    Vec3 blocked; /* the way that is barred, while following a wall; otherwise zero */
    bool turns_left;
    float best_distance;
    int ticks_without_gain;
    int ticks_hindered;
    int ticks_free;
} Steering;

/* Call once a tick. Distances are horizontal. Arriving or sticking zeroes the steering. */
Progress steering_step(Steering *steering, const Walker *walker, Vec3 goal, float within);
