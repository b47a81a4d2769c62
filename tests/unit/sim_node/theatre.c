#include "theatre.h"

#include "core/reader.h"
#include "messages/zone_admin.h"
#include "wire/transport/transport.h"

#include <stdlib.h>

static const char *const gateways[] = {"ipc://even", "ipc://odd"};

static double now_s(const Theatre *theatre)
{
    return ticks_to_seconds(zone_tick(theatre->zone));
}

static void client_receive(Theatre *theatre, size_t seat, Bytes payload)
{
    LinkNews news = client_link_receive(theatre->seats[seat].link, payload, now_s(theatre));
    assert_false(news.malformed);
    theatre->seats[seat].presences += news.new_presence;
}

static void server_receive(Theatre *theatre, size_t seat, Bytes payload)
{
    buffer_clear(&theatre->traffic);
    buffer_append_u64(&theatre->traffic, seat + 1);
    buffer_append_varint(&theatre->traffic, payload.size);
    buffer_append(&theatre->traffic, payload);
    connection_table_receive(theatre->connections,
                             &(Traffic){.payloads = buffer_bytes(&theatre->traffic)},
                             now_s(theatre));
}

static void deliver_down(void *context, const char *gateway_address, const Traffic *traffic)
{
    Theatre *theatre = context;
    theatre->batches++;
    for (Reader reader = reader_of(traffic->payloads); reader_has_more(&reader);) {
        size_t seat = reader_u64(&reader) - 1;
        Bytes payload = reader_prefixed_bytes(&reader);
        assert_true(text_equal(gateway_address, gateways[seat % 2]));
        theatre->seats[seat].payloads_sent++;
        theatre->seats[seat].bytes_sent += payload.size;
        if (theatre->seats[seat].has_weather)
            lossy_path_send(&theatre->seats[seat].down, zone_tick(theatre->zone), payload);
        else
            client_receive(theatre, seat, payload);
    }
}

static void deliver_up(Theatre *theatre, size_t index)
{
    Seat *seat = &theatre->seats[index];
    Tick now = zone_tick(theatre->zone);
    for (Bytes payload; lossy_path_receive(&seat->down, now, &payload);)
        client_receive(theatre, index, payload);
    for (int count = 0; count < seat->inputs_per_tick; count++) {
        if (!seat->is_steered)
            seat->input = (PlayerInput){.move_x = seat->stands ? 0 : MOVE_AXIS_FULL};
        seat->input.sequence = client_link_queue_input(seat->link, seat->input);
        if (!client_link_write(seat->link, now_s(theatre), TRANSPORT_PAYLOAD_LIMIT,
                               &theatre->payload))
            return;
        if (seat->has_weather)
            lossy_path_send(&seat->up, now, buffer_bytes(&theatre->payload));
        else
            server_receive(theatre, index, buffer_bytes(&theatre->payload));
    }
    for (Bytes payload; lossy_path_receive(&seat->up, now, &payload);)
        server_receive(theatre, index, payload);
}

static void on_departure(void *context, const Departure *departure)
{
    Seat *seat = &((Theatre *)context)->seats[departure->who.player_id - 1];
    seat->departures++;
    seat->fault = departure->fault;
}

/* The next step is told that the zone has no pieces. */
static void answer_load(Theatre *theatre)
{
    static const PiecePage none;
    ZoneOutputs outputs = zone_step(theatre->zone, (ZoneInputs){0});
    for (const ZoneOutput *call = outputs.items; call < outputs.items + outputs.count; call++) {
        if (call->kind == ZONE_OUTPUT_CALL &&
            method_equal(call->method, &inventory_load_pieces_method))
            *ARRAY_PUSH(&theatre->inputs) =
                (ZoneInput){ZONE_INPUT_REPLY, .request_id = call->request_id, .body = &none};
    }
}

int theatre_create(void **state)
{
    Theatre *theatre = NEW(Theatre);
    Failure failure;
    theatre->content = content_load(PADDOCK_SOURCE_DIR "/content", &failure);
    assert_non_null(theatre->content);
    theatre->content->scripts.count = 0; /* Lua allocates, and tests here count allocations */
    SavedZone saved = {0};
    ZoneOptions options = {theatre->content, "sandbox", "sandbox", 1, 1, .saved = &saved};
    theatre->zone = zone_create(&options, &failure);
    assert_non_null(theatre->zone);
    answer_load(theatre);
    theatre->metrics = metrics_create();
    theatre->connections = connection_table_create(theatre->metrics, deliver_down, theatre);
    theatre->replication = replication_create(
        (ReplicationOptions){theatre->connections, TRANSPORT_PAYLOAD_LIMIT, on_departure, theatre});
    for (size_t index = 0; index < THEATRE_SEATS; index++)
        theatre->seats[index] = (Seat){.link = client_link_create(), .inputs_per_tick = 1};
    *state = theatre;
    return 0;
}

int theatre_destroy(void **state)
{
    Theatre *theatre = *state;
    replication_destroy(theatre->replication);
    connection_table_destroy(theatre->connections);
    zone_destroy(theatre->zone);
    metrics_destroy(theatre->metrics);
    content_free(theatre->content);
    for (size_t index = 0; index < THEATRE_SEATS; index++) {
        client_link_destroy(theatre->seats[index].link);
        lossy_path_free(&theatre->seats[index].down);
        lossy_path_free(&theatre->seats[index].up);
    }
    free(theatre->inputs.items);
    arena_free(&theatre->arena);
    buffer_free(&theatre->payload);
    buffer_free(&theatre->traffic);
    free(theatre);
    return 0;
}

void theatre_request(Theatre *theatre, const Method *method, const void *body)
{
    *ARRAY_PUSH(&theatre->inputs) = (ZoneInput){
        .kind = ZONE_INPUT_REQUEST,
        .request_id = method->kind != METHOD_NOTICE,
        .method = method,
        .body = record_clone(method->request, body, &theatre->arena),
    };
}

void theatre_join(Theatre *theatre, size_t seat, int64_t presence, Vec3 position)
{
    uint64_t id = seat + 1;
    JoinZone join = {{"sandbox", 1},
                     id,
                     id,
                     "Ada",
                     presence,
                     .whereabouts = {.has_position = true, .position = position, .placed = true}};
    CharacterView character = {
        id, 1,
        .progress = {
            .level = 1,
            .stats = {.hp = 100, .stamina = 100, .run_speed = THEATRE_RUN_SPEED, .jump_speed = 7}}};
    theatre_request(theatre, &sim_join_method, &join);
    theatre_request(theatre, &sim_characters_changed_method, &(CharacterViews){{&character, 1}});
    theatre_request(theatre, &sim_parties_changed_method,
                    &(PartyViews){{&(PartyView){id, .version = 1}, 1}});
    theatre_request(theatre, &sim_journals_changed_method,
                    &(JournalViews){{&(JournalView){id, .version = 1}, 1}});
    int presences = theatre->seats[seat].presences + (presence > theatre->seats[seat].presence);
    theatre->seats[seat].presence = presence;
    replication_join(theatre->replication, &join, gateways[seat % 2], now_s(theatre));
    theatre_tick(theatre, NULL);
    assert_int_equal(theatre->seats[seat].presences, presences);
    assert_non_null(client_link_own_state(theatre->seats[seat].link));
}

void theatre_set_weather(Theatre *theatre, size_t seat, Weather weather)
{
    theatre->seats[seat].has_weather = true;
    theatre->seats[seat].down = (LossyPath){weather, .rng = rng_seeded(2 * seat)};
    theatre->seats[seat].up = (LossyPath){weather, .rng = rng_seeded(2 * seat + 1)};
}

void theatre_spawn(Theatre *theatre, EntityKind kind, const char *type, Vec3 position)
{
    theatre_request(theatre, &sim_spawn_method, &(SpawnRequest){kind, type, .position = position});
}

void theatre_tick(Theatre *theatre, const ZoneOutput *extra)
{
    replication_gather(theatre->replication, now_s(theatre), &theatre->arena, &theatre->inputs);
    ZoneInputs inputs = {theatre->inputs.items, theatre->inputs.count,
                         .unix_ms = llround(now_s(theatre) * MS_PER_SECOND)};
    ZoneOutputs outputs = zone_step(theatre->zone, inputs);
    theatre->inputs.count = 0;
    arena_reset(&theatre->arena);

    replication_publish(theatre->replication, theatre->zone,
                        extra ? (ZoneOutputs){extra, 1} : outputs);
    replication_write(theatre->replication, now_s(theatre));
    theatre->batches = 0;
    connection_table_flush(theatre->connections);
    for (size_t index = 0; index < THEATRE_SEATS; index++) {
        if (!theatre->seats[index].silent)
            deliver_up(theatre, index);
    }
}

void theatre_run(Theatre *theatre, int ticks)
{
    for (int count = 0; count < ticks; count++)
        theatre_tick(theatre, NULL);
}

int theatre_count_events(Theatre *theatre, size_t seat, EventKind kind)
{
    int count = 0;
    for (EventFrame event;
         client_link_next_event(theatre->seats[seat].link, &theatre->arena, &event);)
        count += event.kind == kind;
    return count;
}
