#include "motion/gait.h"

#include "motion/effort.h"
#include "motion/input.h"
#include "motion/permission.h"

static bool may(const Runner *runner, Permission permission)
{
    return character_may(runner->gait->action, runner->limits.rooted, permission);
}

static bool is_airborne(const Runner *runner)
{
    return runner->motion->mode == MOTION_AIRBORNE;
}

static bool is_steered(const PlayerInput *input)
{
    return input->move_x != 0 || input->move_z != 0;
}

static void enter(Gait *gait, ActionState action)
{
    gait->action = action;
    gait->action_ticks = 0;
}

/* MOVE-6: a character falls only after some time in the air. */
static void begin_fall(const Runner *runner)
{
    Gait *gait = runner->gait;
    bool is_due = gait->air_ticks >= ticks_from_seconds(runner->rules->fall_after_s);
    if (gait->action == ACTION_NORMAL && is_airborne(runner) && is_due)
        enter(gait, ACTION_FALL);
}

static void time_roll(const Runner *runner)
{
    Gait *gait = runner->gait;
    if (gait->roll_wait > 0)
        gait->roll_wait--;
    if (gait->action == ACTION_ROLL &&
        gait->action_ticks >= ticks_from_seconds(runner->rules->roll.duration_s))
        enter(gait, ACTION_NORMAL);
}

/* MOVE-3. A press counts once, however long the button is held. */
static void work_glider(const Runner *runner, const PlayerInput *input)
{
    Gait *gait = runner->gait;
    uint32_t pressed = input->buttons & ~gait->held;
    bool closes = pressed & (BUTTON_GLIDE | BUTTON_JUMP) || runner->limits.rooted;
    if (gait->action == ACTION_GLIDE && closes)
        enter(gait, ACTION_NORMAL);
    else if (pressed & BUTTON_GLIDE && is_airborne(runner) && may(runner, MAY_GLIDE))
        enter(gait, ACTION_GLIDE);
}

/* MOVE-4. Returns its cost. */
static double try_roll(const Runner *runner, const PlayerInput *input)
{
    const RollRules *rules = &runner->rules->roll;
    Gait *gait = runner->gait;
    if (!(input->buttons & BUTTON_ROLL) || gait->roll_wait > 0 || !may(runner, MAY_ROLL) ||
        !effort_is_affordable(runner->stamina, rules->stamina))
        return 0;
    enter(gait, ACTION_ROLL);
    gait->roll_wait = ticks_from_seconds(rules->reuse_s);
    if (is_steered(input))
        runner->motion->yaw = vec3_yaw(input_move(input));
    return rules->stamina;
}

/* MOVE-1. Returns its cost. A sprint that has run out waits for the button to be let go, or the
 * first drop of stamina to come back would be spent at once. */
static double try_sprint(const Runner *runner, const PlayerInput *input)
{
    const SprintRules *rules = &runner->rules->sprint;
    Gait *gait = runner->gait;
    bool is_asked = input->buttons & BUTTON_SPRINT;
    bool is_spent = !effort_is_affordable(runner->stamina, rules->min_stamina);
    gait->winded = is_asked && (gait->winded || is_spent);
    gait->sprinting = is_asked && !gait->winded && is_steered(input) &&
                      may(runner, gait->sprinting ? MAY_MOVE : MAY_SPRINT);
    return gait->sprinting ? fmin(rules->stamina_per_s * TICK_SECONDS, runner->stamina) : 0;
}

static void step_rolling(const Runner *runner)
{
    const RollRules *rules = &runner->rules->roll;
    Vec3 velocity = vec3_scale(vec3_from_angles(runner->motion->yaw, 0), rules->speed);
    motion_step_velocity(runner->world, runner->body, velocity, runner->motion);
    runner->gait->action_ticks++;
}

static void step_gliding(const Runner *runner, const PlayerInput *input)
{
    const GlideRules *rules = &runner->rules->glide;
    runner->motion->yaw = input_aim_yaw(input);
    Vec3 velocity = vec3_scale(vec3_from_angles(runner->motion->yaw, 0), rules->speed);
    velocity.y = -rules->sink_speed;
    motion_step_glide(runner->world, runner->body, velocity, runner->motion);
    if (!is_airborne(runner))
        enter(runner->gait, ACTION_NORMAL);
}

/* MOVE-2: locked on, or aiming a throw, it faces the aim whichever way it walks. */
static void step_on_foot(const Runner *runner, const PlayerInput *input)
{
    MotionLimits limits = runner->limits;
    if (runner->gait->sprinting)
        limits.run_speed *= (float)runner->rules->sprint.speed_factor;
    if (!may(runner, MAY_MOVE))
        limits.run_speed = 0;
    if (!may(runner, MAY_JUMP))
        limits.jump_speed = 0;
    limits.faces_aim |= (input->buttons & (BUTTON_LOCK_ON | BUTTON_AIM_THROW)) != 0;

    float yaw = runner->motion->yaw;
    motion_step(runner->world, runner->body, &limits, input, runner->motion);
    if (!may(runner, MAY_TURN))
        runner->motion->yaw = yaw;
}

static void watch_footing(const Runner *runner)
{
    Gait *gait = runner->gait;
    if (!is_airborne(runner))
        gait->air_ticks = 0;
    else if (gait->air_ticks < ticks_from_seconds(runner->rules->fall_after_s))
        gait->air_ticks++;

    begin_fall(runner);
    if (gait->action != ACTION_FALL)
        return;
    if (is_airborne(runner))
        gait->action_ticks = 0;
    else if (gait->action_ticks++ >= ticks_from_seconds(runner->rules->land_after_s))
        enter(gait, ACTION_NORMAL);
}

double gait_step(const Runner *runner, const PlayerInput *input)
{
    Gait *gait = runner->gait;
    time_roll(runner);
    work_glider(runner, input);
    begin_fall(runner); /* what has just ended in mid-air leaves no moment to start a roll */
    double spent = try_roll(runner, input);
    spent += try_sprint(runner, input);
    gait->held = input->buttons & BUTTONS_KNOWN;

    if (gait->action == ACTION_ROLL)
        step_rolling(runner);
    else if (gait->action == ACTION_GLIDE)
        step_gliding(runner, input);
    else
        step_on_foot(runner, input);
    watch_footing(runner);
    return spent;
}

bool gait_is_at_rest(const Gait *gait, const MotionState *motion)
{
    bool is_timed = gait->action == ACTION_ROLL || gait->action == ACTION_FALL ||
                    gait->action == ACTION_GLIDE || gait->roll_wait > 0;
    return motion->mode == MOTION_GROUNDED && gait->held == 0 && !is_timed;
}
