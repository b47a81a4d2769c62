#include "sim-node/replication/replication.h"

#include "core/map.h"
#include "core/prefetch.h"
#include "sim-node/replication/interest_grid.h"

#include <stdlib.h>

/* Bounds a tick's work. What a client sends beyond it waits in the link, and then at the client. */
enum { COMMANDS_PER_TICK = 8 };

/* How many turns before its use something is prefetched. */
enum { LOOK_AHEAD = 2, SLOTS_AHEAD = 4 };

typedef struct {
    PresenceId who;
    Connection connection;
    int command_allowance;
    bool joined; /* from EVENT_JOINED on; nothing passes either way before it */
    bool has_avatar;
    ZoneAvatar avatar;
} Client;

struct Replication {
    ReplicationOptions options;
    Map clients; /* by player id */
    EntityTable *entities;
    EntityLayout *layouts; /* by class, from the first step on */
    InterestGrid grid;
    InterestGrid arrivals; /* since the last snapshot */
    Tick written_at;
    ARRAY(Client *) queue; /* everyone, in the order of the loop under way */
    ARRAY(uint32_t) due_slots;
    Buffer event_body;
    Buffer event_frame;
    ARRAY(Client *) by_slot; /* as long as the table of entities */
};

Replication *replication_create(ReplicationOptions options)
{
    Replication *replication = NEW(Replication);
    replication->options = options;
    replication->entities = entity_table_create();
    return replication;
}

static void client_forget_avatar(Replication *replication, Client *client)
{
    if (client->has_avatar && replication->by_slot.items[client->avatar.slot] == client)
        replication->by_slot.items[client->avatar.slot] = NULL;
    client->has_avatar = false;
}

static void client_remove(Replication *replication, Client *client)
{
    client_forget_avatar(replication, client);
    map_remove_id(&replication->clients, client->who.player_id);
    connection_table_close(replication->options.connections, &client->connection);
    free(client);
}

static void client_depart(Replication *replication, Client *client, Refusal fault)
{
    Departure departure = {client->who, connection_gateway_address(&client->connection), fault};
    replication->options.on_departure(replication->options.context, &departure);
    client_remove(replication, client);
}

void replication_destroy(Replication *replication)
{
    size_t cursor = 0;
    for (Client *client; (client = map_next(&replication->clients, &cursor));)
        client_depart(replication, client, ACCEPTED);
    map_free(&replication->clients);
    entity_table_destroy(replication->entities);
    free(replication->layouts);
    interest_grid_free(&replication->grid);
    interest_grid_free(&replication->arrivals);
    free(replication->queue.items);
    free(replication->due_slots.items);
    free((void *)replication->by_slot.items);
    buffer_free(&replication->event_body);
    buffer_free(&replication->event_frame);
    free(replication);
}

void replication_join(Replication *replication, const JoinZone *join, const char *gateway_address,
                      double now_s)
{
    Client *client = map_get_id(&replication->clients, join->player_id);
    if (client && client->who.presence >= join->presence)
        return;
    if (client)
        client_remove(replication, client);

    client = NEW(Client);
    client->who = (PresenceId){join->player_id, join->presence};
    client->command_allowance = COMMAND_BURST;
    connection_table_open(replication->options.connections, &client->connection, join,
                          gateway_address, now_s);
    map_put_id(&replication->clients, join->player_id, client);
}

void replication_leave(Replication *replication, PresenceId who)
{
    Client *client = map_get_id(&replication->clients, who.player_id);
    if (client && client->who.presence <= who.presence)
        client_remove(replication, client);
}

void replication_evict(Replication *replication, PresenceId who)
{
    Client *client = map_get_id(&replication->clients, who.player_id);
    if (client && client->who.presence <= who.presence)
        client_depart(replication, client, ACCEPTED);
}

size_t replication_player_count(const Replication *replication)
{
    return replication->clients.count;
}

/* The bytes hold until the next event is encoded. */
static Bytes encode_event(Replication *replication, EventKind kind, const void *body)
{
    buffer_clear(&replication->event_body);
    record_encode(event_type(kind)->record, body, &replication->event_body);
    EventFrame frame = {.kind = kind, .body = buffer_bytes(&replication->event_body)};
    buffer_clear(&replication->event_frame);
    record_encode(&EventFrame_type, &frame, &replication->event_frame);
    return buffer_bytes(&replication->event_frame);
}

/* A recalled command may have taken effect earlier, so it must not be called refused. */
static void refuse_excess(Replication *replication, Client *client, const CommandFrame *command)
{
    Refusal refusal = command->recall ? REFUSE_OUTCOME_UNKNOWN : REFUSE_TOO_MANY_COMMANDS;
    Done done = {.op = command->op, .code = refusal_code(refusal)};
    server_link_queue_event(client->connection.link, encode_event(replication, EVENT_DONE, &done));
}

static void gather_commands(Replication *replication, Client *client, Arena *arena,
                            ZoneInputQueue *inputs)
{
    if (client->command_allowance < COMMAND_BURST)
        client->command_allowance++;
    for (int count = 0; count < COMMANDS_PER_TICK; count++) {
        CommandFrame command;
        if (!server_link_next_command(client->connection.link, arena, &command))
            return;
        if (client->command_allowance == 0) {
            refuse_excess(replication, client, &command);
            continue;
        }
        client->command_allowance--;
        CommandFrame *kept = ARENA_NEW(arena, CommandFrame);
        *kept = command;
        *ARRAY_PUSH(inputs) = (ZoneInput){
            .kind = ZONE_INPUT_COMMAND, .player_id = client->who.player_id, .command = kept};
    }
}

static void gather_move(Client *client, ZoneInputQueue *inputs)
{
    ZoneInput input = {.kind = ZONE_INPUT_MOVE, .player_id = client->who.player_id};
    if (server_link_take_input(client->connection.link, &input.move))
        *ARRAY_PUSH(inputs) = input;
}

static void queue_everyone(Replication *replication)
{
    replication->queue.count = 0;
    size_t cursor = 0;
    for (Client *client; (client = map_next(&replication->clients, &cursor));)
        *ARRAY_PUSH(&replication->queue) = client;
}

/* Each step needs what the one before it fetched. */
static Client *queue_take(const Replication *replication, size_t turn)
{
    Client *const *coming = &replication->queue.items[turn];
    size_t left = replication->queue.count - turn;
    if (left > (size_t)2 * LOOK_AHEAD)
        prefetch(coming[(size_t)2 * LOOK_AHEAD], sizeof(Client));
    if (left > LOOK_AHEAD)
        server_link_prefetch(coming[LOOK_AHEAD]->connection.link);
    return *coming;
}

void replication_gather(Replication *replication, double now_s, Arena *arena,
                        ZoneInputQueue *inputs)
{
    queue_everyone(replication);
    for (size_t turn = 0; turn < replication->queue.count; turn++) {
        Client *client = queue_take(replication, turn);
        Refusal fault = server_link_fault(client->connection.link, now_s);
        if (fault || now_s - client->connection.heard_at_s > SILENCE_LIMIT_S) {
            client_depart(replication, client, fault);
        } else if (client->joined) {
            gather_move(client, inputs);
            gather_commands(replication, client, arena, inputs);
        }
    }
}

static EntityLayout *make_layouts(const Zone *zone)
{
    EntityLayout *layouts = NEW_ARRAY(EntityLayout, zone_class_count());
    for (size_t index = 0; index < zone_class_count(); index++) {
        ShownFields fields = zone_class_fields(zone, index);
        layouts[index] = entity_layout_make(fields.items, fields.count);
    }
    return layouts;
}

static ShownEntity shown_at(const Replication *replication, const Zone *zone, uint32_t slot)
{
    ZoneEntity found = zone_entity(zone, slot);
    return (ShownEntity){found.entity, &replication->layouts[found.class_index]};
}

/* Gives how many there are, at the start of `due_slots`. */
static size_t list_due_slots(Replication *replication, const Zone *zone)
{
    uint32_t live_count = zone_slot_count(zone);
    uint32_t known_count = entity_table_slot_count(replication->entities);
    while (replication->due_slots.count < live_count) {
        *ARRAY_PUSH(&replication->due_slots) = 0;
        *ARRAY_PUSH(&replication->by_slot) = NULL;
    }
    size_t count = 0;
    for (uint32_t slot = 0; slot < live_count; slot++) {
        replication->due_slots.items[count] = slot;
        count += (slot >= known_count) | zone_slot_is_due(zone, slot);
    }
    return count;
}

static void observe_entities(Replication *replication, const Zone *zone)
{
    if (!replication->layouts)
        replication->layouts = make_layouts(zone);
    EntityTable *table = replication->entities;
    entity_table_begin(table, zone_tick(zone));
    size_t count = list_due_slots(replication, zone);
    const uint32_t *slots = replication->due_slots.items;
    for (size_t turn = 0; turn < count; turn++) {
        size_t soon = turn + SLOTS_AHEAD;
        size_t later = soon + SLOTS_AHEAD;
        if (later < count)
            entity_table_prefetch(table, slots[later], shown_at(replication, zone, slots[later]));
        if (soon < count)
            entity_table_prefetch_past(table, slots[soon]);
        entity_table_put(table, slots[turn], shown_at(replication, zone, slots[turn]));
    }
    for (uint32_t slot = zone_slot_count(zone); slot < entity_table_slot_count(table); slot++)
        entity_table_put(table, slot, (ShownEntity){0});
    interest_grid_build(&replication->grid, table, 0);
}

static void observe_avatars(Replication *replication, const Zone *zone)
{
    size_t cursor = 0;
    for (Client *client; (client = map_next(&replication->clients, &cursor));) {
        client_forget_avatar(replication, client);
        client->has_avatar = zone_find_avatar(zone, client->who.player_id, &client->avatar);
        if (client->has_avatar)
            replication->by_slot.items[client->avatar.slot] = client;
    }
}

/* NET-1: only the named player's link ever sees these bytes. */
static void publish_event(Replication *replication, const ZoneOutput *output)
{
    Client *client = map_get_id(&replication->clients, output->player_id);
    if (!client)
        return;
    client->joined |= output->event == EVENT_JOINED;
    if (client->joined)
        server_link_queue_event(client->connection.link,
                                encode_event(replication, output->event, output->body));
}

/* NET-3: to those in range now, so a late joiner gets no past events. */
static void publish_area_event(Replication *replication, const ZoneOutput *output)
{
    Bytes frame = encode_event(replication, output->event, output->body);
    SlotList near = interest_grid_find(&replication->grid, output->position);
    for (size_t index = 0; index < near.count; index++) {
        Client *client = replication->by_slot.items[near.items[index]];
        if (client && client->joined)
            server_link_queue_event(client->connection.link, frame);
    }
}

void replication_publish(Replication *replication, const Zone *zone, ZoneOutputs outputs)
{
    observe_entities(replication, zone);
    observe_avatars(replication, zone);
    for (size_t index = 0; index < outputs.count; index++) {
        const ZoneOutput *output = &outputs.items[index];
        if (output->kind == ZONE_OUTPUT_EVENT)
            publish_event(replication, output);
        else if (output->kind == ZONE_OUTPUT_AREA_EVENT)
            publish_area_event(replication, output);
    }
}

static SnapshotSource snapshot_source(Replication *replication, const Client *client)
{
    Vec3 centre = client->avatar.own.motion.position;
    Tick tick = entity_table_tick(replication->entities);
    bool scans = server_link_needs_scan(client->connection.link, tick, centre);
    SlotList near = interest_grid_find(scans ? &replication->grid : &replication->arrivals, centre);
    return (SnapshotSource){
        .own = &client->avatar.own,
        .around = {replication->entities, centre, near.items, near.count},
        .update_budget = replication->options.update_budget,
    };
}

static void write_client(Replication *replication, Client *client, double now_s)
{
    ConnectionTable *connections = replication->options.connections;
    if (client->joined && client->has_avatar) {
        SnapshotSource source = snapshot_source(replication, client);
        connection_table_write(connections, &client->connection, &source, now_s);
    } else {
        connection_table_write(connections, &client->connection, NULL, now_s);
    }
}

/* Neighbours go one after another, as they need the same entities, which are then in the cache. */
static void queue_by_place(Replication *replication)
{
    const InterestGrid *grid = &replication->grid;
    replication->queue.count = 0;
    for (size_t index = 0; index < grid->entries.count; index++) {
        Client *client = replication->by_slot.items[grid->entries.items[index].slot];
        if (client)
            *ARRAY_PUSH(&replication->queue) = client;
    }
    if (replication->queue.count == replication->clients.count)
        return;
    const EntitySpot *spots = entity_table_spots(replication->entities);
    size_t cursor = 0;
    for (Client *client; (client = map_next(&replication->clients, &cursor));) {
        if (!client->has_avatar || spots[client->avatar.slot].id == 0)
            *ARRAY_PUSH(&replication->queue) = client;
    }
}

void replication_write(Replication *replication, double now_s)
{
    const EntityTable *table = replication->entities;
    interest_grid_build(&replication->arrivals, table, replication->written_at + 1);
    replication->written_at = entity_table_tick(table);

    queue_by_place(replication);
    for (size_t turn = 0; turn < replication->queue.count; turn++) {
        if (turn + 1 < replication->queue.count)
            server_link_prefetch_view(replication->queue.items[turn + 1]->connection.link);
        write_client(replication, queue_take(replication, turn), now_s);
    }
}
