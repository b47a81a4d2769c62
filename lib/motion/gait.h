/* What a player's input does: walking, jumping, sprinting, lock-on, gliding, rolling and falling
 * (MOVE-1 to MOVE-4, MOVE-6). Time is counted in inputs, so that a client which runs the same ones
 * arrives at the same place, however late they reach the server. */
#pragma once

#include "motion/motion.h"

/* One character, and all that its next step depends on. */
typedef struct {
    const CollisionWorld *world;
    const MotionBody *body;
    const MovementRules *rules;
    MotionLimits limits;
    double stamina;
    Gait *gait;
    MotionState *motion;
} Runner;

/* One tick. It enters and leaves the roll, fall and glide states, and obeys any other that
 * `gait->action` holds. Returns the stamina spent, which the caller takes. */
double gait_step(const Runner *runner, const PlayerInput *input);

/* Whether a step with an idle input would change nothing. */
bool gait_is_at_rest(const Gait *gait, const MotionState *motion);
