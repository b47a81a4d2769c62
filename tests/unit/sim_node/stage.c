#include "stage.h"

#include "core/reader.h"
#include "messages/zone_admin.h"
#include "wire/transport/transport.h"

#include <stdlib.h>

static const char *const gateways[] = {"ipc://even", "ipc://odd"};

static double now_s(const Stage *stage)
{
    return ticks_to_seconds(zone_tick(stage->zone));
}

static void client_receive(Stage *stage, size_t seat, Bytes payload)
{
    assert_false(client_link_receive(stage->seats[seat].link, payload, now_s(stage)).malformed);
}

static void server_receive(Stage *stage, size_t seat, Bytes payload)
{
    buffer_clear(&stage->traffic);
    buffer_append_u64(&stage->traffic, seat + 1);
    buffer_append_varint(&stage->traffic, payload.size);
    buffer_append(&stage->traffic, payload);
    switchboard_receive(stage->switchboard, &(Traffic){buffer_bytes(&stage->traffic)},
                        now_s(stage));
}

static void deliver_down(void *context, const char *gateway_address, const Traffic *traffic)
{
    Stage *stage = context;
    stage->batches++;
    for (Reader reader = reader_of(traffic->payloads); reader_has_more(&reader);) {
        size_t seat = reader_u64(&reader) - 1;
        Bytes payload = reader_prefixed_bytes(&reader);
        assert_true(text_equal(gateway_address, gateways[seat % 2]));
        stage->seats[seat].payloads_sent++;
        stage->seats[seat].bytes_sent += payload.size;
        if (stage->seats[seat].has_weather)
            lossy_path_send(&stage->seats[seat].down, zone_tick(stage->zone), payload);
        else
            client_receive(stage, seat, payload);
    }
}

static void deliver_up(Stage *stage, size_t index)
{
    Seat *seat = &stage->seats[index];
    Tick now = zone_tick(stage->zone);
    for (Bytes payload; lossy_path_receive(&seat->down, now, &payload);)
        client_receive(stage, index, payload);
    for (int count = 0; count < seat->inputs_per_tick; count++) {
        client_link_queue_input(seat->link,
                                (PlayerInput){.move_x = seat->stands ? 0 : MOVE_AXIS_FULL});
        if (!client_link_write(seat->link, now_s(stage), TRANSPORT_PAYLOAD_LIMIT, &stage->payload))
            return;
        if (seat->has_weather)
            lossy_path_send(&seat->up, now, buffer_bytes(&stage->payload));
        else
            server_receive(stage, index, buffer_bytes(&stage->payload));
    }
    for (Bytes payload; lossy_path_receive(&seat->up, now, &payload);)
        server_receive(stage, index, payload);
}

static void on_departure(void *context, const Departure *departure)
{
    Seat *seat = &((Stage *)context)->seats[departure->who.player_id - 1];
    seat->departures++;
    seat->fault = departure->fault;
}

int stage_create(void **state)
{
    Stage *stage = NEW(Stage);
    Failure failure;
    stage->content = content_load(PADDOCK_SOURCE_DIR "/content", &failure);
    assert_non_null(stage->content);
    SavedZone saved = {0};
    ZoneOptions options = {stage->content, "sandbox", "sandbox", 1, 1, &saved};
    stage->zone = zone_create(&options, &failure);
    assert_non_null(stage->zone);
    stage->metrics = metrics_create();
    stage->switchboard = switchboard_create(stage->metrics, deliver_down, stage);
    stage->replication = replication_create(
        (ReplicationOptions){stage->switchboard, TRANSPORT_PAYLOAD_LIMIT, on_departure, stage});
    for (size_t index = 0; index < STAGE_SEATS; index++)
        stage->seats[index] = (Seat){.link = client_link_create(), .inputs_per_tick = 1};
    *state = stage;
    return 0;
}

int stage_destroy(void **state)
{
    Stage *stage = *state;
    replication_destroy(stage->replication);
    switchboard_destroy(stage->switchboard);
    zone_destroy(stage->zone);
    metrics_destroy(stage->metrics);
    content_free(stage->content);
    for (size_t index = 0; index < STAGE_SEATS; index++) {
        client_link_destroy(stage->seats[index].link);
        lossy_path_free(&stage->seats[index].down);
        lossy_path_free(&stage->seats[index].up);
    }
    free(stage->inputs.items);
    arena_free(&stage->arena);
    buffer_free(&stage->payload);
    buffer_free(&stage->traffic);
    free(stage);
    return 0;
}

static void request(Stage *stage, const Method *method, const void *body)
{
    *ARRAY_PUSH(&stage->inputs) = (ZoneInput){
        .kind = ZONE_INPUT_REQUEST,
        .request_id = method->kind != METHOD_NOTICE,
        .method = method,
        .body = record_clone(method->request, body, &stage->arena),
    };
}

void stage_join(Stage *stage, size_t seat, int64_t presence, Vec3 position)
{
    uint64_t id = seat + 1;
    JoinZone join = {{"sandbox", 1},
                     id,
                     id,
                     "Ada",
                     presence,
                     .whereabouts = {.has_position = true, .position = position, .placed = true}};
    CharacterView character = {
        id, 1, .progress = {.level = 1, .stats = {.hp = 100, .run_speed = STAGE_RUN_SPEED}}};
    request(stage, &sim_join_method, &join);
    request(stage, &sim_characters_changed_method, &(CharacterViews){{&character, 1}});
    request(stage, &sim_parties_changed_method, &(PartyViews){{&(PartyView){id, .version = 1}, 1}});
    request(stage, &sim_journals_changed_method,
            &(JournalViews){{&(JournalView){id, .version = 1}, 1}});
    replication_join(stage->replication, &join, gateways[seat % 2], now_s(stage));
    stage_tick(stage, NULL);
    assert_int_equal(client_link_presence(stage->seats[seat].link), presence);
    assert_non_null(client_link_own_state(stage->seats[seat].link));
}

void stage_set_weather(Stage *stage, size_t seat, Weather weather)
{
    stage->seats[seat].has_weather = true;
    stage->seats[seat].down = (LossyPath){weather, .rng = rng_seeded(2 * seat)};
    stage->seats[seat].up = (LossyPath){weather, .rng = rng_seeded(2 * seat + 1)};
}

void stage_spawn(Stage *stage, EntityKind kind, const char *type, Vec3 position)
{
    request(stage, &sim_spawn_method, &(SpawnRequest){kind, type, .position = position});
}

void stage_tick(Stage *stage, const ZoneOutput *extra)
{
    replication_gather(stage->replication, now_s(stage), &stage->arena, &stage->inputs);
    ZoneOutputs outputs =
        zone_step(stage->zone, (ZoneInputs){stage->inputs.items, stage->inputs.count, 0});
    stage->inputs.count = 0;
    arena_reset(&stage->arena);

    replication_publish(stage->replication, stage->zone, extra ? (ZoneOutputs){extra, 1} : outputs);
    replication_write(stage->replication, now_s(stage));
    stage->batches = 0;
    switchboard_flush(stage->switchboard);
    for (size_t index = 0; index < STAGE_SEATS; index++) {
        if (!stage->seats[index].silent)
            deliver_up(stage, index);
    }
}

void stage_run(Stage *stage, int ticks)
{
    for (int count = 0; count < ticks; count++)
        stage_tick(stage, NULL);
}

int stage_count_events(Stage *stage, size_t seat, EventKind kind)
{
    int count = 0;
    for (EventFrame event; client_link_next_event(stage->seats[seat].link, &stage->arena, &event);)
        count += event.kind == kind;
    return count;
}
