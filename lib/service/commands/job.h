/* One request, from its arrival to its answer. */
#pragma once

#include "bus/bus.h"
#include "core/memory.h"
#include "messages/common.h"
#include "service/service.h"

#include <sys/queue.h>

typedef struct Service Service;

typedef struct Job {
    PreHandler pre;
    Arena arena;
    Service *service;
    const Command *command;
    BusToken token;
    size_t size; /* of the request, encoded */
    double arrived_at_s;
    double queued_at_s;
    TAILQ_ENTRY(Job) link;

    const char *op_name;
    const char *receipt_key; /* of an op, like the next */
    Bytes fingerprint;
    const char *sender; /* of an effect, with its number */
    int64_t number;

    /* The pre-handler step under way. */
    const char *call_name; /* its key among the service's `preparing`, or NULL */
    Handler *look_up;
    PreHandlerStep *offloaded;
    PreHandlerStep *next;
    const Method *asked;
    PreHandlerReply *on_reply;
    uv_work_t thread_work;

    /* Each run of the handler gets the same dice and ids. */
    uint64_t seed;
    ARRAY(uint64_t) ids;

    /* What the latest run came to. */
    Refusal outcome;
    Refusal explained; /* the refusal that `detail` is about */
    const char *detail;
    const char *fault; /* why it is REFUSE_INTERNAL */
    bool must_wait;    /* its op is open, or an earlier effect is missing */
    bool is_repeat;

    bool may_have_applied;
} Job;

/* What its handler said of this refusal, or "". */
static inline const char *job_detail(const Job *job, Refusal refusal)
{
    return refusal && refusal == job->explained ? job->detail : "";
}

typedef TAILQ_HEAD(JobQueue, Job) JobQueue;

/* NULL if the queue is empty. */
static inline Job *job_queue_take(JobQueue *queue)
{
    Job *job = TAILQ_FIRST(queue);
    if (job)
        TAILQ_REMOVE(queue, job, link);
    return job;
}
