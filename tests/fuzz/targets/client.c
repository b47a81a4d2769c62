/* What a server sends to libpaddock: datagrams; payloads with their snapshots and events, which are
 * then read through the public API as a game would; and REST replies. Also the JSON that a game
 * hands to it. No socket is opened. */
#include "client/src/client.h"

#include "building/packing.h"
#include "messages/player_routes.h"
#include "tests/fuzz/harness/default_pack.h"
#include "tests/fuzz/harness/records.h"
#include "tests/fuzz/targets/session_play.h"
#include "tests/fuzz/targets/stage.h"
#include "json/record_json.h"

enum { FRAME, PAYLOAD, EVENT, OWN_STATE, FIELD, INPUT };

enum { ARC_POINTS = 16, STATUS_OK = 200, STATUS_CONFLICT = 409 };

#define SIZED(Type) (&(Type){.size = sizeof(Type)})

typedef struct {
    LinkStage *stage;
    paddock_client *client;
    Arena arena;
    size_t entities_seen;
    bool has_heard_another; /* so it may acknowledge what the stage never sent */
} Game;

static void look_at(paddock_client *client, const paddock_entity *entity)
{
    uint32_t id = entity->id;
    assert_is_message(entity->kind);
    ASSERT(text_is_valid(bytes_of_text(entity->name)));
    paddock_get_boss(client, id, SIZED(paddock_boss));
    paddock_get_mark(client, id, SIZED(paddock_mark));
    paddock_mark_covers(client, id, entity->position);
    paddock_get_mesh(client, id, SIZED(paddock_mesh));
    paddock_aim_at(client, id, &(paddock_aim){0});
    paddock_aim_sphere(client, id, &(paddock_aim){0});
    paddock_capture_chance(client, id);
    paddock_record_json(client, paddock_world_settings(client));
    size_t cursor = 0;
    while (paddock_next_cooldown(client, id, &cursor, SIZED(paddock_cooldown)))
        continue;
    for (cursor = 0; paddock_next_attribute(client, id, &cursor, SIZED(paddock_attribute));)
        continue;
    for (cursor = 0; paddock_next_effect(client, id, &cursor, SIZED(paddock_effect));)
        continue;
    paddock_data data = {.size = sizeof data};
    for (cursor = 0; paddock_next_data(client, id, &cursor, &data);)
        paddock_json_text(client, data.json, data.key);
}

static void look_at_pieces(paddock_client *client)
{
    paddock_piece piece = {.size = sizeof piece};
    paddock_entity entity = {.size = sizeof entity};
    for (size_t cursor = 0; paddock_next_piece(client, &cursor, &piece);) {
        ASSERT(paddock_find_entity(client, piece.id, &entity));
        ASSERT(text_is_empty(entity.name) && text_is_empty(entity.group));
        look_at(client, &entity);
        paddock_count_falling(client, piece.id);
    }
    paddock_camera camera = {.position.y = 1};
    paddock_placement placement = {.size = sizeof placement};
    paddock_pick_piece(client, &camera);
    if (paddock_aim_placement(client, "wood_wall", &camera, 0, &placement))
        paddock_preview(client, &placement, &piece);
}

static void read_events(paddock_client *client)
{
    for (paddock_event event = {.size = sizeof event}; paddock_next_event(client, &event);)
        ASSERT(text_is_valid(bytes_of_text(paddock_event_json(client, &event))));
}

static void look_around(Game *game)
{
    paddock_client *client = game->client;
    read_events(client);
    size_t cursor = 0;
    paddock_entity entity = {.size = sizeof entity};
    for (; paddock_next_entity(client, &cursor, &entity); game->entities_seen++)
        look_at(client, &entity);
    look_at_pieces(client);
    paddock_get_character(client, SIZED(paddock_character));
    paddock_get_active_skill(client, SIZED(paddock_skill));
    paddock_get_prompt(client, &(paddock_camera){.position.y = 1}, SIZED(paddock_prompt));
    paddock_get_hold(client, SIZED(paddock_hold));
    paddock_sphere_arc(client, (paddock_aim){0}, (paddock_vec3[ARC_POINTS]){0}, ARC_POINTS);
    paddock_shown_score(client);
    paddock_selected_pal(client);
}

static void answer_stage(Game *game)
{
    paddock_context *context = game->client->context;
    if (!client_link_write(game->client->session.link, context->now, TRANSPORT_PAYLOAD_LIMIT,
                           &context->payload))
        return;
    PayloadFate fate =
        server_link_receive(game->stage->link, buffer_bytes(&context->payload), context->now);
    ASSERT(fate != PAYLOAD_MALFORMED || game->has_heard_another);
}

static void run_frame(void *state, UNUSED Reader *body)
{
    Game *game = state;
    paddock_client *client = game->client;
    paddock_context *context = client->context;
    context->now += TICK_SECONDS;
    client->session.next_tick = context->now + TICK_SECONDS;
    presence_receive(client, stage_write(game->stage));
    presence_read_events(client);
    presence_tick(client);
    answer_stage(game);
    look_around(game);
    arena_reset(&context->scratch);
}

static void take_payload(void *state, Reader *body)
{
    Game *game = state;
    game->has_heard_another = true;
    presence_receive(game->client, body->rest);
}

static void queue_event(void *state, Reader *body)
{
    uint8_t kind = reader_u8(body);
    stage_queue_event(((Game *)state)->stage, kind, body->rest);
}

static void set_own_state(void *state, Reader *body)
{
    Game *game = state;
    const OwnState *own = checked_decode(&OwnState_type, body->rest, &game->arena);
    if (own)
        game->stage->own = *own;
}

static void set_field(void *state, Reader *body)
{
    EntityState *entity = &((Game *)state)->stage->entities[reader_u8(body) % STAGE_SLOTS];
    const EntityField *field = &entity_fields[reader_u8(body) % ENTITY_FIELD_TOTAL];
    if (entity_field_is_word(field))
        entity_field_set_word(field, entity, reader_u32(body));
    else
        entity_field_set_bytes(field, entity, body->rest);
}

static void set_input(void *state, Reader *body)
{
    paddock_input input = {.size = sizeof input, .move_x = 1, .buttons = reader_u8(body)};
    paddock_set_input(((Game *)state)->client, &input);
}

/* With every map, since nothing is fetched. */
static Pack *shared_pack(void)
{
    static Pack *pack;
    json_t *view = NULL;
    if (!pack && json_parse(default_pack()->bundle, &view, NULL) == ACCEPTED)
        pack = pack_create(view, NULL, NULL);
    return pack;
}

static paddock_context *shared_context(void)
{
    static paddock_context context;
    if (!context.packs)
        context.packs = pack_store_create(&(paddock_context_options){0});
    context.now = 0;
    return &context;
}

static paddock_client *create_client(void)
{
    paddock_client_options options = {sizeof options, .device_id = "a device of the fuzzer's"};
    paddock_client *client = paddock_client_create(shared_context(), &options, NULL);
    client->pack = pack_retain(shared_pack());
    return client;
}

static bool take_presence(Bytes script)
{
    static FuzzStep *const steps[] = {
        [FRAME] = run_frame,         [PAYLOAD] = take_payload, [EVENT] = queue_event,
        [OWN_STATE] = set_own_state, [FIELD] = set_field,      [INPUT] = set_input,
    };
    paddock_client *client = create_client();
    client->session.link = client_link_create();
    Game game = {.stage = stage_create(), .client = client};

    steps_run(script, steps, COUNT_OF(steps), &game);
    bool has_played = paddock_client_state(client) == PADDOCK_PLAYING && game.entities_seen > 0;

    client_link_destroy(client->session.link);
    presence_end(client);
    paddock_client_destroy(client);
    stage_destroy(game.stage);
    arena_free(&game.arena);
    return has_played;
}

static void seed_join(Seeds *seeds, const char *map)
{
    seed_record_step(
        seeds, EVENT, BYTES_OF(EVENT_JOINED), &Joined_type,
        &(Joined){
            .player_id = 1, .entity = 1, .zone = map, .map = map, .content = default_pack()->hash});
}

static void seed_finish_with_frames(Seeds *seeds)
{
    seed_step(seeds, FRAME, NO_BYTES);
    seed_step(seeds, FRAME, NO_BYTES);
    seed_finish(seeds);
}

/* One of each type and one of none, then a second join, which makes the copy afresh, and a removal.
 */
static void sow_pieces(Seeds *seeds)
{
    Buffer pieces = {0};
    Buffer removed = {0};
    uint32_t previous[2] = {0};
    for (uint32_t type = 1; type <= default_pack()->pieces.count + 1; type++) {
        PackedPiece piece = {type,
                             type,
                             {.z = (int16_t)(type / 8)},
                             type % SIDE_COUNT,
                             .is_free = type > 16,
                             .hp_lost = (float)(type % 2),
                             .is_open = true};
        packed_piece_write(&pieces, &previous[0], &piece);
        if (type % 2 == 1)
            packed_number_write(&removed, &previous[1], type);
    }
    StructurePieces run = {{1, .owner = 1}, buffer_bytes(&pieces)};
    seed_join(seeds, "meadow");
    seed_record_step(seeds, EVENT, BYTES_OF(EVENT_PIECES), &PieceChanges_type,
                     &(PieceChanges){.structures = {&run, 1}});
    seed_step(seeds, FRAME, NO_BYTES);
    seed_join(seeds, "sandbox");
    seed_record_step(seeds, EVENT, BYTES_OF(EVENT_PIECES), &PieceChanges_type,
                     &(PieceChanges){.removed = buffer_bytes(&removed)});
    seed_finish_with_frames(seeds);
    buffer_free(&pieces);
    buffer_free(&removed);
}

static void sow_presence(Seeds *seeds)
{
    sow_pieces(seeds);
    for (uint8_t kind = EVENT_JOINED + 1; event_type(kind); kind++) {
        const RecordType *type = event_type(kind)->record;
        seed_join(seeds, kind == EVENT_RUN ? "old_barrow" : "meadow");
        seed_record_step(seeds, EVENT, BYTES_OF(kind), type, sample_full(type, &seeds->arena));
        seed_record_step(seeds, OWN_STATE, NO_BYTES, &OwnState_type,
                         sample_full(&OwnState_type, &seeds->arena));
        seed_step(seeds, INPUT, BYTES_OF(kind));
        seed_finish_with_frames(seeds);
    }
    LinkStage *stage = stage_create();
    for (int field = 0; field < ENTITY_FIELD_TOTAL; field++) {
        seed_join(seeds, "meadow");
        seed_step(seeds, FRAME, NO_BYTES);
        for (int slot = 0; slot < STAGE_SLOTS; slot++)
            seed_step(seeds, FIELD, BYTES_OF(slot, field, 1, 0, 0, 0, 1));
        if (field % 8 == 0)
            seed_step(seeds, PAYLOAD, stage_write(stage));
        seed_finish_with_frames(seeds);
    }
    stage_destroy(stage);
}

/* Each reply's record gets its turn in the target `http`; here it is what surrounds one. */
static bool take_reply(Bytes input)
{
    Reader reader = reader_of(input);
    WebResponse response = {.status = reader_u16(&reader), .error = "none came"};
    response.body = reader.rest;
    Arena arena = {0};
    InventoryView view;
    Outcome outcome = outcome_of_response(&response, &InventoryView_type, &view, &arena);
    ASSERT(text_is_valid(bytes_of_text(text_or_empty(outcome.detail))));
    bool is_understood = !text_equal(outcome.code, CODE_BAD_REPLY);
    arena_free(&arena);
    return is_understood;
}

static void sow_replies(Seeds *seeds)
{
    buffer_append_u16(&seeds->draft, STATUS_OK);
    record_append_json(&InventoryView_type, sample_full(&InventoryView_type, &seeds->arena),
                       &seeds->draft);
    seed_finish(seeds);
    buffer_append_u16(&seeds->draft, STATUS_CONFLICT);
    seed_of_text(seeds, "{\"code\": \"no_such_slot\", \"detail\": \"It is empty.\"}");
}

/* A name or a path on one line, and then JSON. Requests are only queued. */
static bool take_json(Bytes input)
{
    paddock_client *client = create_client();
    Arena *scratch = &client->context->scratch;
    const char *name = bytes_to_text(bytes_cut(&input, '\n'), scratch);
    const char *json = bytes_to_text(input, scratch);
    paddock_send_json(client, name, json);
    paddock_fetch_json(client, name, json);
    paddock_command(client, name, json);
    paddock_set_data(client, name, json);
    paddock_create_world(client, name, json);
    paddock_content_text(client, name);
    ASSERT(text_is_valid(bytes_of_text(paddock_json_text(client, json, name))));
    paddock_json_number(client, json, name);
    json_t *parsed = json_from_text(json);
    bool is_valid = json_is_object(parsed);
    json_decref(parsed);
    read_events(client);
    paddock_client_destroy(client);
    arena_reset(scratch);
    return is_valid;
}

static void seed_request(Seeds *seeds, const char *name, const RecordType *type)
{
    buffer_format(&seeds->draft, "%s\n", name);
    record_append_json(type, sample_full(type, &seeds->arena), &seeds->draft);
    seed_finish(seeds);
}

static void sow_json(Seeds *seeds)
{
    seed_of_text(seeds, "wares/rope/price\n{\"wares\": [{\"key\": \"rope\", \"price\": 3}]}");
    for (uint8_t kind = 1; command_type(kind); kind++)
        seed_request(seeds, command_type(kind)->name, command_type(kind)->record);
    const Route *const tables[] = {PLAYER_ROUTE_TABLES};
    for (RouteCursor at = {.table = tables}; route_next(&at);) {
        if (at.route->sdk_name)
            seed_request(seeds, at.route->sdk_name, route_request_type(at.route));
    }
}

static const FuzzParser parsers[] = {
    {'t', session_take_as_client, session_sow},
    {'p', take_presence, sow_presence},
    {'r', take_reply, sow_replies},
    {'j', take_json, sow_json},
};

FUZZ_TARGET(client, parsers);
