#include "cli/bots/chatter.h"

#include "core/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { PERCENT = 100, ORDER_SIZE = 192, DECIMAL = 10 };

void chatter_add(Chatter *chatter, Voice *voice)
{
    *ARRAY_PUSH(&chatter->voices) = voice;
}

void chatter_remove(Chatter *chatter, Voice *voice)
{
    for (size_t i = chatter->voices.count; i-- > 0;) {
        if (chatter->voices.items[i] == voice)
            chatter->voices.items[i] = chatter->voices.items[--chatter->voices.count];
    }
    map_free(&voice->last_heard);
}

static ChatChannel choose_channel(const Chatter *chatter, const Voice *speaker)
{
    static const ChatChannel others[] = {CHAT_NEAR, CHAT_GROUP, CHAT_DIRECT};
    size_t number = chatter->sent.count;
    size_t percent = (size_t)chatter->world_percent;
    if (number * percent % PERCENT < percent)
        return CHAT_WORLD;
    ChatChannel channel = others[(number + number / chatter->voices.count) % COUNT_OF(others)];
    return channel == CHAT_GROUP && !speaker->group_id ? CHAT_DIRECT : channel;
}

static int count_hearers(const Chatter *chatter, const Voice *speaker, ChatChannel channel)
{
    if (channel == CHAT_WORLD)
        return (int)chatter->voices.count;
    if (channel != CHAT_GROUP)
        return channel == CHAT_DIRECT;
    int members = 0;
    for (size_t i = 0; i < chatter->voices.count; i++)
        members += chatter->voices.items[i]->group_id == speaker->group_id;
    return members;
}

static void speak(Chatter *chatter, double now)
{
    size_t number = chatter->sent.count;
    size_t count = chatter->voices.count;
    Voice *speaker = chatter->voices.items[number % count];
    ChatChannel channel = choose_channel(chatter, speaker);
    uint64_t to = chatter->voices.items[(number + 1) % count]->player_id;
    char order[ORDER_SIZE];
    snprintf(order, sizeof order,
             "{\"channel\": \"%s\", \"to\": \"%" PRIu64 "\", "
             "\"text\": \"%zu: has anyone seen a sprout by the old barrow?\"}",
             ChatChannel_names[channel], channel == CHAT_DIRECT ? to : 0, number);
    speaker->request = paddock_send_json(speaker->client, "say", order);
    speaker->message = number;
    *ARRAY_PUSH(&chatter->sent) = (SentMessage){now, count_hearers(chatter, speaker, channel)};
}

void chatter_update(Chatter *chatter, double now)
{
    if (chatter->began == 0)
        chatter->began = now;
    while (chatter->voices.count > 0 &&
           (double)chatter->sent.count < (now - chatter->began) * chatter->rate)
        speak(chatter, now);
}

/* Anything else that is said in the world is ignored. */
static void note_message(Chatter *chatter, Voice *hearer, paddock_record message, double now)
{
    char *end = NULL;
    size_t number = strtoul(paddock_record_text(message, "text"), &end, DECIMAL);
    if (*end != ':' || number >= chatter->sent.count)
        return;
    uint64_t sender = (uint64_t)paddock_record_integer(message, "from");
    size_t last = (uintptr_t)map_get_id(&hearer->last_heard, sender);
    if (number + 1 == last) {
        chatter->repeated++;
        return;
    }
    chatter->out_of_order += number + 1 < last;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the map holds numbers */
    map_put_id(&hearer->last_heard, sender, (void *)(uintptr_t)(number + 1));
    SentMessage *sent = &chatter->sent.items[number];
    latencies_add(&chatter->delays, now - sent->sent_at);
    sent->unheard -= sent->unheard > 0;
}

void chatter_note_event(Chatter *chatter, Voice *voice, const paddock_event *event, double now)
{
    if (text_equal(event->name, "chat")) {
        note_message(chatter, voice, event->data, now);
    } else if (text_equal(event->name, "group")) {
        voice->group_id = (uint64_t)paddock_record_integer(event->data, "id");
    } else if (event->request && event->request == voice->request && *event->code) {
        chatter->refused++;
        chatter->sent.items[voice->message].unheard = 0;
    }
}

json_t *chatter_summarise(const Chatter *chatter)
{
    json_int_t missing = 0;
    for (size_t i = 0; i < chatter->sent.count; i++)
        missing += chatter->sent.items[i].unheard;
    return json_pack("{s:I, s:i, s:I, s:I, s:i, s:i, s:i, s:i, s:i}", "sent",
                     (json_int_t)chatter->sent.count, "refused", chatter->refused, "heard",
                     (json_int_t)chatter->delays.count, "missing", missing, "repeated",
                     chatter->repeated, "out_of_order", chatter->out_of_order, "delay_ms",
                     latencies_percentile_ms(&chatter->delays, 50), "delay_p99_ms",
                     latencies_percentile_ms(&chatter->delays, 99), "delay_max_ms",
                     latencies_percentile_ms(&chatter->delays, 100));
}

void chatter_free(Chatter *chatter)
{
    free((void *)chatter->voices.items);
    free(chatter->sent.items);
}
