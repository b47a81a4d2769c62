#include "service/commands/effects.h"

#include "messages/delivery.h"
#include "service/commands/batch.h"
#include "service/commands/own_tables.h"

static int64_t last_written(Work *work, uint64_t subject, const char *receiver)
{
    OutboxHeadRowList heads = outbox_heads_rows(work, BY_ID(subject));
    for (size_t index = 0; index < heads.count; index++) {
        if (text_equal(heads.items[index].receiver, receiver))
            return heads.items[index].number;
    }
    return 0;
}

void work_send_in(Work *work, const char *world, const Method *effect, uint64_t subject,
                  const void *request)
{
    ASSERT(effect->kind == METHOD_EFFECT && (int)effect->receiver < SERVICE_ROLE_COUNT);
    HandlerRun *run = handler_run_of(work);
    const char *receiver = Role_names[effect->receiver];
    int64_t number = last_written(work, subject, receiver) + 1;
    if (run->is_rehearsal || !handler_run_check(run, effect->request, request))
        return;
    Bytes body = handler_run_encode(run, effect->request, request);
    if (body.size > EFFECT_SIZE_LIMIT)
        handler_run_fault(run, effect->name, "too large for the outbox");
    run->batch->has_awaited_effect |= !effect->is_background;
    outbox_heads_put(work, &(OutboxHeadRow){subject, receiver, number});
    outbox_put(work, &(OutboxRow){receiver, subject, number, effect->name, body, work->op.caller,
                                  work->op.key, work->now_ms, world});
}

void work_send(Work *work, const Method *effect, uint64_t subject, const void *request)
{
    work_send_in(work, work->world, effect, subject, request);
}

static int64_t last_applied(Work *work, const char *sender)
{
    InboxRowList streams = inbox_rows(work, BY_ID(work->subject));
    for (size_t index = 0; index < streams.count; index++) {
        if (text_equal(streams.items[index].sender, sender))
            return streams.items[index].number;
    }
    return 0;
}

Refusal effect_apply(Work *work)
{
    HandlerRun *run = handler_run_of(work);
    Job *job = run->job;
    int64_t applied = last_applied(work, job->sender);
    if (job->number <= applied) {
        job->is_repeat = true;
        return ACCEPTED;
    }
    if (job->number > applied + 1 && !run->is_rehearsal) {
        job->must_wait = true;
        return REFUSE_OUT_OF_ORDER;
    }
    Refusal refusal = handler_run_handle(work);
    if (refusal)
        handler_run_fault(run, "an effect was refused", refusal_code(refusal));
    inbox_put(work, &(InboxRow){work->subject, job->sender, job->number});
    return refusal;
}
