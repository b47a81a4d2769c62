#include "motion/motion.h"

#include "motion/input.h"

/* In a tick. What they do not cover is not travelled. */
enum { MAX_STRIDES = 16 };

static const float STEP_SECONDS = (float)TICK_SECONDS;

/* Keeps rounding from putting a head inside the ceiling that stopped it. */
static const float HEAD_ROOM = 0.002F;

typedef struct {
    const CollisionWorld *world;
    const MotionBody *body;
    MotionState *state;
} Mover;

/* What the character would do if nothing were in the way. */
typedef struct {
    Vec3 velocity;
    float jump_speed; /* 0 for no jump */
} Intent;

/* A ledge within a step of the feet is ground, not a wall. */
static Vec3 knee_above(const Mover *mover, Vec3 feet)
{
    return (Vec3){feet.x, feet.y + mover->body->step_height, feet.z};
}

static Ground ground_at(const Mover *mover, Vec3 feet)
{
    return collision_ground(mover->world, knee_above(mover, feet), mover->body->radius);
}

/* The highest that the feet can be with the head under whatever is above. */
static float highest_feet_at(const Mover *mover, Vec3 feet)
{
    float ceiling = collision_ceiling(mover->world, knee_above(mover, feet), mover->body->radius);
    return ceiling - mover->body->height - HEAD_ROOM;
}

static bool is_steep(const Mover *mover, Ground ground)
{
    return vec3_length(vec3_horizontal(ground.normal)) > mover->body->max_slope * ground.normal.y;
}

/* One who is squeezed between a thin wall and something else must not come out beyond the wall. */
static bool has_passed_through(const Mover *mover, Vec3 from, Vec3 to)
{
    Vec3 waist = {0, (mover->body->step_height + mover->body->height) / 2, 0};
    return vec3_horizontal_distance(from, to) > mover->body->radius &&
           collision_crosses_solid(mover->world, vec3_add(from, waist), vec3_add(to, waist));
}

static bool clear_of_solids(const Mover *mover, Vec3 *feet)
{
    const MotionBody *body = mover->body;
    Cylinder trunk = {
        .feet = collision_clamp(mover->world, knee_above(mover, *feet), body->radius),
        .radius = body->radius,
        .height = body->height - body->step_height,
    };
    bool clear = collision_separate(mover->world, &trunk);
    *feet = (Vec3){trunk.feet.x, feet->y, trunk.feet.z};
    return clear;
}

/* Moves sideways, and up if the ground rises. Otherwise stays, and gives the ground in the way. */
static bool try_stride(const Mover *mover, Vec3 stride, Ground *ground)
{
    Vec3 feet = vec3_add(mover->state->position, stride);
    bool clear = clear_of_solids(mover, &feet);
    *ground = ground_at(mover, feet);
    if (!clear || has_passed_through(mover, mover->state->position, feet))
        return false;
    if (ground->height > feet.y) {
        if (is_steep(mover, *ground) || ground->height > highest_feet_at(mover, feet))
            return false;
        feet.y = ground->height;
    }
    mover->state->position = feet;
    return true;
}

static void take_stride(const Mover *mover, Vec3 stride)
{
    /* A little more than the uphill part is taken away, or rounding would still climb. */
    static const float UPHILL_SHARE = 1.01F;
    Ground ground;
    if (try_stride(mover, stride, &ground))
        return;
    Vec3 downhill = vec3_normalise(vec3_horizontal(ground.normal));
    float uphill = fmaxf(-vec3_dot(stride, downhill), 0);
    try_stride(mover, vec3_advance(stride, downhill, uphill * UPHILL_SHARE), &ground);
}

/* In strides no longer than the body's radius, so that no wall is too thin to stop it. */
static void travel(const Mover *mover, Vec3 velocity)
{
    MotionState *state = mover->state;
    Vec3 start = state->position;
    Vec3 path = vec3_scale(vec3_horizontal(velocity), STEP_SECONDS);
    float needed = ceilf(vec3_length(path) / mover->body->radius);
    int strides = (int)fminf(needed, MAX_STRIDES);
    for (int i = 0; i < strides; i++)
        take_stride(mover, vec3_scale(path, 1 / needed));
    state->velocity.x = (state->position.x - start.x) / STEP_SECONDS;
    state->velocity.z = (state->position.z - start.z) / STEP_SECONDS;
}

/* Stands on the ground if that is at most `reach` below the feet. */
static void settle(const Mover *mover, float reach)
{
    MotionState *state = mover->state;
    float ground = ground_at(mover, state->position).height;
    state->mode = state->position.y - ground <= reach ? MOTION_GROUNDED : MOTION_AIRBORNE;
    if (state->mode == MOTION_GROUNDED)
        state->position.y = ground;
    state->velocity.y = 0;
}

static void step_airborne(const Mover *mover, Intent intent)
{
    MotionState *state = mover->state;
    travel(mover, intent.velocity);

    float before = state->velocity.y;
    float after = fmaxf(before - mover->body->gravity * STEP_SECONDS, -mover->body->max_fall_speed);
    float height = state->position.y + (before + after) / 2 * STEP_SECONDS;
    float highest = highest_feet_at(mover, state->position);
    if (height > highest) {
        height = fminf(height, fmaxf(highest, state->position.y));
        after = fminf(after, 0);
    }
    if (height <= ground_at(mover, state->position).height) {
        settle(mover, INFINITY);
        return;
    }
    state->position.y = height;
    state->velocity.y = after;
}

static void step_grounded(const Mover *mover, Intent intent)
{
    MotionState *state = mover->state;
    if (intent.jump_speed > 0 && !is_steep(mover, ground_at(mover, state->position))) {
        state->mode = MOTION_AIRBORNE;
        state->velocity.y = intent.jump_speed;
        step_airborne(mover, intent);
        return;
    }
    travel(mover, intent.velocity);
    float distance = vec3_length(vec3_horizontal(state->velocity)) * STEP_SECONDS;
    settle(mover, fmaxf(mover->body->step_height, distance * mover->body->max_slope));
}

static void step(const Mover *mover, Intent intent)
{
    static void (*const steps_by_mode[])(const Mover *, Intent) = {
        [MOTION_GROUNDED] = step_grounded,
        [MOTION_AIRBORNE] = step_airborne,
    };
    ASSERT(mover->state->mode < COUNT_OF(steps_by_mode));
    steps_by_mode[mover->state->mode](mover, intent);
}

MotionBody motion_body(const MovementRules *rules, BodySize size)
{
    return (MotionBody){
        .radius = size.radius_m,
        .height = size.height_m,
        .step_height = rules->step_height_m,
        .max_slope = fabsf(tanf(rules->slope_limit)),
        .gravity = rules->gravity,
        .max_fall_speed = rules->max_fall_speed,
    };
}

MotionState motion_place(const CollisionWorld *world, const MotionBody *body, Vec3 position,
                         float yaw)
{
    MotionState state = {.position = position, .yaw = angle_between(0, yaw)};
    Mover mover = {world, body, &state};
    state.position.y = fmaxf(position.y, ground_at(&mover, position).height);
    Vec3 asked = state.position;
    bool is_clear = clear_of_solids(&mover, &state.position);
    if (has_passed_through(&mover, asked, state.position)) {
        state.position = asked;
        is_clear = false;
    }
    if (!is_clear) {
        Vec3 sky = {state.position.x, INFINITY, state.position.z};
        state.position.y = ground_at(&mover, sky).height;
    }
    settle(&mover, body->step_height);
    return state;
}

bool motion_is_clear(const CollisionWorld *world, const MotionBody *body, Vec3 position)
{
    Vec3 feet = position;
    return clear_of_solids(&(Mover){world, body, NULL}, &feet) && feet.x == position.x &&
           feet.z == position.z;
}

void motion_step(const CollisionWorld *world, const MotionBody *body, const MotionLimits *limits,
                 const PlayerInput *input, MotionState *state)
{
    Vec3 move = input_move(input);
    Intent intent = {
        .velocity = vec3_scale(move, limits->run_speed),
        .jump_speed = input->buttons & BUTTON_JUMP ? limits->jump_speed : 0,
    };
    if (limits->faces_aim)
        state->yaw = input_aim_yaw(input);
    else if (input->move_x || input->move_z)
        state->yaw = vec3_yaw(move);
    step(&(Mover){world, body, state}, intent);
}

void motion_step_velocity(const CollisionWorld *world, const MotionBody *body, Vec3 velocity,
                          MotionState *state)
{
    step(&(Mover){world, body, state}, (Intent){.velocity = velocity});
}

void motion_step_glide(const CollisionWorld *world, const MotionBody *body, Vec3 velocity,
                       MotionState *state)
{
    MotionBody weightless = *body;
    weightless.gravity = 0;
    state->velocity.y = velocity.y;
    motion_step_velocity(world, &weightless, velocity, state);
}
