/* CHAT-1, CHAT-3: the command `say`. A player's messages go one at a time, so that they keep their
 * order across channels. `near` stays in the zone, and the social service stores the rest. */
#include "core/unicode/unicode.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/carryover.h"
#include "sim-node/zone/social/social.h"

#include <stdlib.h>

DECLARE_SYSTEM(chat);

enum {
    WAIT_TICKS = 3 * TICKS_PER_SECOND, /* for the social service */
    HELD_LIMIT = 1024,
};

/* A message from its command until it is settled. */
typedef struct {
    CommandTicket ticket;
    Say say; /* owns its text */
    Tick said_at;
    uint64_t serial; /* once it has gone to the service */
    bool is_settled;
} Utterance;

/* What was said near one whose blocks are not known yet. */
typedef struct {
    Handle hearer;
    const AccountMessage *heard;
    Tick said_at;
} HeldMessage;

typedef struct {
    ARRAY(Utterance) queue;
    uint64_t last_serial;
    ARRAY(HeldMessage) held;
    Arena held_arena;
    size_t held_since_reset;
} Chat;

typedef struct {
    Tick spent_until; /* each message moves it on by an interval */
    Tick stalled_at;  /* an earlier message of theirs was still waiting in this tick */
} Speaker;

static Chat *chat_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, chat);
}

static Speaker *speaker_of(const Entity *player)
{
    return COMPONENT(player, chat);
}

bool chat_text_is_valid(Bytes text)
{
    return text.size > 0 && text_is_valid(text) && text_character_count(text) <= CHAT_TEXT_LIMIT &&
           unicode_is_one_line(text);
}

Refusal say_command(Zone *zone, const ZoneCommand *command)
{
    Say say = *(const Say *)command->body;
    Speaker *speaker = speaker_of(&command->player->actor.entity);
    Tick interval = ticks_from_seconds(zone->rules->world.chat_interval_s);
    Tick spent = carryover_ticks_until(zone, speaker->spent_until);
    if ((say.channel == CHAT_DIRECT) != (say.to != 0))
        return say.to ? REFUSE_UNKNOWN_FIELD : REFUSE_MISSING_FIELD;
    if (!chat_text_is_valid(bytes_of_text(say.text)))
        return REFUSE_BAD_MESSAGE;
    if (spent > (Tick)(zone->rules->world.chat_burst - 1) * interval)
        return REFUSE_CHAT_TOO_FAST;
    speaker->spent_until = zone->tick + spent + interval;
    say.text = memory_copy_text(say.text);
    *ARRAY_PUSH(&chat_of(zone)->queue) = (Utterance){command->ticket, say, .said_at = zone->tick};
    return ACCEPTED;
}

static void settle(Zone *zone, Utterance *utterance, const char *code)
{
    utterance->is_settled = true;
    ticket_settle_with(zone, utterance->ticket, (Done){.code = code});
    Saying saying = {utterance->ticket.player_id, .say = utterance->say};
    if (text_is_empty(code))
        zone_publish(zone, (ZoneEvent){ZONE_CHAT_SENT, .saying = &saying});
}

/* `heard` lasts through the step. */
static void tell(Zone *zone, const Player *hearer, const AccountMessage *heard)
{
    ZoneOutput output = {ZONE_OUTPUT_EVENT, hearer->id, .event = EVENT_CHAT,
                         .body = &heard->message};
    if (!standing_has_blocked(hearer, heard->account_id))
        output_add(zone, output, NULL);
}

static void hold(Zone *zone, const Entity *hearer, const AccountMessage *heard)
{
    Chat *chat = chat_of(zone);
    if (chat->held_since_reset >= HELD_LIMIT)
        return;
    chat->held_since_reset++;
    *ARRAY_PUSH(&chat->held) = (HeldMessage){
        hearer->handle, record_clone(&AccountMessage_type, heard, &chat->held_arena), zone->tick};
}

static void release_held(Zone *zone)
{
    Chat *chat = chat_of(zone);
    size_t kept = 0;
    for (size_t index = 0; index < chat->held.count; index++) {
        HeldMessage held = chat->held.items[index];
        const Player *hearer = player_of(entity_get(zone, held.hearer));
        if (hearer && standing_is_known(hearer))
            tell(zone, hearer, record_clone(&AccountMessage_type, held.heard, &zone->scratch));
        else if (hearer && zone->tick - held.said_at < WAIT_TICKS)
            chat->held.items[kept++] = held;
    }
    chat->held.count = kept;
    if (kept == 0 && chat->held_since_reset > 0) {
        arena_reset(&chat->held_arena);
        chat->held_since_reset = 0;
    }
}

static void say_near(Zone *zone, const Player *player, const char *text)
{
    const Entity *speaker = &player->actor.entity;
    AccountMessage said = {
        {CHAT_NEAR, player->id, player->shown.name, text, .at_ms = zone->unix_ms},
        player->account_id};
    const AccountMessage *heard = record_clone(&AccountMessage_type, &said, &zone->scratch);
    float near_m = zone->rules->world.chat_near_m;
    EntityList near = grid_near(zone, KIND_BIT(ENTITY_PLAYER), speaker->state.position, near_m);
    for (size_t index = 0; index < near.count; index++) {
        Entity *hearer = near.items[index];
        if (entity_distance(speaker, hearer) > near_m)
            continue;
        if (standing_is_known(player_of(hearer)))
            tell(zone, player_of(hearer), heard);
        else
            hold(zone, hearer, heard);
    }
}

static void on_posted(Zone *zone, const CallReply *reply)
{
    Chat *chat = chat_of(zone);
    bool is_away = reply->refusal == REFUSE_UNAVAILABLE || reply->refusal == REFUSE_OVERLOADED;
    for (size_t index = 0; index < chat->queue.count; index++) {
        if (chat->queue.items[index].serial == reply->context.number)
            settle(zone, &chat->queue.items[index],
                   refusal_code(is_away ? REFUSE_CHAT_UNAVAILABLE : reply->refusal));
    }
}

static void post(Zone *zone, const Player *player, Utterance *utterance)
{
    utterance->serial = ++chat_of(zone)->last_serial;
    Post body = {utterance->say, player->shown.name, player->account_id, player->presence,
                 (int64_t)utterance->serial};
    ZoneCall call = {&social_post_method, player->id, &body, .on_reply = on_posted,
                     .context.number = utterance->serial};
    if (call_send(zone, call) != ACCEPTED)
        settle(zone, utterance, refusal_code(REFUSE_OVERLOADED));
}

/* Scripts may refuse it with a code, or change its text. */
static const char *ask_scripts(Zone *zone, Player *player, Utterance *utterance)
{
    Saying saying = {player->id, .say = utterance->say};
    zone_publish(zone, (ZoneEvent){ZONE_CHAT_PENDING, &player->actor.entity, .saying = &saying});
    if (saying.say.text != utterance->say.text) {
        free((void *)utterance->say.text);
        utterance->say.text = memory_copy_text(saying.say.text);
    }
    return saying.refusal;
}

static void dispatch(Zone *zone, Player *player, Utterance *utterance)
{
    const char *code = standing_is_muted(zone, player) ? refusal_code(REFUSE_MUTED)
                                                       : ask_scripts(zone, player, utterance);
    if (!code && utterance->say.channel != CHAT_NEAR) {
        post(zone, player, utterance);
        return;
    }
    if (!code)
        say_near(zone, player, utterance->say.text);
    settle(zone, utterance, code ? code : "");
}

/* What has not left as its presence ends is dropped, and the client calls it interrupted. */
static void advance(Zone *zone, Utterance *utterance)
{
    Player *player = player_find(zone, utterance->ticket.player_id);
    if (!player || player->presence != utterance->ticket.presence) {
        utterance->is_settled = !utterance->serial;
        return;
    }
    Speaker *speaker = speaker_of(&player->actor.entity);
    bool may_go = speaker->stalled_at != zone->tick && standing_is_known(player);
    bool is_late = zone->tick - utterance->said_at >= WAIT_TICKS;
    if (!utterance->serial && may_go && (!is_late || utterance->say.channel == CHAT_NEAR))
        dispatch(zone, player, utterance);
    else if (!utterance->serial && is_late && speaker->stalled_at != zone->tick)
        settle(zone, utterance, refusal_code(REFUSE_CHAT_UNAVAILABLE));
    if (!utterance->is_settled)
        speaker->stalled_at = zone->tick;
}

static void tick(Zone *zone)
{
    Chat *chat = chat_of(zone);
    release_held(zone);
    size_t kept = 0;
    for (size_t index = 0; index < chat->queue.count; index++) {
        Utterance *utterance = &chat->queue.items[index];
        if (!utterance->is_settled)
            advance(zone, utterance);
        if (utterance->is_settled)
            free((void *)utterance->say.text);
        else
            chat->queue.items[kept++] = *utterance;
    }
    chat->queue.count = kept;
}

/* The rate follows a player to their next zone, and their next visit. */
static void on_player_saving(Zone *zone, const ZoneEvent *event)
{
    event->carryover->saved->chat_spent =
        carryover_ticks_until(zone, speaker_of(event->entity)->spent_until);
}

static void on_player_restoring(UNUSED Zone *zone, const ZoneEvent *event)
{
    speaker_of(event->entity)->spent_until =
        carryover_end_of(event->carryover->at, event->carryover->saved->chat_spent);
}

static void stop(Zone *zone)
{
    Chat *chat = chat_of(zone);
    for (size_t index = 0; index < chat->queue.count; index++)
        free((void *)chat->queue.items[index].say.text);
    free(chat->queue.items);
    free(chat->held.items);
    arena_free(&chat->held_arena);
}

const System chat_system = {
    .state_size = sizeof(Chat),
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(Speaker)},
    .tick = {[PHASE_COMMANDS] = tick},
    .stop = stop,
    .on = {[ZONE_PLAYER_SAVING] = on_player_saving, [ZONE_PLAYER_RESTORING] = on_player_restoring},
};
