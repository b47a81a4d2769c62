#include "gateway/rest/readiness.h"

#include "core/clock.h"
#include "core/map.h"
#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    UPDATE_INTERVAL_MS = 100,
    DOWN_AFTER_UPDATES = 50, /* not seconds, which would count a pause of this gateway */
};

static const double PROBE_INTERVAL_S = 1.0;
static const double PROBE_LIMIT_S = 2.0;

/* How long a gateway that starts waits for a service that the game can do without. */
static const double START_PATIENCE_S = 10;

/* What one process in the directory last said of itself. */
typedef struct {
    uint64_t instance;
    bool is_ready;
    bool is_listed;
    BusCallId call;
    double ask_at;
} Probe;

struct Readiness {
    Process *process;
    Repeater *updates;
    Map probes;           /* by instance */
    double patient_until; /* 0 once it has been ready */
    int64_t updates_since_ready[ROLE_COUNT];
};

static bool is_confirmed(const Readiness *readiness, const ProcessEntry *entry)
{
    const Probe *probe = map_get_id(&readiness->probes, entry->instance);
    return probe && probe->is_ready;
}

static bool has_ready_process(const Readiness *readiness, Role role)
{
    ProcessEntryList entries = process_directory(readiness->process)->processes;
    for (size_t index = 0; index < entries.count; index++) {
        const ProcessEntry *entry = &entries.items[index];
        if (entry->role == role && entry->ready && is_confirmed(readiness, entry))
            return true;
    }
    return false;
}

static bool check(const Readiness *readiness, Failure *reason)
{
    if (!process_directory_is_fresh(readiness->process))
        return FAIL(reason, "the world service or its database is not answering");
    for (int role = 0; role < SERVICE_ROLE_COUNT; role++) {
        bool is_needed =
            service_is_essential((Role)role) || clock_seconds() < readiness->patient_until;
        if (is_needed && !has_ready_process(readiness, (Role)role))
            return FAIL(reason, "the %s service is not ready", Role_names[role]);
    }
    return has_ready_process(readiness, ROLE_SIM_NODE) || FAIL(reason, "no sim-node is ready");
}

static void on_identified(void *context, const BusReply *reply)
{
    Readiness *readiness = context;
    Probe *probe = map_get_id(&readiness->probes, reply->tag);
    const ProcessEntry *entry = reply->body;
    probe->is_ready = entry && entry->ready && entry->instance == probe->instance;
    if (entry && entry->ready)
        readiness->updates_since_ready[entry->role] = 0;
    probe->call = 0;
    if (probe->is_ready)
        return;
    probe->ask_at = 0;
    repeater_resume(readiness->updates);
}

/* All are asked together, so that an idle gateway wakes once for them. */
static double next_round_at(void)
{
    return (floor(clock_seconds() / PROBE_INTERVAL_S) + 1) * PROBE_INTERVAL_S;
}

static void probe_process(Readiness *readiness, const ProcessEntry *entry)
{
    Probe *probe = map_get_id(&readiness->probes, entry->instance);
    if (!probe) {
        probe = NEW(Probe);
        probe->instance = entry->instance;
        map_put_id(&readiness->probes, probe->instance, probe);
    }
    probe->is_listed = true;
    if (probe->call || clock_seconds() < probe->ask_at)
        return;
    BusCall call = {
        .method = &service_identify_method,
        .address = entry->address,
        .timeout_s = PROBE_LIMIT_S,
        .on_reply = on_identified,
        .context = readiness,
        .tag = probe->instance,
    };
    probe->call = bus_call(process_bus(readiness->process), &call);
    probe->ask_at = next_round_at();
}

/* Removes the probes that have not been marked as listed since the last time. */
static void forget_unlisted(Readiness *readiness)
{
    size_t cursor = 0;
    for (Probe *probe; (probe = map_next(&readiness->probes, &cursor));) {
        if (probe->is_listed) {
            probe->is_listed = false;
            continue;
        }
        bus_cancel(process_bus(readiness->process), probe->call);
        free(map_remove_id(&readiness->probes, probe->instance));
    }
}

static bool are_all_confirmed(const Readiness *readiness)
{
    size_t cursor = 0;
    for (const Probe *probe; (probe = map_next(&readiness->probes, &cursor));) {
        if (!probe->is_ready)
            return false;
    }
    return true;
}

static void update(void *context)
{
    Readiness *readiness = context;
    if (process_is_stopping(readiness->process))
        return;
    ProcessEntryList entries = process_directory(readiness->process)->processes;
    for (size_t index = 0; index < entries.count; index++) {
        if (entries.items[index].role != ROLE_GATEWAY)
            probe_process(readiness, &entries.items[index]);
    }
    forget_unlisted(readiness);

    Failure reason;
    bool is_ready = check(readiness, &reason);
    if (is_ready) {
        readiness->patient_until = 0;
        process_set_ready(readiness->process);
    } else {
        process_set_unready(readiness->process, reason.text);
    }
    if (is_ready && are_all_confirmed(readiness))
        repeater_pause(readiness->updates, next_round_at() - clock_seconds());
    else
        repeater_resume(readiness->updates);
}

static void on_interval(void *context)
{
    Readiness *readiness = context;
    for (int role = 0; role < ROLE_COUNT; role++)
        readiness->updates_since_ready[role]++;
    update(readiness);
}

bool readiness_is_down(const Readiness *readiness, Role role)
{
    return readiness->updates_since_ready[role] > DOWN_AFTER_UPDATES;
}

Readiness *readiness_create(Process *process)
{
    Readiness *readiness = NEW(Readiness);
    readiness->process = process;
    readiness->patient_until = clock_seconds() + START_PATIENCE_S;
    readiness->updates = process_every(process, UPDATE_INTERVAL_MS, on_interval, readiness);
    process_on_directory(process, update, readiness);
    return readiness;
}

void readiness_destroy(Readiness *readiness)
{
    forget_unlisted(readiness);
    map_free(&readiness->probes);
    free(readiness);
}
