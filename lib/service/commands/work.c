/* The rest of work.h is in op_log.c, effects.c and views.c. */
#include "messages/data.h"
#include "service/commands/batch.h"
#include "service/commands/own_tables.h"
#include "json/record_json.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool work_is_rehearsal(const Work *work)
{
    return CONTAINER_OF(work, const HandlerRun, work)->is_rehearsal;
}

Refusal work_try(Work *work, Handler *step)
{
    HandlerRun *run = handler_run_of(work);
    Batch *batch = run->batch;
    size_t mark = working_set_mark(&batch->rows);
    size_t action_count = batch->actions.count;
    bool was_deferred = run->is_deferred;

    Refusal refusal = step(work);
    if (run->fault)
        refusal = REFUSE_INTERNAL;
    if (refusal) {
        working_set_undo(&batch->rows, mark);
        batch->actions.count = action_count;
        run->is_deferred = was_deferred;
    }
    return refusal;
}

Refusal work_refuse(Work *work, Refusal refusal, const char *format, ...)
{
    char detail[FAILURE_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    Job *job = handler_run_of(work)->job;
    job->explained = refusal;
    job->detail = arena_copy_text(&job->arena, detail);
    return refusal;
}

void work_fault(Work *work, const char *what, const char *why)
{
    handler_run_fault(handler_run_of(work), what, why);
}

Refusal work_canonical_json(Work *work, const char *text, const char **canonical)
{
    json_t *json = NULL;
    Failure failure;
    if (json_parse(bytes_of_text(text_is_empty(text) ? "null" : text), &json, &failure))
        return work_refuse(work, REFUSE_BAD_JSON, "a value is not JSON, or has a NUL in it");
    *canonical = json_canonical_text(json, work->arena);
    json_decref(json);
    if (!*canonical || strlen(*canonical) > DATA_VALUE_LIMIT)
        return work_refuse(work, REFUSE_VALUE_TOO_LARGE, "a value may have %d bytes, %d deep",
                           DATA_VALUE_LIMIT, JSON_VALUE_DEPTH_LIMIT);
    return ACCEPTED;
}

uint64_t work_new_id(Work *work)
{
    HandlerRun *run = handler_run_of(work);
    ASSERT(!run->is_read_only);
    Batch *batch = run->batch;
    Job *job = run->job;
    if (run->ids_used == job->ids.count && batch->spare_ids->count > 0)
        *ARRAY_PUSH(&job->ids) = batch->spare_ids->items[--batch->spare_ids->count];
    if (run->ids_used < job->ids.count)
        return job->ids.items[run->ids_used++];

    /* A stand-in, until the next trip brings more. */
    run->is_rehearsal = true;
    batch->is_rehearsal = true;
    return INT64_MAX - batch->ids_lacking++;
}

bool work_is_claimed(Work *work, const char *claim)
{
    return claims_row(work, BY_TEXT(claim)) != NULL;
}

Refusal work_claim(Work *work, const char *claim)
{
    if (work_is_claimed(work, claim))
        return REFUSE_ALREADY_CLAIMED;
    claims_put(work, &(ClaimRow){claim, work->op_name, work->now_ms});
    return ACCEPTED;
}

void work_changed(Work *work, uint64_t subject)
{
    HandlerRun *run = handler_run_of(work);
    ASSERT(!run->is_read_only && run->batch->definition->views.build);
    const char *node = text_is_empty(work->fence.zone) ? NULL : run->job->token.address;
    *ARRAY_PUSH(&run->batch->actions) =
        (AfterCommit){AFTER_CHANGED, .notice = {node, .subject = subject}};
}

void work_set_alarm(Work *work, uint64_t subject, int64_t at_ms)
{
    HandlerRun *run = handler_run_of(work);
    ASSERT(run->batch->definition->alarm);
    AlarmRow alarm = {subject, at_ms, work->world, work->content->hash};
    if (at_ms == 0) {
        alarms_delete(work, &alarm);
        return;
    }
    alarms_put(work, &alarm);
    *ARRAY_PUSH(&run->batch->actions) = (AfterCommit){.kind = AFTER_ALARM};
}

void work_notify(Work *work, const char *address, const Method *notice, uint64_t subject,
                 const void *request)
{
    HandlerRun *run = handler_run_of(work);
    ASSERT(!run->is_read_only && notice->kind == METHOD_NOTICE);
    Arena *arena = &run->batch->arena;
    *ARRAY_PUSH(&run->batch->actions) = (AfterCommit){
        AFTER_NOTICE,
        .notice = {arena_copy_text(arena, address), notice, subject,
                   record_clone(notice->request, request, arena)},
    };
}
