/* The jobs that share one transaction, and the running of their handlers. No I/O happens here. */
#pragma once

#include "service/commands/job.h"
#include "service/commands/subscriptions.h"
#include "service/rows/working_set.h"

typedef struct {
    const char *address;
    const Method *method;
    uint64_t subject;
    const void *body;
} Notice;

/* What is to follow the commit. */
typedef struct {
    enum { AFTER_CHANGED, AFTER_PUSHED, AFTER_NOTICE, AFTER_FINISHED, AFTER_ALARM } kind;
    /* AFTER_CHANGED has a subject, and the address of a zone that called. AFTER_PUSHED has a
     * subject, and the view as its body. */
    Notice notice;
    const char *op_name; /* for AFTER_FINISHED */
} AfterCommit;

typedef struct {
    uint64_t subject;
    int64_t change_count; /* in its batch; 0 for one that is pushed whole */
    const void *view;
} ChangedView;

/* The next one is last. */
typedef ARRAY(uint64_t) SpareIds;

typedef struct {
    const ServiceDefinition *definition;
    const Content *content;
    int64_t op_lifetime_ms;
    bool is_read_only;
    Arena arena;
    Buffer scratch;
    WorkingSet rows;
    JobQueue jobs;
    size_t job_count;
    int64_t now_ms;
    SpareIds *spare_ids;
    Subscriptions *subscriptions;

    /* What the latest run came to. */
    bool is_rehearsal;
    bool has_awaited_effect; /* one that is not in the background */
    size_t ids_lacking;
    ARRAY(AfterCommit) actions;
    ARRAY(ChangedView) views;
} Batch;

/* One run of one job's handler. */
typedef struct {
    Work work;
    Batch *batch;
    Job *job; /* NULL while views are built */
    bool is_read_only;
    bool is_rehearsal;
    bool is_deferred;
    Refusal kept_refusal; /* see work_refuse_and_keep */
    size_t ids_used;
    const char *fault;
} HandlerRun;

/* Runs every job afresh on the loaded rows. Unless that was a rehearsal, the outcomes, rows,
 * after-commit actions and views are ready to commit. */
void batch_run(Batch *batch);

/* Forgets its rows. The jobs must have been taken out. */
void batch_clear(Batch *batch);
void batch_free(Batch *batch);

HandlerRun *handler_run_of(Work *work);
HandlerRun handler_run_begin(Batch *batch, Job *job);

/* A bug or a bad row: the job ends as REFUSE_INTERNAL, and all that it did is undone. */
void handler_run_fault(HandlerRun *run, const char *what, const char *why);

/* Faults unless the record is within its limits, since its receiver would refuse it. */
bool handler_run_check(HandlerRun *run, const RecordType *type, const void *record);

/* The bytes last until the next call. */
Bytes handler_run_encode(HandlerRun *run, const RecordType *type, const void *record);

/* The job's handler, and a check of its reply. */
Refusal handler_run_handle(Work *work);

/* NULL if the definition has none of that name. */
const Command *command_find(const ServiceDefinition *definition, const char *method);
