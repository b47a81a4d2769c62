#include "wire/link/client_link.h"

#include "wire/link/channel.h"
#include "wire/link/inputs.h"
#include "wire/link/message_limits.h"

#include <stdlib.h>

enum { SNAPSHOT_ACK_TICKS = 32 };

struct ClientLink {
    int64_t presence;
    Tick tick;
    uint32_t applied; /* bit N: the snapshot of `tick` - N was applied in full */
    OwnState own;
    Replica entities;
    InputSender inputs;
    Buffer encoded_command;
    ChannelSender commands;
    ChannelReceiver events;
};

static void link_release(ClientLink *link)
{
    replica_free(&link->entities);
    buffer_free(&link->encoded_command);
    channel_sender_free(&link->commands);
    channel_receiver_free(&link->events);
}

static void link_restart(ClientLink *link, int64_t presence)
{
    link_release(link);
    *link = (ClientLink){
        .presence = presence,
        .commands.queue_limit = COMMAND_QUEUE_LIMIT,
        .events.message_limit = EVENT_MESSAGE_LIMIT,
    };
}

ClientLink *client_link_create(void)
{
    return NEW(ClientLink);
}

void client_link_destroy(ClientLink *link)
{
    if (link)
        link_release(link);
    free(link);
}

static bool read_own_state(Bytes encoded, OwnState *own)
{
    Arena unused = {0}; /* the record has no text or list, so it takes nothing from here */
    Refusal refusal = record_decode(&OwnState_type, encoded, &unused, own, NULL);
    ASSERT(!unused.first);
    return refusal == ACCEPTED;
}

/* A snapshot that was overtaken is passed over and never acknowledged. */
static bool read_snapshot(ClientLink *link, Reader *section, LinkNews *news)
{
    uint64_t tick = reader_varint(section);
    Bytes encoded_own = reader_prefixed_bytes(section);
    OwnState own;
    if (section->failed || tick > UINT32_MAX || !read_own_state(encoded_own, &own))
        return false;
    if (tick <= link->tick)
        return true;

    bool whole = replica_apply(&link->entities, (Tick)tick, section->rest);
    Tick elapsed = (Tick)tick - link->tick;
    link->applied = (elapsed < SNAPSHOT_ACK_TICKS ? link->applied << elapsed : 0) | whole;
    link->tick = (Tick)tick;
    link->own = own;
    news->snapshot = true;
    return whole;
}

static bool read_section(ClientLink *link, Section *section, double now_s, LinkNews *news)
{
    switch (section->kind) {
    case SECTION_SEGMENT:
        return channel_read_segment(&link->events, &section->body) && !link->events.broken;
    case SECTION_SEGMENT_ACK:
        return channel_read_ack(&link->commands, &section->body, now_s);
    case SECTION_SNAPSHOT:
        return read_snapshot(link, &section->body, news);
    default:
        return true;
    }
}

LinkNews client_link_receive(ClientLink *link, Bytes payload, double now_s)
{
    Reader reader = reader_of(payload);
    int64_t presence = payload_read_presence(&reader);
    LinkNews news = {.new_presence = presence > link->presence, .malformed = presence == 0};
    if (news.malformed || presence < link->presence)
        return news;
    if (news.new_presence)
        link_restart(link, presence);

    Section section;
    while (section_next(&reader, &section))
        news.malformed |= !read_section(link, &section, now_s, &news);
    news.malformed |= reader.failed;
    return news;
}

uint32_t client_link_queue_input(ClientLink *link, PlayerInput input)
{
    return link->presence ? input_sender_queue(&link->inputs, input) : 0;
}

bool client_link_queue_command(ClientLink *link, const CommandFrame *command)
{
    if (!link->presence || record_check(&CommandFrame_type, command, NULL) != ACCEPTED)
        return false;
    buffer_clear(&link->encoded_command);
    record_encode(&CommandFrame_type, command, &link->encoded_command);
    return channel_queue(&link->commands, buffer_bytes(&link->encoded_command));
}

static void write_snapshot_ack(const ClientLink *link, Buffer *payload)
{
    size_t start = section_begin(payload, SECTION_SNAPSHOT_ACK);
    buffer_append_varint(payload, link->tick);
    buffer_append_u32(payload, link->applied);
    section_end(payload, start);
}

bool client_link_write(ClientLink *link, double now_s, size_t size_limit, Buffer *payload)
{
    if (!link->presence)
        return false;
    payload_begin(payload, link->presence);
    if (link->tick)
        write_snapshot_ack(link, payload);
    input_sender_write(&link->inputs, link->own.last_input, payload);
    channel_write_ack(&link->events, payload);
    channel_write_segments(&link->commands, now_s, size_limit, payload);
    return true;
}

bool client_link_next_event(ClientLink *link, Arena *arena, EventFrame *event)
{
    Bytes message;
    while (channel_next_message(&link->events, &message)) {
        if (record_decode(&EventFrame_type, message, arena, event, NULL) == ACCEPTED)
            return true;
    }
    return false;
}

Tick client_link_tick(const ClientLink *link)
{
    return link->tick;
}

const OwnState *client_link_own_state(const ClientLink *link)
{
    return link->tick ? &link->own : NULL;
}

const Replica *client_link_entities(const ClientLink *link)
{
    return &link->entities;
}
