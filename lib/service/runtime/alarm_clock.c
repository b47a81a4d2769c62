#include "service/runtime/alarm_clock.h"

#include "content/content.h"
#include "core/clock.h"
#include "core/log.h"

#include <stdlib.h>

static const double CALL_LIMIT_S = 2;
static const double RETRY_PAUSE_S = 1;
static const double LONGEST_PAUSE_S = 16; /* a replica that has died may have set one */

/* Those that were set under another pack are due. Two ranges can use the index, as <> cannot. */
static const char earliest_sql[] =
    "(SELECT subject, 0::bigint, world FROM alarms WHERE pack < $1[1] OR pack > $1[1] LIMIT 256)"
    " UNION ALL"
    " (SELECT subject, at_ms - unix_ms(), world FROM alarms ORDER BY at_ms LIMIT 256)"
    " ORDER BY 2 LIMIT 256";

struct AlarmClock {
    Service *service;
    Store *store;
    double due_s;
    size_t calls;       /* under way */
    int64_t generation; /* of the pack, at the last reading */
};

AlarmClock *alarm_clock_create(Service *service, Store *store)
{
    AlarmClock *clock = NEW(AlarmClock);
    *clock = (AlarmClock){service, store, .due_s = 0};
    return clock;
}

void alarm_clock_destroy(AlarmClock *clock)
{
    bus_cancel_all(process_bus(clock->service->process), clock);
    free(clock);
}

static void read_again_within(AlarmClock *clock, double pause_s)
{
    clock->due_s = fmin(clock->due_s, clock_seconds() + pause_s);
    repeater_resume(clock->service->tending);
}

void alarm_clock_reset(AlarmClock *clock)
{
    read_again_within(clock, 0);
}

static void on_called(void *context, const BusReply *reply)
{
    AlarmClock *clock = context;
    clock->calls--;
    read_again_within(clock, reply->refusal ? RETRY_PAUSE_S : 0);
}

static void call(AlarmClock *clock, uint64_t subject, const char *world)
{
    Process *process = clock->service->process;
    BusCall call = {
        .method = clock->service->definition->alarm,
        .address = process_entry(process)->address,
        .envelope = {.subject = subject, .world = world},
        .timeout_s = CALL_LIMIT_S,
        .on_reply = on_called,
        .context = clock,
    };
    clock->calls++;
    bus_call(process_bus(process), &call);
}

static void on_read(void *context, const StoreOutcome *outcome)
{
    AlarmClock *clock = context;
    if (outcome->status == STORE_REJECTED)
        LOG(LOG_ERROR, "cannot read the alarms", LOG_TEXT("reason", outcome->error));
    if (outcome->status != STORE_DONE) {
        read_again_within(clock, RETRY_PAUSE_S);
        return;
    }
    const StoreRows *rows = outcome->results[outcome->count - 1];
    for (size_t row = 0; row < store_row_count(rows); row++) {
        int64_t left_ms = store_integer(rows, row, 1);
        if (left_ms > 0) {
            read_again_within(clock, (double)left_ms / MS_PER_SECOND);
            return;
        }
        call(clock, (uint64_t)store_integer(rows, row, 0), store_text(rows, row, 2));
    }
}

double alarm_clock_due_s(const AlarmClock *clock)
{
    const Process *process = clock->service->process;
    if (!clock->service->definition->alarm || clock->calls > 0 ||
        !process_content_is_confirmed(process))
        return INFINITY;
    return clock->generation == process_content_generation(process) ? clock->due_s : 0;
}

void alarm_clock_tend(AlarmClock *clock)
{
    double now_s = clock_seconds();
    if (now_s < alarm_clock_due_s(clock) || !store_is_idle(clock->store))
        return;
    clock->due_s = now_s + LONGEST_PAUSE_S;
    const Process *process = clock->service->process;
    clock->generation = process_content_generation(process);
    StoreArray pack = {.type = STORE_TEXT};
    store_array_add_bytes(&pack, bytes_of_text(process_content(process)->hash));
    store_add(clock->store, earliest_sql, &pack, 1);
    store_array_free(&pack);
    store_send(clock->store, on_read, clock);
}
