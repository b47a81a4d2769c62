/* Attacks and throws: each once, and each kept up until it has had its effect. */

#include "cli/play/targets.h"
#include "cli/play/verbs.h"
#include "core/text.h"

#include <stdio.h>

static const double RECOVERY_WAIT_S = 2; /* for a stun or a cooldown to pass */
static const double PURSUIT_LIMIT_S = 120;
static const float REACH_SHARE = 0.6F; /* of a skill's reach, to close to */
static const float DROP_RADIUS_M = 3;
static const double SEARCH_INTERVAL_S = 0.6; /* less than an attack lasts */
static const double STILL_S = 0.25;
static const double STROLL_WAIT_S = 3; /* for a moving target to stop, before a throw */
static const float STILL_M = 0.02F;

/* Far enough that a creature stands to fight, and near enough for a sphere. */
static const float THROW_FROM_M = 7;
static const float THROW_SLACK_M = 1.2F;
static const float BYSTANDER_M = 2;
static const float RIVAL_M = 15;

/* An attack may roll this much higher than those before it. */
static const double DAMAGE_MARGIN = 1.15;

static bool code_is(const paddock_event *done, Refusal refusal)
{
    return text_equal(done->code, refusal_code(refusal));
}

static bool is_passing_refusal(const paddock_event *done)
{
    return code_is(done, REFUSE_WRONG_STATE) || code_is(done, REFUSE_NOT_READY);
}

static bool is_worth_repeating(const paddock_event *done)
{
    return is_passing_refusal(done) || code_is(done, REFUSE_INTERRUPTED) ||
           code_is(done, REFUSE_NOT_ENOUGH_STAMINA);
}

static bool may_still_recover(const Actor *actor, const paddock_event *done)
{
    return is_passing_refusal(done) && actor->clock - actor->task.since < RECOVERY_WAIT_S;
}

static paddock_skill active_skill(const Actor *actor)
{
    paddock_skill skill = {.size = sizeof skill};
    paddock_get_active_skill(actor->client, &skill);
    return skill;
}

/* STA-1: each spend delays the refill, so one long rest beats many short ones. */
static bool rests_for_stamina(Actor *actor, int attacks_wanted)
{
    paddock_record stats = paddock_record_nested(paddock_view(actor->client, "progress"), "stats");
    double cost = active_skill(actor).stamina_cost;
    double wanted = cost * (actor->task.resting ? attacks_wanted : 1);
    double full = floor(paddock_record_real(stats, "stamina"));
    actor->task.resting = actor_self(actor).stamina < fmin(wanted, full);
    if (actor->task.resting)
        actor->task.since = actor->clock;
    return actor->task.resting;
}

static void strike(Actor *actor)
{
    paddock_aim_at(actor->client, actor->task.target, &actor->input.aim);
    actor->task.request = paddock_attack(actor->client, actor->input.aim);
}

static bool finish_if_dead(Actor *actor)
{
    bool dead = actor_self(actor).dead;
    if (dead)
        actor_finish(actor, CODE_DEAD, "The character must respawn first.");
    return dead;
}

void step_attack(Actor *actor)
{
    Task *task = &actor->task;
    int times = task->order.fields.times;
    bool repeats = order_has(&task->order, "times");
    paddock_entity target;
    if (repeats) {
        actor_report(actor, "times", json_integer(task->count));
        if (task->count == times || target_is_gone(actor))
            actor_finish(actor, NULL, NULL);
        if (task->finished || finish_if_dead(actor))
            return;
    }
    if (target_find(actor, &target) && !(repeats && rests_for_stamina(actor, times - task->count)))
        strike(actor);
}

void step_use_skill(Actor *actor)
{
    Task *task = &actor->task;
    paddock_entity target;
    if (order_has(&task->order, "target")) {
        if (!target_find(actor, &target))
            return;
        paddock_aim_at(actor->client, target.id, &actor->input.aim);
    }
    task->request = paddock_use_skill(actor->client, task->order.fields.name, actor->input.aim);
}

void settle_attack(Actor *actor, const paddock_event *done)
{
    Task *task = &actor->task;
    bool repeats = order_has(&task->order, "times");
    bool was_cut_short = code_is(done, REFUSE_INTERRUPTED) && repeats;
    if (was_cut_short || (repeats && text_is_empty(done->code))) {
        task->count++;
        task->since = actor->clock;
    } else if (!may_still_recover(actor, done)) {
        actor_finish(actor, done->code, done->detail);
    }
}

bool fight_may_go_on(Actor *actor)
{
    if (!finish_if_dead(actor) && actor->clock - actor->task.began > PURSUIT_LIMIT_S)
        actor_finish(actor, CODE_GAVE_UP, "It was taking too long.");
    return !actor->task.finished;
}

/* Takes up another target of the same name when one is lost. False while there is none. */
static bool pursue(Actor *actor, paddock_entity *target)
{
    if (!fight_may_go_on(actor))
        return false;
    if (target_is_gone(actor))
        target_pass_over(actor);
    return target_find(actor, target);
}

void fight_close_and_strike(Actor *actor, const paddock_entity *target)
{
    enum { ATTACKS_AFTER_A_REST = 6 };
    float within = target->radius + active_skill(actor).reach * REACH_SHARE;
    /* Half a blow on a strolling creature upsets the count, and the last blow then kills it. */
    bool is_strolling =
        actor->task.order.fields.hp > 0 && target->hp == target->max_hp &&
        vec3_distance(vec3_of(target->latest_position), vec3_of(target->position)) > STILL_M;
    if (actor_approach(actor, vec3_of(target->latest_position), within) && !is_strolling &&
        !rests_for_stamina(actor, ATTACKS_AFTER_A_REST))
        strike(actor);
}

void step_hunt(Actor *actor)
{
    Task *task = &actor->task;
    float hp_wanted = task->order.fields.hp;
    if (hp_wanted == 0 && task->count > 0 && target_is_gone(actor)) {
        actor_finish(actor, NULL, NULL);
        return;
    }
    paddock_entity target;
    if (!pursue(actor, &target))
        return;
    if (target.hp <= hp_wanted * target.max_hp) {
        actor_report(actor, "target", json_sprintf("%u", target.id));
        actor_report(actor, "hp", json_real(target.hp));
        actor_finish(actor, NULL, NULL);
        return;
    }
    fight_close_and_strike(actor, &target);
}

/* A search is a pass over all that is in view, so it is made only now and then, and not on the way
 * to a node. */
static bool find_drop(Actor *actor, const char *item, paddock_entity *drop)
{
    Task *task = &actor->task;
    drop->size = sizeof *drop;
    if (paddock_find_entity(actor->client, task->drop, drop))
        return true;
    Vec3 feet = actor_position(actor);
    paddock_entity node = {.size = sizeof node};
    bool is_on_the_way =
        paddock_find_entity(actor->client, task->target, &node) &&
        vec3_horizontal_distance(feet, vec3_of(node.position)) > DROP_RADIUS_M + node.radius;
    if (is_on_the_way || (!task->drop && actor->clock < task->next_search))
        return false;
    task->next_search = actor->clock + SEARCH_INTERVAL_S;
    bool found =
        target_nearest(actor, item, feet, DROP_RADIUS_M, drop) && text_equal(drop->kind, "item");
    task->drop = found ? drop->id : 0;
    return found;
}

void step_harvest(Actor *actor)
{
    const OrderFields *wanted = &actor->task.order.fields;
    if (actor_count_in_bag(actor, wanted->item) >= wanted->count) {
        actor_finish(actor, NULL, NULL);
        return;
    }
    paddock_entity drop;
    paddock_entity node;
    if (find_drop(actor, wanted->item, &drop)) {
        actor->task.since = actor->clock;
        if (fight_may_go_on(actor))
            actor_approach(actor, vec3_of(drop.latest_position), 0);
    } else if (pursue(actor, &node)) {
        fight_close_and_strike(actor, &node);
    }
}

void settle_strike(Actor *actor, const paddock_event *done)
{
    if (text_is_empty(done->code) || is_worth_repeating(done))
        actor->task.count++;
    else
        actor_finish(actor, done->code, done->detail);
}

/* A throw at something out of range still flies, and is still spent (CAP-1). */
void keep_aiming_throw(Actor *actor)
{
    if (target_is_gone(actor))
        return;
    paddock_aim_sphere(actor->client, actor->task.target, &actor->input.aim);
    actor->input.buttons = PADDOCK_BUTTON_AIM_THROW;
}

void step_throw_sphere(Actor *actor)
{
    Task *task = &actor->task;
    paddock_entity target;
    actor_report(actor, "caught", json_false());
    if (!target_find(actor, &target))
        return;
    bool is_moving =
        vec3_distance(vec3_of(target.latest_position), vec3_of(target.position)) > STILL_M;
    if (is_moving && actor->clock - task->began < STROLL_WAIT_S) {
        task->since = actor->clock;
        return;
    }
    actor->held_buttons &= ~(uint32_t)PADDOCK_BUTTON_AIM_THROW;
    paddock_aim_sphere(actor->client, target.id, &actor->input.aim);
    task->request = paddock_throw_sphere(actor->client, actor->input.aim);
}

void settle_when_free(Actor *actor, const paddock_event *done)
{
    if (!may_still_recover(actor, done))
        actor_finish(actor, done->code, done->detail);
}

void settle_when_able(Actor *actor, const paddock_event *done)
{
    actor->task.released = false;
    if (!code_is(done, REFUSE_WRONG_STATE) || actor->clock - actor->task.began >= RECOVERY_WAIT_S)
        actor_finish(actor, done->code, done->detail);
}

void settle_throw_sphere(Actor *actor, const paddock_event *done)
{
    actor_report(actor, "caught", json_boolean(paddock_record_bool(done->data, "caught")));
    settle_when_free(actor, done);
}

/* CAP-1: a sphere takes the first creature that it touches. */
static bool has_bystander(const Actor *actor, const paddock_entity *target)
{
    Vec3 feet = actor_position(actor);
    Vec3 line = vec3_horizontal(vec3_subtract(vec3_of(target->position), feet));
    Vec3 heading = vec3_normalise(line);
    paddock_entity other = {.size = sizeof other};
    for (size_t cursor = 0; paddock_next_entity(actor->client, &cursor, &other);) {
        Vec3 place = vec3_of(other.latest_position);
        float along = vec3_dot(vec3_subtract(place, feet), heading);
        float aside = vec3_horizontal_distance(place, vec3_advance(feet, heading, along));
        if (along > 0 && along < vec3_length(line) && aside < BYSTANDER_M &&
            other.id != target->id && !other.hidden &&
            paddock_capture_chance(actor->client, other.id) > 0)
            return true;
    }
    return false;
}

/* Whether a sphere would get as far as the target before it met anything else. */
static bool has_clear_throw(const Actor *actor, const paddock_entity *target, paddock_aim *aim)
{
    enum { ARC_LIMIT = 64 };
    paddock_vec3 arc[ARC_LIMIT];
    if (!paddock_aim_sphere(actor->client, target->id, aim) || has_bystander(actor, target))
        return false;
    size_t count = paddock_sphere_arc(actor->client, *aim, arc, ARC_LIMIT);
    Vec3 feet = actor_position(actor);
    return count > 0 && vec3_horizontal_distance(feet, vec3_of(arc[count - 1])) >=
                            vec3_horizontal_distance(feet, vec3_of(target->position));
}

/* For longer than a round trip: on the server, a creature may already be running from where the
 * character was a moment ago (AI-2). */
static bool has_stood_still(const Actor *actor)
{
    paddock_statistics statistics = {.size = sizeof statistics};
    paddock_get_statistics(actor->client, &statistics);
    return actor->clock - actor->task.since > statistics.input_delay_s + STILL_S;
}

static bool has_player_within(const Actor *actor, Vec3 place, float radius)
{
    paddock_entity other = {.size = sizeof other};
    for (size_t cursor = 0; paddock_next_entity(actor->client, &cursor, &other);) {
        if (text_equal(other.kind, "player") && other.id != actor->character.entity &&
            !other.dead && vec3_distance(vec3_of(other.latest_position), place) < radius)
            return true;
    }
    return false;
}

/* A creature stands still for a throw only while it fights the thrower alone (AI-2). Of two players
 * who make for the same one, the nearer gets it. */
static bool is_poor_choice(const Actor *actor, const paddock_entity *target, bool is_new)
{
    const Task *task = &actor->task;
    Vec3 place = vec3_of(target->latest_position);
    float distance = vec3_distance(actor_position(actor), place);
    return task->contested == target->id || (is_new && target->hp < target->max_hp) ||
           (task->struck != target->id &&
            has_player_within(actor, place, fminf(distance, RIVAL_M)));
}

/* Talents and traits are not all known to a client, so it goes by what its attacks have done. */
static bool could_be_killed(Task *task, const paddock_entity *target)
{
    task->most_hp_taken = fmax(task->most_hp_taken, task->hp_before_attack - target->hp);
    return target->hp <= task->most_hp_taken * DAMAGE_MARGIN;
}

static bool has_spare_sphere(const Actor *actor)
{
    char path[2 * KEY_LIMIT];
    snprintf(path, sizeof path, "skills/%s/fire_cost/item",
             paddock_content_text(actor->client, "rules/player/throw_skill"));
    return actor_count_in_bag(actor, paddock_content_text(actor->client, path)) > 1;
}

/* It throws at worse odds rather than risk a kill, but not its last sphere. */
static bool needs_weakening(Actor *actor, const paddock_entity *target)
{
    Task *task = &actor->task;
    return target->hp > task->order.fields.hp * target->max_hp &&
           !(could_be_killed(task, target) && has_spare_sphere(actor));
}

/* With `hp` it first weakens an unhurt target, and takes another if that is lost or the character
 * dies. It circles the target while something is in the way, and throws once that stands still. */
void step_capture(Actor *actor)
{
    Task *task = &actor->task;
    paddock_entity target;
    actor_report(actor, "caught", json_false());
    bool weakens = order_has(&task->order, "hp");
    if (weakens && actor_self(actor).dead) {
        target_pass_over(actor);
        task->request = paddock_respawn(actor->client);
        return;
    }
    if (weakens)
        target_reconsider(actor);
    uint32_t previous = task->target;
    if (!pursue(actor, &target))
        return;
    if (weakens && is_poor_choice(actor, &target, target.id != previous)) {
        target_pass_over(actor);
        return;
    }
    if (target.id != previous) {
        task->hp_before_attack = 0;
        task->most_hp_taken = 0;
    }
    if (weakens && needs_weakening(actor, &target)) {
        task->since = actor->clock;
        fight_close_and_strike(actor, &target);
        if (task->request)
            task->hp_before_attack = target.hp;
        return;
    }
    Vec3 quarry = vec3_of(target.latest_position);
    Vec3 away = vec3_horizontal(vec3_subtract(actor_position(actor), quarry));
    bool is_placed = fabsf(vec3_length(away) - THROW_FROM_M) <= THROW_SLACK_M;
    if (is_placed && has_clear_throw(actor, &target, &actor->input.aim)) {
        task->steering = (Steering){0};
        if (vec3_distance(quarry, vec3_of(target.position)) > STILL_M)
            task->since = actor->clock;
        if (has_stood_still(actor) && !actor->character.rooted)
            task->request = paddock_throw_sphere(actor->client, actor->input.aim);
        return;
    }
    task->since = actor->clock;
    float bearing = vec3_yaw(away) + (is_placed ? PI / 8 : 0);
    actor_approach(actor, vec3_advance(quarry, vec3_from_angles(bearing, 0), THROW_FROM_M), 0);
}

void settle_capture(Actor *actor, const paddock_event *done)
{
    bool caught = paddock_record_bool(done->data, "caught");
    actor_report(actor, "caught", json_boolean(caught));
    if (caught || !(text_is_empty(done->code) || is_worth_repeating(done)))
        actor_finish(actor, done->code, done->detail);
}
