#include "client/src/presence.h"

#include "client/src/boundary.h"
#include "client/src/client.h"
#include "core/reader.h"
#include "motion/input.h"
#include "motion/permission.h"
#include "motion/solid_set.h"
#include "rules/day.h"
#include "rules/world_settings.h"

#define SAME_BIT(NAME) ((int)PADDOCK_BUTTON_##NAME == (int)BUTTON_##NAME)
_Static_assert(SAME_BIT(JUMP) && SAME_BIT(SPRINT) && SAME_BIT(ROLL) && SAME_BIT(GLIDE) &&
                   SAME_BIT(LOCK_ON) && SAME_BIT(AIM_THROW),
               "buttons go on the wire as they are");

enum { BACKLOG_LIMIT = 32 * 1024 * 1024 };

static const float CORRECTION_M = 0.01F; /* a smaller difference is not counted */
static const float LARGE_CORRECTION_M = 0.05F;

void presence_end(paddock_client *client)
{
    known_pieces_free(&client->presence.pieces);
    client->pieces_version++;
    collision_destroy(client->presence.own_world);
    buffer_free(&client->presence.waiting_joined);
    buffer_free(&client->presence.backlog);
    solid_set_destroy(client->presence.solids);
    known_attributes_free(&client->presence.attributes);
    known_data_free(&client->presence.data);
    client->presence = (ClientPresence){0};
    commands_interrupt(client);
}

static void reconcile(paddock_client *client)
{
    const OwnState *own = client_link_own_state(client->session.link);
    if (!own || !client->presence.entity)
        return;
    float moved = prediction_reconcile(&client->presence.prediction, own, client->context->now);
    client->statistics.corrections += moved > CORRECTION_M;
    client->statistics.large_corrections += moved >= LARGE_CORRECTION_M;
}

static void time_the_loop(paddock_client *client)
{
    const Prediction *prediction = &client->presence.prediction;
    if (!prediction->started || prediction->confirmed.last_input == 0)
        return;
    double unconfirmed = (double)prediction->last_input - prediction->confirmed.last_input;
    double to_next_tick = (client->session.next_tick - client->context->now) * TICKS_PER_SECOND;
    double limit = client->pack->content->rules.damage.max_rewind_s * TICKS_PER_SECOND;
    view_clock_note_loop(&client->presence.view_clock, unconfirmed + 1 - to_next_tick, limit);
}

void presence_receive(paddock_client *client, Bytes payload)
{
    ClientLink *link = client->session.link;
    LinkNews news = client_link_receive(link, payload, client->context->now);
    if (news.new_presence)
        presence_end(client);
    if (!news.snapshot)
        return;
    client->statistics.snapshots++;
    view_clock_note_snapshot(&client->presence.view_clock, client_link_tick(link),
                             client->context->now);
    reconcile(client);
    time_the_loop(client);
}

static SolidSet *solids_of(paddock_client *client)
{
    if (!client->presence.solids)
        client->presence.solids = solid_set_create();
    return client->presence.solids;
}

static bool enter_map(paddock_client *client, const char *key)
{
    const GameMap *map = pack_map(client->pack, key);
    if (!map)
        return false;
    const GameRules *rules = &client->pack->content->rules;
    client->presence.map = map;
    collision_destroy(client->presence.own_world);
    client->presence.own_world =
        collision_with_solids(pack_world(client->pack, map), solids_of(client));
    known_pieces_rebind(&client->presence.pieces,
                        (BuildingOptions){client->pack->content, map, client->presence.own_world,
                                          .solids = solids_of(client)});
    client->pieces_version++;
    client->presence.prediction.world = client->presence.own_world;
    client->presence.prediction.rules = rules;
    client->presence.prediction.body = motion_body(&rules->movement, rules->player.body);
    return true;
}

void presence_follow_pack(paddock_client *client)
{
    if (!client->presence.map)
        return;
    if (enter_map(client, client->presence.map->key))
        reconcile(client);
    else
        presence_end(client);
}

static bool begin(paddock_client *client, const Joined *joined)
{
    if (!enter_map(client, joined->map))
        return false;
    client->presence.entity = joined->entity;
    client->presence.player_id = joined->player_id;
    client->presence.clock.settings = world_settings_default(client->pack->content, true);
    client->statistics.joins++;
    inbox_forget_views(&client->inbox);
    reconcile(client);
    commands_recall(client);
    return true;
}

/* NULL for an event that only a newer release can read. */
static const void *decode_event(const EventFrame *frame, Arena *arena)
{
    const EventType *type = event_type(frame->kind);
    if (!type)
        return NULL;
    void *record = arena_allocate(arena, 1, type->record->size);
    return record_decode(type->record, frame->body, arena, record, NULL) ? NULL : record;
}

/* Left in the link, they would soon have the server take this client for too slow. */
static void set_events_aside(paddock_client *client)
{
    Buffer *backlog = &client->presence.backlog;
    EventFrame frame;
    while (backlog->size < BACKLOG_LIMIT &&
           client_link_next_event(client->session.link, &client->context->scratch, &frame)) {
        buffer_append_varint(backlog, frame.kind);
        buffer_append_varint(backlog, frame.body.size);
        buffer_append(backlog, frame.body);
    }
}

static bool take_from_backlog(ClientPresence *presence, Arena *arena, EventFrame *frame)
{
    Buffer *backlog = &presence->backlog;
    if (backlog->size == 0)
        return false;
    size_t start = presence->backlog_read;
    Reader reader = reader_of((Bytes){backlog->data + start, backlog->size - start});
    frame->kind = (uint32_t)reader_varint(&reader);
    frame->body = arena_copy_bytes(arena, reader_prefixed_bytes(&reader));
    presence->backlog_read = backlog->size - reader.rest.size;
    if (reader.rest.size == 0) {
        buffer_free(backlog);
        presence->backlog_read = 0;
    }
    return true;
}

/* Returns whether the player is in. If not, and there is no problem, the map is still loading. */
static bool take_joined(paddock_client *client, Bytes body, const Joined *joined, Outcome *problem)
{
    Buffer *waiting = &client->presence.waiting_joined;
    if (waiting->size == 0)
        pack_sync_want(client, joined->content);
    if (!pack_sync_load_map(client, joined->map, joined->content, problem)) {
        buffer_clear(waiting);
        buffer_append(waiting, body);
        set_events_aside(client);
        return false;
    }
    buffer_free(waiting);
    if (!begin(client, joined))
        *problem = OUTCOME_NO_SUCH_MAP;
    return !problem->code;
}

static bool next_event(paddock_client *client, Arena *arena, EventFrame *frame)
{
    Bytes waiting = buffer_bytes(&client->presence.waiting_joined);
    if (waiting.size == 0)
        return take_from_backlog(&client->presence, arena, frame) ||
               client_link_next_event(client->session.link, arena, frame);
    *frame = (EventFrame){.kind = EVENT_JOINED, .body = arena_copy_bytes(arena, waiting)};
    return true;
}

/* A new presence repeats the last messages of the one before. Those of `near` have no ids. */
static bool is_new_message(Session *session, const ChatMessage *message)
{
    uint64_t *last_id = &session->last_chat_ids[message->channel];
    if (message->id != 0 && message->id <= *last_id)
        return false;
    *last_id = message->id;
    return true;
}

/* Whether it is one of those that only keep the library's own copies up to date. */
static bool take_update(paddock_client *client, uint32_t kind, const void *record)
{
    ClientPresence *presence = &client->presence;
    switch (kind) {
    case EVENT_SOLIDS:
        solid_set_apply(solids_of(client), record);
        reconcile(client);
        return true;
    case EVENT_PIECES:
        known_pieces_take(&presence->pieces, record);
        client->pieces_version++;
        reconcile(client);
        return true;
    case EVENT_MATES:
        known_pieces_take_mates(&presence->pieces, record);
        client->pieces_version++;
        return true;
    case EVENT_ATTRIBUTES:
        known_attributes_take(&presence->attributes, record);
        return true;
    case EVENT_DATA:
        known_data_take(&presence->data, record);
        return true;
    case EVENT_CLOCK:
        presence->clock = *(const HourReading *)record;
        return true;
    case EVENT_CONTENT:
        pack_sync_want(client, ((const ContentChanged *)record)->hash);
        return true;
    default:
        return false;
    }
}

Outcome presence_read_events(paddock_client *client)
{
    Arena *scratch = &client->context->scratch;
    EventFrame frame;
    while (!inbox_is_full(&client->inbox) && next_event(client, scratch, &frame)) {
        const void *record = decode_event(&frame, scratch);
        if (!record || take_update(client, frame.kind, record))
            continue;
        Outcome problem = {0};
        if (frame.kind == EVENT_JOINED && !take_joined(client, frame.body, record, &problem))
            return problem;
        if (frame.kind == EVENT_PROGRESS)
            score_counter_set(&client->score, &client->pack->content->rules.score,
                              ((const ProgressView *)record)->score, client->context->now);
        if (frame.kind == EVENT_DONE) {
            commands_settle(client, record);
        } else if (frame.kind != EVENT_CHAT || is_new_message(&client->session, record)) {
            inbox_set_view(&client->inbox, frame.kind, record);
            inbox_add_event(&client->inbox, frame.kind, record);
        }
    }
    return (Outcome){0};
}

void presence_tick(paddock_client *client)
{
    const paddock_input *held = &client->input;
    uint16_t buttons = (uint16_t)(held->buttons | client->buttons_pressed);
    client->buttons_pressed = 0;
    if (!client->presence.entity)
        return;
    Vec3 move = {held->move_x, 0, held->move_z};
    PlayerInput input = input_quantise(move, held->aim.yaw, held->aim.pitch, buttons);
    input.sequence = client_link_queue_input(client->session.link, input);
    prediction_step(&client->presence.prediction, &input, client->context->now);
}

const EntityState *presence_find_state(const paddock_client *client, uint32_t id)
{
    if (!client->presence.entity || id == 0)
        return NULL;
    return replica_find(client_link_entities(client->session.link), id);
}

double presence_view_tick(const paddock_client *client)
{
    return view_clock_tick(&client->presence.view_clock, client->context->now);
}

Aim presence_aim(const paddock_client *client, paddock_aim aim)
{
    return (Aim){
        .yaw = angle_between(0, aim.yaw),
        .pitch = fminf(fmaxf(aim.pitch, -PI / 2), PI / 2),
        .view_tick = presence_view_tick(client),
    };
}

void paddock_set_input(paddock_client *client, const paddock_input *input)
{
    uint32_t before = client->input.buttons;
    client->input = (paddock_input){0};
    SIZED_READ(&client->input, input);
    client->buttons_pressed |= client->input.buttons & ~before;
}

bool paddock_get_character(const paddock_client *client, paddock_character *character)
{
    const Prediction *prediction = &client->presence.prediction;
    if (!prediction->started)
        return false;
    double to_next_tick = (client->session.next_tick - client->context->now) * TICKS_PER_SECOND;
    float fraction = (float)fmin(fmax(1 - to_next_tick, 0), 1);
    MotionLimits limits = own_state_limits(&prediction->confirmed, prediction->last_input + 1);
    paddock_character ours = {
        .entity = client->presence.entity,
        .position = vec3_public(prediction->state.position),
        .display_position = vec3_public(prediction_display_position(prediction, fraction)),
        .confirmed_position = vec3_public(prediction->confirmed.motion.position),
        .velocity = vec3_public(prediction->state.velocity),
        .yaw = prediction->state.yaw,
        .run_speed = limits.run_speed,
        .grounded = prediction->state.mode == MOTION_GROUNDED,
        .rooted = !character_may(prediction->gait.action, limits.rooted, MAY_MOVE),
        .last_input = prediction->last_input,
        .confirmed_input = prediction->confirmed.last_input,
        .action = ActionState_names[prediction->gait.action],
        .stamina = (float)prediction->stamina.value,
        .sprinting = prediction->gait.sprinting,
        .roll_wait_s = (float)ticks_to_seconds(prediction->gait.roll_wait),
    };
    SIZED_WRITE(character, &ours);
    return true;
}

bool paddock_get_map(const paddock_client *client, paddock_map *map)
{
    const GameMap *current = client->presence.map;
    if (!current)
        return false;
    paddock_map ours = {
        .key = current->key,
        .width = current->size_m,
        .spawn = vec3_public(current->spawn),
        .pvp = current->pvp || client->presence.clock.settings.pvp,
    };
    SIZED_WRITE(map, &ours);
    return true;
}

double paddock_hour(const paddock_client *client)
{
    const HourReading *clock = &client->presence.clock;
    if (clock->time.day_s < 1)
        return -1;
    double ticks = fmax(presence_view_tick(client) - clock->tick, 0);
    return day_hour_after(clock->time.day_s, clock->time.hour, ticks * TICK_SECONDS);
}

paddock_record paddock_world_settings(const paddock_client *client)
{
    if (!client->presence.entity)
        return (paddock_record){0};
    return (paddock_record){&WorldSettings_type, &client->presence.clock.settings};
}

bool paddock_line_is_clear(const paddock_client *client, paddock_vec3 from, paddock_vec3 to)
{
    const CollisionWorld *world = client->presence.prediction.world;
    return world && collision_line_is_clear(world, vec3_private(from), vec3_private(to));
}
