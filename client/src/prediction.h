/* The player's own character, run ahead of the server. Each input moves it at once. When a snapshot
 * disagrees, it is put where the server says and the inputs since are run again. Pure. */
#pragma once

#include "motion/gait.h"

/* Inputs remembered: about four seconds. */
enum { PREDICTION_HISTORY = 128 };

typedef struct {
    PlayerInput input;
    double sent_at;
    MotionState state; /* what came of it, with the next two */
    Gait gait;
    OwnStamina stamina;
} PredictedStep;

/* Begin with `world`, `rules` and `body` set and the rest zero. It waits for a first snapshot. */
typedef struct {
    const CollisionWorld *world;
    const GameRules *rules;
    MotionBody body;
    bool started;
    OwnState confirmed;
    MotionState state;
    Gait gait;
    OwnStamina stamina;
    Vec3 last_move;     /* in the latest tick */
    Vec3 display_error; /* what corrections have yet to be eased out */
    uint32_t last_input;
    double input_delay_s;
    PredictedStep steps[PREDICTION_HISTORY];
} Prediction;

void prediction_step(Prediction *prediction, const PlayerInput *input, double now);

/* Returns how far that moved the character. After a change to the world, give the latest `own`
 * again: one that confirms no new input always has the inputs run again. */
float prediction_reconcile(Prediction *prediction, const OwnState *own, double now);

/* Where to draw it, this fraction of a tick after the latest step. */
Vec3 prediction_display_position(const Prediction *prediction, float fraction);
