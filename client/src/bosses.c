/* Bosses and their marks, as a game sees them (NET-2). */

#include "client/src/boundary.h"
#include "client/src/client.h"
#include "rules/boss.h"

/* From the moment that is drawn. 0 for one that has passed, or for no timer. */
static float seconds_until(const paddock_client *client, Tick tick)
{
    return (float)fmax((tick - presence_view_tick(client)) * TICK_SECONDS, 0);
}

static float seconds_since(const paddock_client *client, Tick tick)
{
    return tick ? (float)fmax((presence_view_tick(client) - tick) * TICK_SECONDS, 0) : 0;
}

bool paddock_get_boss(const paddock_client *client, uint32_t id, paddock_boss *boss)
{
    const EntityState *state = presence_find_state(client, id);
    if (!state || state->kind != ENTITY_CREATURE)
        return false;
    const Content *content = client->pack->content;
    const Species *species = content_species_by_id(content, state->type);
    if (!species || !species->boss)
        return false;
    const BossState *shown = &state->boss;
    const Pattern *pattern = content_pattern_by_id(content, shown->pattern);
    paddock_boss ours = {
        .stage = shown->stage < BOSS_STAGE_COUNT ? BossStage_names[shown->stage] : "",
        .action = shown->action < BOSS_ACTION_COUNT ? BossAction_names[shown->action] : "",
        .pattern = pattern ? pattern->key : "",
        .phase = shown->phase,
        .break_gauge = (float)shown->break_steps / BOSS_BREAK_STEPS,
        .stage_left_s = seconds_until(client, shown->stage_ends),
        .action_age_s = seconds_since(client, shown->action_start),
        .action_left_s = seconds_until(client, shown->action_ends),
    };
    SIZED_WRITE(boss, &ours);
    return true;
}

/* NULL unless it is a mark. */
static const Strike *strike_of(const paddock_client *client, const EntityState *state)
{
    if (!state || state->kind != ENTITY_MARK)
        return NULL;
    const Pattern *pattern = content_pattern_by_id(client->pack->content, state->type);
    return pattern && state->mode < pattern->strikes.count ? &pattern->strikes.items[state->mode]
                                                           : NULL;
}

bool paddock_get_mark(const paddock_client *client, uint32_t id, paddock_mark *mark)
{
    const EntityState *state = presence_find_state(client, id);
    const Strike *strike = strike_of(client, state);
    if (!strike)
        return false;
    paddock_mark ours = {
        .shape = StrikeShape_names[strike->shape],
        .caster = state->mark.caster,
        .reach = strike->size_m,
        .inner_radius = strike->inner_m,
        .half_angle = strike->half_angle,
        .half_width = strike->half_width_m,
        .age_s = seconds_since(client, state->action_start),
        .left_s = seconds_until(client, state->mark.strikes_at),
    };
    SIZED_WRITE(mark, &ours);
    return true;
}

bool paddock_mark_covers(const paddock_client *client, uint32_t id, paddock_vec3 feet)
{
    const EntityState *state = presence_find_state(client, id);
    const Strike *strike = strike_of(client, state);
    return strike &&
           strike_covers(strike, state->position, state->yaw, (Vec3){feet.x, feet.y, feet.z});
}
