#include "cli/bots/world/mind.h"

#include "cli/bots/world/activities.h"
#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { ORDER_SIZE = 512, PERCENT = 100 };

static const double ACTIVITY_LIMIT_S = 45;
static const double PAUSE_S = 0.2;

#define ACTIVITY(name)          \
    {                           \
#name, &name##_activity \
    }

static const struct {
    const char *name;
    const Activity *activity;
} activities[] = {
    ACTIVITY(roam),    ACTIVITY(harvest),  ACTIVITY(collect), ACTIVITY(fight),   ACTIVITY(capture),
    ACTIVITY(summon),  ACTIVITY(herd),     ACTIVITY(craft),   ACTIVITY(store),   ACTIVITY(drop),
    ACTIVITY(discard), ACTIVITY(tidy),     ACTIVITY(gear),    ACTIVITY(quest),   ACTIVITY(dex),
    ACTIVITY(throw),   ACTIVITY(smash),    ACTIVITY(stone),   ACTIVITY(dungeon), ACTIVITY(forage),
    ACTIVITY(look),    ACTIVITY(gift),     ACTIVITY(shop),    ACTIVITY(fire),    ACTIVITY(chat),
    ACTIVITY(group),   ACTIVITY(collapse), ACTIVITY(build),   ACTIVITY(evolve),  ACTIVITY(breed),
    ACTIVITY(trade),   ACTIVITY(boss),
};

_Static_assert(COUNT_OF(activities) <= 64, "each activity has a bit");

static bool is_excluded(const Mind *mind, size_t index)
{
    return mind->excluded >> index & 1;
}

bool mind_read_activities(const char *names, ActivitySet *excluded, Failure *failure)
{
    *excluded = ~(ActivitySet)0;
    for (const char *name = names;; name += strcspn(name, ",") + 1) {
        size_t length = strcspn(name, ",");
        size_t index = 0;
        while (index < COUNT_OF(activities) && (strlen(activities[index].name) != length ||
                                                strncmp(activities[index].name, name, length) != 0))
            index++;
        if (index == COUNT_OF(activities))
            return FAIL(failure, "there is no activity \"%.*s\"", (int)length, name);
        *excluded &= ~((ActivitySet)1 << index);
        if (!name[length])
            return true;
    }
}

bool mind_is_allowed(const Mind *mind, const Activity *activity)
{
    for (size_t i = 0; i < COUNT_OF(activities); i++) {
        if (activities[i].activity == activity)
            return !is_excluded(mind, i);
    }
    return true;
}

bool mind_chances(Mind *mind, int percent)
{
    return rng_integer(mind->rng, 1, PERCENT) <= percent;
}

size_t mind_pick(Mind *mind, size_t count)
{
    return (size_t)rng_integer(mind->rng, 0, (int)count - 1);
}

bool mind_order(Mind *mind, const char *deed, const char *verb, const char *fields, ...)
{
    char rest[ORDER_SIZE];
    va_list values;
    va_start(values, fields);
    vsnprintf(rest, sizeof rest, fields, values);
    va_end(values);
    char order[2 * ORDER_SIZE];
    snprintf(order, sizeof order, "{\"do\": \"%s\"%s%s}", verb, rest[0] ? ", " : "", rest);
    actor_begin(mind->actor, bytes_of_text(order));
    mind->deed = deed;
    mind->awaits_bench = false;
    return mind_stake(mind, NULL);
}

bool mind_command(Mind *mind, const char *verb)
{
    return mind_order(mind, verb, verb, "%s", "");
}

bool mind_approach(Mind *mind)
{
    return mind_order(mind, "walk", "walk", "\"target\": \"%u\"", mind->target);
}

bool mind_interact(Mind *mind, const char *deed)
{
    return mind_order(mind, deed, "interact", "\"target\": \"%u\"", mind->target);
}

bool mind_stake(Mind *mind, json_t *stakes)
{
    json_decref(mind->stakes);
    mind->stakes = stakes;
    return true;
}

bool mind_stake_item(Mind *mind, const char *item, int64_t count)
{
    return mind_stake(mind, json_pack("{s:{s:I}}", "change", item, (json_int_t)count));
}

static void end_activity(Mind *mind)
{
    mind->activity = NULL;
    mind->deadline = mind->actor->clock + PAUSE_S;
}

static const Activity *draw_activity(Mind *mind)
{
    if (journey_is_in_dungeon(mind))
        return &delve_activity;
    if (trade_is_open(mind))
        return &bargain_activity;
    if (mind->is_thorough) {
        while (is_excluded(mind, mind->turn % COUNT_OF(activities)))
            mind->turn++;
        return activities[mind->turn++ % COUNT_OF(activities)].activity;
    }
    const Activity *drawn = NULL;
    int total = 0;
    for (size_t i = 0; i < COUNT_OF(activities); i++) {
        if (is_excluded(mind, i))
            continue;
        const Activity *activity = activities[i].activity;
        total += activity->weight;
        if (rng_integer(mind->rng, 1, total) <= activity->weight)
            drawn = activity;
    }
    return drawn;
}

/* An activity that was cut short may leave the bot dead, hurt, or with its hands full. */
static bool recovers(Mind *mind)
{
    paddock_entity self = actor_self(mind->actor);
    if (self.dead)
        return mind_command(mind, "respawn");
    return self.carried ? mind_command(mind, "put_down") : cares_for_itself(mind);
}

static void begin_activity(Mind *mind)
{
    mind->deadline = mind->actor->clock + ACTIVITY_LIMIT_S;
    mind->next_step = 0;
    if (mind->response && !actor_self(mind->actor).dead) {
        mind->activity = mind->response;
        mind->target = mind->responds_to;
    } else {
        mind->activity = recovers(mind) || acts_on_group_news(mind) ? NULL : draw_activity(mind);
    }
    mind->response = NULL;
}

void mind_continue(Mind *mind)
{
    if (mind->response || (!mind->activity && mind->actor->clock >= mind->deadline))
        begin_activity(mind);
    while (mind->activity && !actor_is_busy(mind->actor)) {
        Step *step = mind->next_step < STEP_LIMIT ? mind->activity->steps[mind->next_step++] : NULL;
        if (!step || !step(mind))
            end_activity(mind);
    }
}

static void note_damage(Mind *mind, paddock_record damage)
{
    if (mind->response || paddock_record_integer(damage, "target") != mind->actor->character.entity)
        return;
    mind->responds_to = (uint32_t)paddock_record_integer(damage, "attacker");
    mind->response = hunting_response(mind, mind->responds_to);
}

static void note_invitation(Mind *mind, paddock_record invitation)
{
    if (mind->response)
        return;
    mind->responds_to = (uint32_t)paddock_record_integer(invitation, "entity");
    mind->response = trade_response(mind);
}

void mind_note_event(Mind *mind, const paddock_event *event)
{
    if (event->kind == PADDOCK_EVENT_JOINED) {
        lore_learn(mind->lore, mind->actor->client);
        text_copy(mind->zone, sizeof mind->zone, paddock_record_text(event->data, "zone"));
        end_activity(mind);
        mind->deadline = mind->actor->clock;
        mind->response = NULL;
        mind->group = (BotGroup){0};
    } else if (text_equal(event->name, "damage")) {
        note_damage(mind, event->data);
    } else if (text_equal(event->name, "script")) {
        shop_note_event(mind, event->data);
    } else if (text_equal(event->name, "group")) {
        group_note_event(mind, event->data);
    } else if (text_equal(event->name, "trade")) {
        trade_note_event(mind, event->data);
    } else if (text_equal(event->name, "trade_invitation")) {
        note_invitation(mind, event->data);
    } else if (mind->awaits_bench && text_equal(event->name, "bench")) {
        craft_note_bench(mind, event->data);
    }
}

void mind_note_report(Mind *mind, const json_t *report)
{
    if (!mind->activity || !json_is_true(json_object_get(report, "ok")))
        end_activity(mind);
}

bool mind_is_out_of_patience(const Mind *mind)
{
    return actor_is_busy(mind->actor) && (mind->response || mind->actor->clock >= mind->deadline);
}

void mind_free(Mind *mind)
{
    json_decref(mind->stakes);
    json_decref(mind->stock);
}
