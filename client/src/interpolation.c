#include "client/src/interpolation.h"

enum {
    VIEW_DELAY_TICKS = 3, /* so that two snapshots in a row may be lost */
    RESET_TICKS = 15,     /* the clock jumps when it is further out than this */
    LONGEST_MOVE_TICKS = 6,
    LOST_TICKS = 2, /* how long past its due a pose is made up for */
    TELEPORT_M = 10,
};

static const double CLOCK_SMOOTHING = 0.05;
static const double LEAST_DELAY_TICKS = 0.5;

void view_clock_note_snapshot(ViewClock *clock, Tick tick, double now)
{
    double error = tick - now * TICKS_PER_SECOND - clock->offset_ticks;
    bool jumps = !clock->started || fabs(error) > RESET_TICKS;
    clock->offset_ticks += jumps ? error : error * CLOCK_SMOOTHING;
    clock->started = true;
}

void view_clock_note_loop(ViewClock *clock, double loop_ticks, double rewind_limit_ticks)
{
    double excess = VIEW_DELAY_TICKS + loop_ticks - rewind_limit_ticks;
    double hurry = fmin(fmax(excess, 0), VIEW_DELAY_TICKS - LEAST_DELAY_TICKS);
    clock->hurry_ticks += (hurry - clock->hurry_ticks) * CLOCK_SMOOTHING;
}

double view_clock_tick(const ViewClock *clock, double now)
{
    if (!clock->started)
        return 0;
    double delay = VIEW_DELAY_TICKS - clock->hurry_ticks;
    return fmax(now * TICKS_PER_SECOND + clock->offset_ticks - delay, 0);
}

/* As angle_between. A game asks for hundreds of poses a frame, and few of them turn past a half. */
static float turn_between(float from, float to)
{
    return fabsf(to - from) < PI ? to - from : angle_between(from, to);
}

/* An entity at rest is not sampled, so after a long gap it has only lately left the older pose. */
static Pose pose_between(const Pose *older, const Pose *newer, double tick)
{
    Tick gap = newer->tick - older->tick;
    double start = gap > LONGEST_MOVE_TICKS ? newer->tick - LONGEST_MOVE_TICKS : older->tick;
    if (tick <= start || vec3_distance(older->position, newer->position) > TELEPORT_M)
        return *older;
    float fraction = (float)((tick - start) / (newer->tick - start));
    float yaw = older->yaw + turn_between(older->yaw, newer->yaw) * fraction;
    return (Pose){
        .tick = (Tick)tick,
        .position = vec3_lerp(older->position, newer->position, fraction),
        .yaw = turn_between(0, yaw),
        .rotation = quat_blend(older->rotation, newer->rotation, fraction),
    };
}

Pose pose_at(const PoseHistory *history, double tick)
{
    if (tick >= history->poses[0].tick)
        return history->poses[0];
    for (uint32_t i = 1; i < history->count; i++) {
        if (tick >= history->poses[i].tick)
            return pose_between(&history->poses[i], &history->poses[i - 1], tick);
    }
    return history->poses[history->count - 1];
}

Vec3 pose_velocity(const PoseHistory *history, Tick newest)
{
    if (history->count < 2)
        return (Vec3){0};
    const Pose *last = &history->poses[0];
    const Pose *before = &history->poses[1];
    Tick gap = last->tick - before->tick;
    Vec3 move = vec3_subtract(last->position, before->position);
    if (gap > LONGEST_MOVE_TICKS || newest - last->tick >= gap || vec3_length(move) > TELEPORT_M)
        return (Vec3){0};
    return vec3_scale(move, (float)TICKS_PER_SECOND / (float)gap);
}

Pose pose_to_draw(const PoseHistory *history, double tick, Tick newest)
{
    Pose pose = pose_at(history, tick);
    const Pose *last = &history->poses[0];
    if (tick <= last->tick || history->count < 2)
        return pose;
    double ahead = fmin(tick - last->tick, last->tick - history->poses[1].tick + LOST_TICKS);
    pose.position =
        vec3_advance(last->position, pose_velocity(history, newest), (float)(ahead * TICK_SECONDS));
    return pose;
}
