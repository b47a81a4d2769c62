#include "cli/play/steering.h"

#include "core/ticks.h"

enum {
    PATIENCE_TICKS = 8 * TICKS_PER_SECOND,
    HINDERED_TICKS = 3,
    FREE_TICKS = 6, /* past the end of a wall, so that the body clears its corner */
};

static const float CLOSE_ENOUGH_M = 0.02F;
static const float GAIN_M = 0.1F;
static const float HINDERED_SHARE = 0.3F; /* of the speed that was asked for */
static const float FREE_SHARE = 0.97F;

/* Following a wall leans into it a little, so that its end is felt. */
static const float LEAN = 0.35F;
static const float SIDESTEP = 0.93F;

static float share_achieved(const Walker *walker, Vec3 move)
{
    float wanted = vec3_dot(move, move) * walker->run_speed;
    return wanted > 0 ? vec3_dot(walker->velocity, move) / wanted : 1;
}

/* What a wall takes from a move points straight into it. */
static Vec3 way_barred(const Walker *walker, Vec3 move)
{
    Vec3 wanted = vec3_scale(move, walker->run_speed);
    return vec3_normalise(vec3_subtract(wanted, vec3_horizontal(walker->velocity)));
}

static void feel_the_way(Steering *steering, const Walker *walker)
{
    float share = share_achieved(walker, steering->move);
    steering->ticks_hindered = share < HINDERED_SHARE ? steering->ticks_hindered + 1 : 0;
    steering->ticks_free = share > FREE_SHARE ? steering->ticks_free + 1 : 0;
    if (steering->ticks_free >= FREE_TICKS)
        steering->blocked = (Vec3){0};
    if (steering->ticks_hindered < HINDERED_TICKS)
        return;
    steering->ticks_hindered = 0;
    if (vec3_length(steering->blocked) > 0)
        steering->turns_left = !steering->turns_left;
    else
        steering->blocked = way_barred(walker, steering->move);
}

static Vec3 along_the_wall(const Steering *steering)
{
    Vec3 side = vec3_cross((Vec3){0, steering->turns_left ? 1 : -1, 0}, steering->blocked);
    return vec3_advance(vec3_scale(side, SIDESTEP), steering->blocked, LEAN);
}

Progress steering_step(Steering *steering, const Walker *walker, Vec3 goal, float within)
{
    Vec3 offset = vec3_horizontal(vec3_subtract(goal, walker->position));
    float distance = vec3_length(offset);
    if (steering->best_distance == 0 || distance < steering->best_distance - GAIN_M) {
        steering->best_distance = distance;
        steering->ticks_without_gain = 0;
    }
    bool arrived = distance <= within + CLOSE_ENOUGH_M;
    if (arrived || ++steering->ticks_without_gain > PATIENCE_TICKS) {
        *steering = (Steering){0};
        return arrived ? PROGRESS_ARRIVED : PROGRESS_STUCK;
    }

    Vec3 heading = vec3_normalise(offset);
    feel_the_way(steering, walker);
    float stride = walker->run_speed * (float)TICK_SECONDS;
    float throttle = distance - within < stride ? (distance - within) / stride : 1;
    bool following = vec3_length(steering->blocked) > 0;
    steering->move = following ? along_the_wall(steering) : vec3_scale(heading, throttle);
    return PROGRESS_MOVING;
}
