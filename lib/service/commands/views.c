#include "service/commands/views.h"

#include "core/log.h"
#include "core/record_field.h"
#include "messages/common.h"

const RecordField *views_list_field(const Views *views)
{
    return &views->notice->request->fields[0];
}

/* A view that cannot be built is left out, so that one bad row does not cost others theirs. */
static bool build_view(Batch *batch, uint64_t subject, void *view)
{
    const Views *views = &batch->definition->views;
    const RecordField *field = views_list_field(views);
    record_clear(field->nested, view);
    HandlerRun run = handler_run_begin(batch, NULL);
    run.work.subject = subject;
    views->build(&run.work, subject, view);
    if (!run.is_rehearsal && !run.fault && handler_run_check(&run, field->nested, view))
        return true;
    if (!run.is_rehearsal)
        LOG(LOG_ERROR, "a view cannot be built", LOG_INTEGER("subject", subject),
            LOG_TEXT("reason", run.fault));
    return false;
}

/* A zone's call subscribes its node to what it changes. So the view goes ahead of the reply even at
 * a replica that has just started, or that the node's own subscription did not reach. */
static void subscribe_callers(Batch *batch)
{
    for (size_t index = 0; index < batch->actions.count; index++) {
        const AfterCommit *action = &batch->actions.items[index];
        if (action->kind == AFTER_CHANGED && action->notice.address)
            subscriptions_add(batch->subscriptions, action->notice.address, action->notice.subject);
    }
}

void work_push(Work *work, const void *view)
{
    HandlerRun *run = handler_run_of(work);
    ASSERT(!run->is_read_only && run->batch->definition->views.build);
    const RecordType *type = views_list_field(&run->batch->definition->views)->nested;
    if (run->is_rehearsal || !handler_run_check(run, type, view))
        return;
    Notice notice = {.subject = view_head(view).subject,
                     .body = record_clone(type, view, &run->batch->arena)};
    *ARRAY_PUSH(&run->batch->actions) = (AfterCommit){AFTER_PUSHED, .notice = notice};
}

static void add_pushed(Batch *batch)
{
    for (size_t index = 0; index < batch->actions.count; index++) {
        const AfterCommit *action = &batch->actions.items[index];
        if (action->kind == AFTER_PUSHED)
            *ARRAY_PUSH(&batch->views) =
                (ChangedView){action->notice.subject, .view = action->notice.body};
    }
}

void views_build_changed(Batch *batch)
{
    subscribe_callers(batch);
    ChangedView *changed = ARENA_ARRAY(&batch->arena, ChangedView, batch->actions.count);
    Map seen = {0};
    for (size_t index = 0; index < batch->actions.count; index++) {
        const AfterCommit *action = &batch->actions.items[index];
        uint64_t subject = action->notice.subject;
        if (action->kind != AFTER_CHANGED || !subscriptions_find(batch->subscriptions, subject))
            continue;
        ChangedView *entry = map_get_id(&seen, subject);
        if (!entry) {
            entry = &changed[seen.count];
            entry->subject = subject;
            map_put_id(&seen, subject, entry);
        }
        entry->change_count++;
    }
    batch->views.count = 0;
    add_pushed(batch);
    for (size_t index = 0; index < seen.count; index++) {
        size_t size = views_list_field(&batch->definition->views)->nested->size;
        void *view = arena_allocate(&batch->arena, 1, size);
        changed[index].view = view;
        if (build_view(batch, changed[index].subject, view))
            *ARRAY_PUSH(&batch->views) = changed[index];
    }
    map_free(&seen);
}

Refusal views_refresh(Work *work)
{
    const HeldVersionList held = ((const HeldVersions *)work->request)->held;
    Batch *batch = handler_run_of(work)->batch;
    const Views *views = &batch->definition->views;
    const RecordField *field = views_list_field(views);
    RecordList list = {arena_allocate(&batch->arena, held.count, field->nested->size), 0};
    size_t bytes = 0;
    for (size_t index = 0; index < held.count && bytes < VIEW_BYTES_PER_MESSAGE; index++) {
        HeldVersion copy = held.items[index];
        HandlerRun run = handler_run_begin(batch, NULL);
        bool differs = views->version(&run.work, copy.subject) != copy.version;
        void *view = field_list_item(field, list, list.count);
        if ((copy.version == 0 || (differs && !run.is_rehearsal)) &&
            build_view(batch, copy.subject, view)) {
            list.count++;
            bytes += handler_run_encode(&run, field->nested, view).size;
        }
    }
    field_set_list(&views->refresh->reply->fields[0], work->reply, list);
    return ACCEPTED;
}
