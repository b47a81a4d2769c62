/* A running service, as its parts see it. */
#pragma once

#include "core/retention.h"
#include "process/process.h"
#include "service/commands/batch.h"

typedef struct AlarmClock AlarmClock;
typedef struct OutboxSender OutboxSender;
typedef struct CommitQueue CommitQueue;
typedef struct Pruner Pruner;
typedef struct Statements Statements;

/* Advisory locks are keyed by two numbers. The first is this ("PAD") plus the service's role. */
enum { LOCK_SPACE_BASE = 0x50414400 };

typedef struct {
    Metric *accepted;
    Metric *refused;
    Metric *repeated;
    Metric *faults;
    Metric *latency;
    Metric *jobs;
    Metric *commits;
    Metric *retries;
    Metric *conflicts;
    Metric *stale_writes;
    Metric *loads;
    Metric *effects_sent;
    Metric *effects_unacknowledged;
    Metric *subscriptions;
    Metric *whole_views;
    Metric *view_deltas;
} ServiceMetrics;

struct Service {
    const ServiceDefinition *definition;
    Process *process;
    const char *schema;
    const char *database_url;
    DataRetention retention;
    int cache_mb;
    Arena arena;
    Layouts layouts;
    Command refresh_command;
    Subscriptions subscriptions;
    ServiceMetrics metrics;

    CommitQueue *writes;
    CommitQueue *reads;
    OutboxSender *outbox;
    AlarmClock *alarms;     /* the outbox sender's, whose connection it shares */
    Repeater *tending;      /* paused while there is no job and no effect under way */
    Statements *statements; /* NULL until one is run */
    bool is_migrated;       /* as checked on the present connection for writes */
    bool has_complained;

    Rng seeds; /* of jobs */
    size_t job_count;
    size_t job_bytes;
    Map preparing;    /* the jobs in their `before` step, by caller and call */
    JobQueue waiting; /* for an open op, or for an earlier effect */
    JobQueue asking;  /* another service */
    JobQueue offload_queue;
    size_t offloads_queued;
    size_t offloads_running;
};

/* A connection that works in the service's schema. Exits if the URL is bad. */
Store *service_connect(Service *service, void (*on_change)(void *context), void *context);

/* Brings readiness and the commit queues in line with the connections and the schema. */
void service_review(Service *service);
