#include "sim-node/zone/players/walking.h"

#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/character.h"
#include "sim-node/zone/players/roster.h"

/* How many ticks of one flight may wait for a late input. After that the avatar falls regardless.
 */
enum { HANG_TICK_LIMIT = 10 };

static MotionLimits limits_of(const Player *player)
{
    const StatsView *stats = character_stats(player);
    return (MotionLimits){
        .run_speed = (float)stats->run_speed,
        .jump_speed = (float)stats->jump_speed,
        .rooted = !action_permits(&player->actor, MAY_MOVE),
    };
}

OwnState walking_own_state(const Player *player)
{
    return (OwnState){player->walking.input.sequence, player->actor.motion, limits_of(player)};
}

static void steer(const Zone *zone, Player *player)
{
    Actor *actor = &player->actor;
    Walking *walking = &player->walking;
    if (walking->has_input) {
        MotionLimits limits = limits_of(player);
        motion_step(zone->collision, &actor->body, &limits, &walking->input, &actor->motion);
    } else if (actor->motion.mode == MOTION_AIRBORNE && ++walking->ticks_hung > HANG_TICK_LIMIT) {
        motion_step_velocity(zone->collision, &actor->body, (Vec3){0}, &actor->motion);
    }
}

static void walk(Zone *zone, Player *player)
{
    if (!actor_move_forced(zone, &player->actor))
        steer(zone, player);
    actor_finish_move(zone, &player->actor);
    player->walking.has_input = false;
    if (player->actor.motion.mode == MOTION_GROUNDED)
        player->walking.ticks_hung = 0;
}

static void tick(Zone *zone)
{
    roster_each(zone, walk);
}

static void on_input(UNUSED Zone *zone, const ZoneEvent *event)
{
    Walking *walking = &player_of(event->entity)->walking;
    if (walking->has_input || event->input->sequence <= walking->input.sequence)
        return;
    walking->input = *event->input;
    walking->has_input = true;
}

static void on_presence_ended(UNUSED Zone *zone, const ZoneEvent *event)
{
    Walking *walking = &player_of(event->entity)->walking;
    *walking = (Walking){.ticks_hung = walking->ticks_hung};
}

const System walking_system = {
    .tick = tick,
    .on = {[ZONE_PLAYER_INPUT] = on_input, [ZONE_PRESENCE_ENDED] = on_presence_ended},
};
