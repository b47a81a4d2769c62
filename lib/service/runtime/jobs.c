#include "service/runtime/jobs.h"

#include "core/clock.h"
#include "core/log.h"
#include "core/record_field.h"
#include "messages/delivery.h"
#include "service/commands/fences.h"
#include "service/commands/op_log.h"
#include "service/runtime/commit_queue.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

enum {
    JOB_LIMIT = 8192,
    JOB_BYTE_LIMIT = 64 * 1024 * 1024,
};

/* A caller that is told of no outcome asks again, so no job needs to wait for long. */
static const double RETRY_INTERVAL_S = 0.1;
static const double WAIT_LIMIT_S = 1;

static void count_answer(const Job *job, Refusal refusal)
{
    const ServiceMetrics *metrics = &job->service->metrics;
    Metric *outcome = refusal ? metrics->refused : metrics->accepted;
    metric_add(job->is_repeat ? metrics->repeated : outcome, 1);
    metric_add(metrics->stale_writes, refusal == REFUSE_STALE_EPOCH);
    metric_observe(metrics->latency, clock_seconds() - job->arrived_at_s);
}

static void end_preparing(Job *job)
{
    if (job->call_name)
        map_remove_text(&job->service->preparing, job->call_name);
    job->call_name = NULL;
}

static void answer(Job *job, Refusal refusal)
{
    Service *service = job->service;
    Bus *bus = process_bus(service->process);
    if (refusal)
        bus_refuse(bus, &job->token, refusal, job_detail(job, refusal));
    else
        bus_reply(bus, &job->token, job->command->method, job->pre.reply);
    count_answer(job, refusal);
    end_preparing(job);
    service->job_count--;
    service->job_bytes -= job->size;
    free(job->ids.items);
    arena_free(&job->arena);
    free(job);
}

void pre_handler_answer(PreHandler *pre, Refusal refusal)
{
    answer(CONTAINER_OF(pre, Job, pre), refusal);
}

void job_give_up(Job *job)
{
    answer(job, job->may_have_applied ? REFUSE_OUTCOME_UNKNOWN : REFUSE_UNAVAILABLE);
}

void job_fail(Job *job, const char *reason)
{
    LOG(LOG_ERROR, "a command failed", LOG_TEXT("method", job->command->method->name),
        LOG_INTEGER("subject", job->pre.envelope.subject), LOG_TEXT("reason", reason));
    metric_add(job->service->metrics.faults, 1);
    answer(job, job->may_have_applied ? REFUSE_OUTCOME_UNKNOWN : REFUSE_INTERNAL);
}

void job_settle(Job *job)
{
    double now_s = clock_seconds();
    if (job->fault) {
        job_fail(job, job->fault);
    } else if (job->must_wait && now_s < job->arrived_at_s + WAIT_LIMIT_S) {
        job->may_have_applied = true;
        job->queued_at_s = now_s;
        job->ids.count = 0;
        TAILQ_INSERT_TAIL(&job->service->waiting, job, link);
    } else if (job->outcome) {
        answer(job, job->outcome);
    } else if (job->look_up) {
        job->look_up = NULL;
        job->next(&job->pre);
    } else {
        if (job->command->after)
            job->command->after(&job->pre);
        answer(job, ACCEPTED);
    }
}

void jobs_wake(Service *service, const char *op_name)
{
    Job *next = NULL;
    for (Job *job = TAILQ_FIRST(&service->waiting); job; job = next) {
        next = TAILQ_NEXT(job, link);
        if (text_equal(job->op_name, op_name)) {
            TAILQ_REMOVE(&service->waiting, job, link);
            commit_queue_submit(service->writes, job);
        }
    }
}

void jobs_retry_waiting(Service *service, double now_s)
{
    JobQueue *waiting = &service->waiting;
    while (!TAILQ_EMPTY(waiting) && TAILQ_FIRST(waiting)->queued_at_s < now_s - RETRY_INTERVAL_S)
        commit_queue_submit(service->writes, job_queue_take(waiting));
}

void jobs_drain(Service *service)
{
    for (Job *job; (job = job_queue_take(&service->asking));) {
        bus_cancel_all(process_bus(service->process), job);
        job_give_up(job);
    }
    for (Job *job; (job = job_queue_take(&service->offload_queue));)
        job_give_up(job);
    while (service->offloads_running > 0)
        uv_run(process_loop(service->process), UV_RUN_ONCE);
    for (Job *job; (job = job_queue_take(&service->waiting));)
        job_give_up(job);
}

void pre_handler_proceed(PreHandler *pre)
{
    Job *job = CONTAINER_OF(pre, Job, pre);
    const Method *method = job->command->method;
    end_preparing(job);
    pre->envelope = *(Envelope *)record_clone(&Envelope_type, &pre->envelope, &job->arena);
    job->op_name = op_name(pre->envelope.op, &job->arena);
    if (method->kind == METHOD_OP) {
        job->receipt_key = op_receipt_key(job->op_name, &job->arena);
        job->fingerprint = op_fingerprint(method, pre->envelope.subject, pre->request, &job->arena);
    }
    commit_queue_submit(method->kind == METHOD_QUERY ? job->service->reads : job->service->writes,
                        job);
    /* It may end the op that caused it, whose caller is then answered by the same commit. */
    if (method->kind == METHOD_EFFECT && *job->op_name)
        jobs_wake(job->service, job->op_name);
}

static Refusal check_admission(const Service *service, const Command *command,
                               const BusRequest *request)
{
    if (process_is_stopping(service->process))
        return REFUSE_UNAVAILABLE;
    if (service->job_count >= JOB_LIMIT || service->job_bytes >= JOB_BYTE_LIMIT)
        return REFUSE_OVERLOADED;
    if (!command)
        return REFUSE_UNKNOWN_METHOD;
    const Envelope *envelope = &request->envelope;
    bool is_op = command->method->kind == METHOD_OP;
    bool is_recall = is_op && envelope->recall;
    bool lacks_subject = command->needs_subject && envelope->subject == 0 && !is_recall;
    bool lacks_op = is_op && text_is_empty(envelope->op.key);
    return lacks_subject || lacks_op ? REFUSE_MISSING_FIELD : ACCEPTED;
}

static Envelope copy_envelope(const Envelope *sent, Arena *arena)
{
    Envelope envelope = *(Envelope *)record_clone(&Envelope_type, sent, arena);
    if (text_is_empty(envelope.world))
        envelope.world = world_of_zone(envelope.fence.zone, arena);
    return envelope;
}

/* NULL if the request was refused. The job has no body yet. */
static Job *admit(Service *service, const Command *command, const BusRequest *request)
{
    Refusal refusal = check_admission(service, command, request);
    if (refusal) {
        bus_refuse(process_bus(service->process), &request->token, refusal,
                   refusal == REFUSE_MISSING_FIELD ? "the envelope lacks a subject or op id" : "");
        metric_add(service->metrics.refused, 1);
        return NULL;
    }
    Job *job = NEW(Job);
    job->service = service;
    job->command = command;
    job->token = request->token;
    job->size = request->encoded.size;
    job->arrived_at_s = clock_seconds();
    job->seed = rng_next(&service->seeds);
    job->pre = (PreHandler){
        .envelope = copy_envelope(&request->envelope, &job->arena),
        .reply = arena_allocate(&job->arena, 1, command->method->reply->size),
        .arena = &job->arena,
        .context = service->definition->context,
    };
    record_clear(command->method->reply, job->pre.reply);
    repeater_resume(service->tending);
    service->job_count++;
    service->job_bytes += job->size;
    return job;
}

/* An effect is sent again under new call ids, so it goes by its place in the outbox. */
static const char *name_call(Job *job)
{
    if (job->sender)
        return arena_format(&job->arena, "%s %" PRIu64 " %" PRId64, job->sender,
                            job->pre.envelope.subject, job->number);
    return arena_format(&job->arena, "%s %" PRIu64, job->token.address, job->token.call);
}

/* The bus resends a call that takes long. Such a copy is turned away, or each would queue the same
 * slow work again behind the first. */
static void prepare(Job *job)
{
    Map *preparing = &job->service->preparing;
    const char *name = name_call(job);
    if (map_get_text(preparing, name)) {
        job_give_up(job);
        return;
    }
    if (job->token.call != 0) {
        job->call_name = name;
        map_put_text(preparing, name, job);
    }
    job->command->before(&job->pre);
}

static void begin(Job *job, const void *body)
{
    job->pre.request = body;
    if (job->command->before)
        prepare(job);
    else
        pre_handler_proceed(&job->pre);
}

static const Command *find_any_command(const Service *service, const Method *method)
{
    if (method_equal(method, raise_fence_command.method))
        return &raise_fence_command;
    const Command *command = command_find(service->definition, method->name);
    return command ? command : &service->refresh_command;
}

static void on_request(void *context, const BusRequest *request)
{
    Job *job = admit(context, find_any_command(context, request->method), request);
    if (job)
        begin(job, record_clone(request->method->request, request->body, &job->arena));
}

static void on_delivery(void *context, const BusRequest *request)
{
    Service *service = context;
    const Delivery *delivery = request->body;
    const Command *command = command_find(service->definition, delivery->method);
    bool is_effect = command && command->method->kind == METHOD_EFFECT;
    Job *job = admit(service, is_effect ? command : NULL, request);
    if (!job)
        return;
    job->sender = arena_copy_text(&job->arena, delivery->sender);
    job->number = delivery->number;
    const RecordType *type = job->command->method->request;
    void *body = arena_allocate(&job->arena, 1, type->size);
    Failure failure;
    if (record_decode(type, delivery->body, &job->arena, body, &failure) == ACCEPTED)
        begin(job, body);
    else
        job_fail(job, failure.text);
}

void jobs_listen(Service *service)
{
    randombytes_buf(&service->seeds, sizeof service->seeds);
    Bus *bus = process_bus(service->process);
    bus_handle(bus, &service_deliver_method, on_delivery, service);
    bus_handle(bus, raise_fence_command.method, on_request, service);
    if (service->refresh_command.method)
        bus_handle(bus, service->refresh_command.method, on_request, service);
    for (const Command *command = service->definition->commands; command->method; command++) {
        ASSERT(command->method->kind != METHOD_NOTICE);
        if (command->method->kind != METHOD_EFFECT)
            bus_handle(bus, command->method, on_request, service);
    }
}
