#include "cli/bots/bot.h"

#include "cli/bots/world/senses.h"
#include "core/text.h"

#include <inttypes.h>
#include <stdio.h>

/* Spent in the world, waiting for one answer. */
static const double STALL_S = 120;

/* A prime, so that even a few thorough bots begin all over the list of activities. */
enum { FIRST_TURN_STRIDE = 13 };

const char *const scenario_names[] = {"world", "crowd", NULL};

static paddock_statistics statistics_of(const Bot *bot)
{
    paddock_statistics statistics = {.size = sizeof statistics};
    paddock_get_statistics(bot->actor.client, &statistics);
    return statistics;
}

void bot_start(Bot *bot, Troupe *troupe, int number, double now)
{
    char device_id[sizeof "paddock-bot-2147483647-2147483647" + GUEST_SECRET_LIMIT];
    snprintf(device_id, sizeof device_id, "paddock-bot-%d-%04d%s", troupe->seed, number,
             troupe->secret);
    paddock_client_options options = {.size = sizeof options, .device_id = device_id};
    if ((size_t)number < troupe->players.count)
        options.player_id = troupe->players.items[number];
    *bot = (Bot){
        .troupe = troupe,
        .actor.client =
            paddock_client_create(troupe->contexts[number % troupe->context_count], &options, NULL),
        .actor.spared_radius = SPAWN_RESERVE_RADIUS,
        .rng = rng_seeded(rng_mix((uint64_t)troupe->seed) ^ rng_mix(~(uint64_t)number)),
        .mind = {&bot->actor, &bot->rng, &troupe->lore, troupe->is_thorough,
                 (size_t)number * FIRST_TURN_STRIDE, troupe->excluded},
        .witness = {troupe->record, number},
        .baseline_at = now,
        .kills = -1,
    };
    ASSERT(bot->actor.client);
}

void bot_begin_measuring(Bot *bot, double now)
{
    bot->baseline = statistics_of(bot);
    bot->baseline_at = now;
}

bool bot_is_running(const Bot *bot)
{
    return bot->actor.client != NULL;
}

bool bot_is_playing(const Bot *bot)
{
    return bot_is_running(bot) && paddock_client_state(bot->actor.client) == PADDOCK_PLAYING;
}

static void note_joined(Bot *bot, const paddock_event *event)
{
    Tally *tally = &bot->troupe->tally;
    *(bot->witness.player_id ? &tally->rejoins : &tally->arrivals) += 1;
    bot->witness.player_id = (uint64_t)paddock_record_integer(event->data, "player_id");
    bot->timer = (InputTimer){0};
    if (bot->voice.client)
        return;
    bot->voice = (Voice){bot->actor.client, .player_id = bot->witness.player_id};
    chatter_add(&bot->troupe->chatter, &bot->voice);
}

static void note_disconnected(Bot *bot, const paddock_event *event)
{
    bot->troupe->tally.disconnections++;
    failure_set(&bot->troupe->tally.last_problem, "%s (%s)", event->detail, event->code);
}

static void witness_request(const Bot *bot, const char *code)
{
    if (bot->actor.task.request && bot->mind.stakes)
        witness_outcome(&bot->witness, bot->mind.deed, bot->mind.stakes, code);
}

static void note_done(Bot *bot, const paddock_event *event)
{
    if (event->request != bot->actor.task.request)
        return;
    int64_t made = paddock_record_integer(event->data, "id");
    if (made != 0 && json_object_get(bot->mind.stakes, "piece"))
        json_object_set_new(bot->mind.stakes, "piece_id", json_sprintf("%" PRId64, made));
    witness_request(bot, event->code);
}

static void note_damage(Bot *bot, const paddock_event *event)
{
    bot->troupe->tally.work.hits +=
        paddock_record_integer(event->data, "attacker") == bot->actor.character.entity;
}

static void note_dex(Bot *bot, const paddock_event *event)
{
    int64_t kills = 0;
    for (size_t i = 0; i < paddock_record_count(event->data, "entries"); i++)
        kills += paddock_record_integer(paddock_record_item(event->data, "entries", i), "kills");
    if (bot->kills >= 0)
        bot->troupe->tally.work.kills += (int)(kills - bot->kills);
    bot->kills = kills;
}

static void note_break(Bot *bot, const paddock_event *event)
{
    bot->troupe->tally.work.breaks +=
        (uint64_t)paddock_record_integer(event->data, "player_id") == bot->witness.player_id;
}

static void note_picked_up(Bot *bot, UNUSED const paddock_event *event)
{
    bot->troupe->tally.work.picked_up++;
}

static void note_captured(Bot *bot, UNUSED const paddock_event *event)
{
    bot->troupe->tally.work.captured++;
}

static void note_trade(Bot *bot, const paddock_event *event)
{
    bot->troupe->tally.work.trades +=
        text_equal(paddock_record_text(event->data, "state"), "completed");
}

static void note_event(Bot *bot, const paddock_event *event)
{
    static const struct {
        const char *name;
        void (*note)(Bot *bot, const paddock_event *event);
    } listeners[] = {
        {"damage", note_damage},       {"done", note_done},
        {"break", note_break},         {"dex", note_dex},
        {"picked_up", note_picked_up}, {"captured", note_captured},
        {"joined", note_joined},       {"disconnected", note_disconnected},
        {"trade", note_trade},
    };
    for (size_t i = 0; i < COUNT_OF(listeners); i++) {
        if (text_equal(listeners[i].name, event->name)) {
            listeners[i].note(bot, event);
            break;
        }
    }
    witness_event(&bot->witness, bot->actor.client, event);
    if (bot->troupe->scenario == SCENARIO_WORLD)
        mind_note_event(&bot->mind, event);
    actor_note_event(&bot->actor, event);
}

/* Takes the report, which may be NULL. */
static void conclude(Bot *bot, json_t *report)
{
    if (!report)
        return;
    tally_deed(&bot->troupe->tally, bot->mind.deed, row_text(report, "code"));
    mind_note_report(&bot->mind, report);
    json_decref(report);
}

/* An order is given up between two of its requests, so that each of those is seen to its end. */
static void give_up_if_due(Bot *bot)
{
    Actor *actor = &bot->actor;
    if (!actor->task.request) {
        bot->asked_at = actor->clock;
        if (bot->troupe->winding_down)
            json_decref(actor_abandon(actor, NULL));
        else if (mind_is_out_of_patience(&bot->mind))
            conclude(bot, actor_abandon(actor, CODE_GAVE_UP));
    } else if (actor->clock - bot->asked_at > STALL_S) {
        bot->troupe->tally.stalled++;
        witness_request(bot, CODE_STALLED);
        conclude(bot, actor_abandon(actor, CODE_STALLED));
    }
}

static void run_with_the_crowd(Bot *bot, double now)
{
    if (!wander_is_due(&bot->wander, now))
        return;
    if (text_equal(bot->actor.character.action, "dead"))
        mind_command(&bot->mind, "respawn");
    else
        wander_steer(&bot->wander, bot->actor.client, &bot->rng, now);
}

void bot_update(Bot *bot, double now)
{
    Actor *actor = &bot->actor;
    bool plays_world = bot->troupe->scenario == SCENARIO_WORLD;
    paddock_event event = {.size = sizeof event};
    while (paddock_next_event(actor->client, &event)) {
        note_event(bot, &event);
        if (bot->troupe->chatter.rate > 0)
            chatter_note_event(&bot->troupe->chatter, &bot->voice, &event, now);
    }
    if (plays_world)
        give_up_if_due(bot);
    conclude(bot, actor_update(actor, now));
    if (!actor->in_world)
        return;
    input_timer_update(&bot->timer, &actor->character, now, &bot->troupe->tally.latencies);
    if (actor_is_busy(actor) || bot->troupe->winding_down)
        return;
    if (plays_world)
        mind_continue(&bot->mind);
    else
        run_with_the_crowd(bot, now);
}

void bot_stop(Bot *bot, bool settled, double now)
{
    paddock_statistics statistics = statistics_of(bot);
    tally_traffic(&bot->troupe->tally, &bot->baseline, &statistics, now - bot->baseline_at);
    witness_request(bot, CODE_LEFT);
    witness_leaving(&bot->witness, settled && !bot->actor.task.request && bot_is_playing(bot));
    json_decref(actor_abandon(&bot->actor, NULL));
    mind_free(&bot->mind);
    chatter_remove(&bot->troupe->chatter, &bot->voice);
    paddock_client_destroy(bot->actor.client);
    bot->actor.client = NULL;
}
