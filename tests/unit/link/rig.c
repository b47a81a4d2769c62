#include "rig.h"
#include "tests/support/state_layout.h"

#include <stdlib.h>

Rig *rig_create(uint64_t seed, Weather weather)
{
    Rig *rig = NEW(Rig);
    rig->server = server_link_create(RIG_PRESENCE);
    rig->client = client_link_create();
    rig->table = entity_table_create();
    rig->layout = entity_layout_of_state();
    rig->rng = rng_seeded(seed);
    rig->down.rng = rng_seeded(rng_next(&rig->rng));
    rig->up.rng = rng_seeded(rng_next(&rig->rng));
    rig->update_budget = TRANSPORT_PAYLOAD_LIMIT;
    rig_tick(rig);
    rig_set_weather(rig, weather);
    return rig;
}

void rig_destroy(Rig *rig)
{
    server_link_destroy(rig->server);
    client_link_destroy(rig->client);
    entity_table_destroy(rig->table);
    lossy_path_free(&rig->down);
    lossy_path_free(&rig->up);
    arena_free(&rig->arena);
    buffer_free(&rig->payload);
    free(rig);
}

void rig_set_weather(Rig *rig, Weather weather)
{
    rig->down.weather = weather;
    rig->up.weather = weather;
}

double rig_now_s(const Rig *rig)
{
    return ticks_to_seconds(rig->tick);
}

EntityState *rig_spawn(Rig *rig, uint32_t slot, Vec3 position)
{
    rig->entities[slot] = (EntityState){.id = ++rig->last_id, .position = position};
    return &rig->entities[slot];
}

void rig_queue_event(Rig *rig, uint32_t kind, Bytes body)
{
    Buffer frame = {0};
    record_encode(&EventFrame_type, &(EventFrame){kind, body}, &frame);
    server_link_queue_event(rig->server, buffer_bytes(&frame));
    buffer_free(&frame);
}

static void send_payload(Rig *rig, LossyPath *path)
{
    assert_in_range(rig->payload.size, 1, TRANSPORT_PAYLOAD_LIMIT);
    rig->bytes_down += path == &rig->down ? rig->payload.size : 0;
    lossy_path_send(path, rig->tick, buffer_bytes(&rig->payload));
}

static void write_down(Rig *rig)
{
    uint32_t near[RIG_SLOTS];
    SnapshotSource source = {
        &rig->own, {rig->table, rig->own.motion.position, near, 0}, rig->update_budget};
    entity_table_begin(rig->table, rig->tick);
    for (uint32_t slot = 0; slot < RIG_SLOTS && rig->last_id > 0; slot++) {
        const EntityState *entity = rig->entities[slot].id ? &rig->entities[slot] : NULL;
        entity_table_put(rig->table, slot, (ShownEntity){entity, &rig->layout});
        if (entity &&
            vec3_horizontal_distance(entity->position, source.around.centre) <= VIEW_RADIUS)
            near[source.around.slot_count++] = slot;
    }

    double now_s = rig_now_s(rig);
    rig->bytes_down = 0;
    server_link_write(rig->server, &source, now_s, TRANSPORT_PAYLOAD_LIMIT, &rig->payload);
    do {
        send_payload(rig, &rig->down);
    } while (rig->bytes_down < (size_t)3 * TRANSPORT_PAYLOAD_LIMIT &&
             server_link_write_more(rig->server, now_s, TRANSPORT_PAYLOAD_LIMIT, &rig->payload));
}

void rig_tick(Rig *rig)
{
    rig->tick++;
    double now_s = rig_now_s(rig);
    write_down(rig);
    Bytes payload;
    while (lossy_path_receive(&rig->down, rig->tick, &payload))
        assert_false(client_link_receive(rig->client, payload, now_s).malformed);

    assert_true(client_link_write(rig->client, now_s, TRANSPORT_PAYLOAD_LIMIT, &rig->payload));
    send_payload(rig, &rig->up);
    while (lossy_path_receive(&rig->up, rig->tick, &payload))
        assert_int_equal(server_link_receive(rig->server, payload, now_s), PAYLOAD_TAKEN);
}

void rig_run(Rig *rig, int ticks)
{
    for (int count = 0; count < ticks; count++)
        rig_tick(rig);
}
