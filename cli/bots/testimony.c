#include "cli/bots/testimony.h"

#include "core/clock.h"
#include "core/text.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *const recorded_events[] = {
    "joined",    "inventory", "progress",   "party", "quests", "dex",     "notice", "captured",
    "picked_up", "break",     "discovered", "run",   "trade",  "hatched", NULL,
};

/* With any other code, the request had no effect. */
static const char *const unclear_codes[] = {
    "outcome_unknown", "interrupted", "bad_reply", CODE_LEFT, CODE_STALLED, NULL,
};

static bool is_among(const char *const *names, const char *name)
{
    while (*names && !text_equal(*names, name))
        names++;
    return *names != NULL;
}

static void write_line(const Witness *witness, const char *event, const char *data)
{
    fprintf(witness->file,
            "{\"time_ms\":%" PRId64 ",\"bot\":%d,\"player_id\":\"%" PRIu64
            "\",\"event\":\"%s\",\"data\":%s}\n",
            clock_unix_ms(), witness->bot, witness->player_id, event, data);
}

static void write_object(const Witness *witness, const char *event, json_t *data)
{
    char *text = json_dumps(data, JSON_COMPACT);
    write_line(witness, event, text);
    free(text);
    json_decref(data);
}

static bool is_anothers_break(const Witness *witness, const paddock_event *event)
{
    return text_equal(event->name, "break") &&
           (uint64_t)paddock_record_integer(event->data, "player_id") != witness->player_id;
}

void witness_event(const Witness *witness, paddock_client *client, const paddock_event *event)
{
    if (!witness->file)
        return;
    if (event->kind == PADDOCK_EVENT_DISCONNECTED)
        write_object(witness, event->name, json_pack("{s:s}", "code", event->code));
    else if (is_among(recorded_events, event->name) && !is_anothers_break(witness, event))
        write_line(witness, event->name, paddock_event_json(client, event));
}

void witness_outcome(const Witness *witness, const char *deed, const json_t *stakes,
                     const char *code)
{
    if (!witness->file)
        return;
    const char *outcome = is_among(unclear_codes, code) ? "unknown" : "refused";
    json_t *data = json_pack("{s:s, s:s, s:s}", "deed", deed, "outcome",
                             text_is_empty(code) ? "ok" : outcome, "code", code);
    json_object_update_new(data, json_deep_copy(stakes));
    write_object(witness, "done", data);
}

void witness_leaving(const Witness *witness, bool settled)
{
    if (witness->file)
        write_object(witness, "left", json_pack("{s:b}", "settled", settled));
}
