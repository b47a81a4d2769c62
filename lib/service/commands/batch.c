#include "service/commands/batch.h"

#include "content/versions.h"
#include "core/record_field.h"
#include "service/commands/effects.h"
#include "service/commands/fences.h"
#include "service/commands/op_log.h"
#include "service/commands/views.h"

#include <stdlib.h>

const Command *command_find(const ServiceDefinition *definition, const char *method)
{
    for (const Command *command = definition->commands; command->method; command++) {
        if (text_equal(command->method->name, method))
            return command;
    }
    return NULL;
}

HandlerRun *handler_run_of(Work *work)
{
    return CONTAINER_OF(work, HandlerRun, work);
}

HandlerRun handler_run_begin(Batch *batch, Job *job)
{
    Work work = {
        .op = {"", ""},
        .op_name = "",
        .fence = {.zone = ""},
        .world = DEFAULT_WORLD_NAME,
        .now_ms = batch->now_ms,
        .arena = &batch->arena,
        .content = batch->content,
        .context = batch->definition->context,
    };
    if (job) {
        record_clear(job->command->method->reply, job->pre.reply);
        work.request = job->pre.request;
        work.reply = job->pre.reply;
        work.subject = job->pre.envelope.subject;
        work.op = job->pre.envelope.op;
        work.op_name = text_or_empty(job->op_name);
        work.fence = job->pre.envelope.fence;
        work.world = job->pre.envelope.world;
        work.rng = rng_seeded(job->seed);
        work.prepared = job->pre.prepared;
        if (job->look_up)
            work.arena = &job->arena;
    }
    return (HandlerRun){work, batch, job, .is_read_only = batch->is_read_only || !job};
}

void handler_run_fault(HandlerRun *run, const char *what, const char *why)
{
    if (!run->fault)
        run->fault = arena_format(&run->batch->arena, "%s: %s", what, why);
}

bool handler_run_check(HandlerRun *run, const RecordType *type, const void *record)
{
    Failure failure;
    if (record_check(type, record, &failure) == ACCEPTED)
        return true;
    handler_run_fault(run, type->name, failure.text);
    return false;
}

Bytes handler_run_encode(HandlerRun *run, const RecordType *type, const void *record)
{
    buffer_clear(&run->batch->scratch);
    record_encode(type, record, &run->batch->scratch);
    return buffer_bytes(&run->batch->scratch);
}

Refusal handler_run_handle(Work *work)
{
    HandlerRun *run = handler_run_of(work);
    const Command *command = run->job->command;
    Refusal refusal = command->handle(work);
    if (!refusal && !run->is_rehearsal && !run->is_deferred && !run->kept_refusal)
        handler_run_check(run, command->method->reply, work->reply);
    return refusal;
}

static Refusal apply_write(Work *work)
{
    Refusal refusal = fence_check(work);
    return refusal ? refusal : handler_run_handle(work);
}

/* An op's refusal is itself a row to keep, so only a fault undoes the whole of its run. */
static Refusal apply_job(Work *work)
{
    static Handler *const by_kind[] = {
        [METHOD_QUERY] = handler_run_handle,
        [METHOD_WRITE] = apply_write,
        [METHOD_EFFECT] = effect_apply,
    };
    Job *job = handler_run_of(work)->job;
    MethodKind kind = job->command->method->kind;
    if (job->look_up)
        job->outcome = job->look_up(work);
    else
        job->outcome = kind == METHOD_OP ? op_apply(work) : work_try(work, by_kind[kind]);
    return ACCEPTED;
}

static void run_job(Batch *batch, Job *job)
{
    job->must_wait = false;
    job->is_repeat = false;
    job->explained = ACCEPTED;
    HandlerRun run = handler_run_begin(batch, job);
    work_try(&run.work, apply_job);
    job->fault = run.fault;
    if (run.fault) {
        job->outcome = REFUSE_INTERNAL;
        job->must_wait = false;
    }
}

void batch_run(Batch *batch)
{
    working_set_undo(&batch->rows, 0);
    batch->is_rehearsal = false;
    batch->has_awaited_effect = false;
    batch->ids_lacking = 0;
    batch->actions.count = 0;
    for (Job *job = TAILQ_FIRST(&batch->jobs); job; job = TAILQ_NEXT(job, link))
        run_job(batch, job);
    views_build_changed(batch);
    batch->is_rehearsal |= working_set_want_unproven(&batch->rows);
}

void batch_clear(Batch *batch)
{
    ASSERT(TAILQ_EMPTY(&batch->jobs));
    batch->job_count = 0;
    content_release(batch->content);
    batch->content = NULL;
    working_set_clear(&batch->rows);
    arena_reset(&batch->arena);
}

void batch_free(Batch *batch)
{
    working_set_free(&batch->rows);
    arena_free(&batch->arena);
    buffer_free(&batch->scratch);
    free(batch->actions.items);
    free(batch->views.items);
}
