#include "services/world/shutdown.h"

#include "messages/announcement.h"
#include "services/world/context.h"
#include "services/world/registry.h"
#include "services/world/schedule.h"
#include "services/world/sessions.h"

#include <signal.h>

enum { MINUTE_S = 60, HOUR_S = 60 * MINUTE_S, NO_JOINS_S = MINUTE_S, PARTING_MS = 2000 };

static const int WARNINGS_S[] = {3600, 1800, 900, 600, 300, 120, 60, 30, 10};

static int seconds_left(const Work *work, const ScheduleRow *shutdown)
{
    int64_t left_ms = shutdown->at_ms - work->now_ms;
    return left_ms > 0 ? (int)((left_ms + MS_PER_SECOND - 1) / MS_PER_SECOND) : 0;
}

static bool is_within(Work *work, int seconds)
{
    const ScheduleRow *shutdown = schedule_of(work, TASK_SHUTDOWN);
    return shutdown && seconds_left(work, shutdown) <= seconds;
}

bool shutdown_refuses_joins(Work *work)
{
    return is_within(work, NO_JOINS_S);
}

bool shutdown_has_come(Work *work)
{
    return is_within(work, 0);
}

bool shutdown_is_over(Work *work)
{
    const ScheduleRow *shutdown = schedule_of(work, TASK_SHUTDOWN);
    return shutdown && shutdown->warned_s == 0 && work->now_ms >= shutdown->at_ms + PARTING_MS;
}

const char *shutdown_message(Work *work)
{
    const ScheduleRow *shutdown = schedule_of(work, TASK_SHUTDOWN);
    return shutdown ? shutdown->message : "";
}

static void warn(Work *work, ScheduleRow *shutdown)
{
    int left_s = shutdown->warned_s = seconds_left(work, shutdown);
    int unit_s = left_s >= 2 * HOUR_S ? HOUR_S : left_s > 3 * MINUTE_S / 2 ? MINUTE_S : 1;
    const char *unit = unit_s == HOUR_S ? "h" : unit_s == MINUTE_S ? "min" : "s";
    const char *text = arena_format(work->arena, "Closing in %d %s: %s",
                                    (left_s + unit_s / 2) / unit_s, unit, shutdown->message);
    sim_nodes_notify(work, &sim_announce_method, &(Announcement){.text = text});
    schedule_put(work, shutdown);
}

void shutdown_tend(Work *work)
{
    ScheduleRow *shutdown = schedule_of(work, TASK_SHUTDOWN);
    if (!shutdown || shutdown->warned_s == 0)
        return;
    int left_s = seconds_left(work, shutdown);
    if (left_s == 0) {
        shutdown->warned_s = 0;
        schedule_put(work, shutdown);
        sessions_review(work);
        return;
    }
    for (size_t index = 0; index < COUNT_OF(WARNINGS_S); index++) {
        if (left_s <= WARNINGS_S[index] && WARNINGS_S[index] < shutdown->warned_s)
            warn(work, shutdown);
    }
}

void shutdown_forget_if_past(Work *work)
{
    if (shutdown_has_come(work))
        schedule_delete(work, &(ScheduleRow){.task = TASK_SHUTDOWN});
}

/* At a start, another process may be heard from before the last shutdown has been forgotten. */
void shutdown_tell_supervisor(PreHandler *pre)
{
    WorldContext *context = pre->context;
    bool is_own = ((const ProcessEntry *)pre->request)->role == ROLE_WORLD;
    if (is_own && ((const Directory *)pre->reply)->is_shut_down && context->supervisor_pid > 0) {
        kill(context->supervisor_pid, SIGTERM);
        context->supervisor_pid = 0;
    }
}

Refusal world_get_shutdown(Work *work)
{
    const ScheduleRow *shutdown = schedule_of(work, TASK_SHUTDOWN);
    if (shutdown)
        *(Shutdown *)work->reply = (Shutdown){shutdown->at_ms, shutdown->message};
    return ACCEPTED;
}

Refusal world_schedule_shutdown(Work *work)
{
    const ShutdownOrder *order = work->request;
    int64_t at_ms = work->now_ms + (int64_t)order->in_s * MS_PER_SECOND;
    warn(work, &(ScheduleRow){TASK_SHUTDOWN, at_ms, .message = order->message});
    return world_get_shutdown(work);
}

Refusal world_cancel_shutdown(Work *work)
{
    if (schedule_of(work, TASK_SHUTDOWN))
        sim_nodes_notify(work, &sim_announce_method,
                         &(Announcement){.text = "The shutdown has been called off."});
    schedule_delete(work, &(ScheduleRow){.task = TASK_SHUTDOWN});
    return ACCEPTED;
}
