#include "service/runtime/after_commit.h"

#include "service/runtime/alarm_clock.h"
#include "service/runtime/jobs.h"
#include "service/runtime/outbox_sender.h"
#include "service/runtime/publisher.h"

static void send_notices(Service *service, const Batch *batch)
{
    for (size_t index = 0; index < batch->actions.count; index++) {
        const Notice *notice = &batch->actions.items[index].notice;
        if (batch->actions.items[index].kind == AFTER_NOTICE)
            bus_notify(process_bus(service->process), notice->address, notice->method,
                       &(Envelope){.subject = notice->subject}, notice->body);
    }
}

static void send_effects(Service *service, Batch *batch)
{
    const Layout *layout = working_set_layout(&batch->rows, &outbox_table);
    const Group *written = working_set_want(&batch->rows, layout, WHOLE_TABLE);
    for (size_t index = 0; index < written->current.count; index++)
        outbox_sender_send(service->outbox, group_row(written, written->current, index),
                           !batch->has_awaited_effect);
}

void after_commit(Service *service, Batch *batch)
{
    publisher_send(service, batch);
    send_notices(service, batch);
    send_effects(service, batch);
    for (Job *job; (job = job_queue_take(&batch->jobs));)
        job_settle(job);
    for (size_t index = 0; index < batch->actions.count; index++) {
        if (batch->actions.items[index].kind == AFTER_FINISHED)
            jobs_wake(service, batch->actions.items[index].op_name);
        if (batch->actions.items[index].kind == AFTER_ALARM)
            alarm_clock_reset(service->alarms);
    }
}
