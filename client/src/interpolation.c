#include "client/src/interpolation.h"

enum {
    VIEW_DELAY_TICKS = 3, /* so that two snapshots in a row may be lost */
    RESET_TICKS = 15,     /* the clock jumps when it is further out than this */
    LONGEST_MOVE_TICKS = 6,
    TELEPORT_M = 10,
};

static const double CLOCK_SMOOTHING = 0.05;

void view_clock_note_snapshot(ViewClock *clock, Tick tick, double now)
{
    double error = tick - now * TICKS_PER_SECOND - clock->offset_ticks;
    bool jumps = !clock->started || fabs(error) > RESET_TICKS;
    clock->offset_ticks += jumps ? error : error * CLOCK_SMOOTHING;
    clock->started = true;
}

double view_clock_tick(const ViewClock *clock, double now)
{
    if (!clock->started)
        return 0;
    return fmax(now * TICKS_PER_SECOND + clock->offset_ticks - VIEW_DELAY_TICKS, 0);
}

/* An entity at rest is not sampled, so after a long gap it has only lately left the older pose. */
static Pose pose_between(const Pose *older, const Pose *newer, double tick)
{
    double start = fmax(older->tick, (double)newer->tick - LONGEST_MOVE_TICKS);
    if (tick <= start || vec3_distance(older->position, newer->position) > TELEPORT_M)
        return *older;
    float fraction = (float)((tick - start) / (newer->tick - start));
    float yaw = older->yaw + angle_between(older->yaw, newer->yaw) * fraction;
    return (Pose){
        .tick = (Tick)tick,
        .position = vec3_lerp(older->position, newer->position, fraction),
        .yaw = angle_between(0, yaw),
    };
}

Pose pose_at(const SeenEntity *entity, double tick)
{
    const Pose *poses = entity->poses;
    if (tick >= poses[0].tick)
        return poses[0];
    for (uint32_t i = 1; i < entity->pose_count; i++) {
        if (tick >= poses[i].tick)
            return pose_between(&poses[i], &poses[i - 1], tick);
    }
    return poses[entity->pose_count - 1];
}
