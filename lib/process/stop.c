#include "core/clock.h"
#include "core/log.h"
#include "process/process_state.h"

#include <stdlib.h>

enum { STOP_POLL_MS = 5 };

static const double WITHDRAW_LIMIT_S = 0.5;

void process_on_stop(Process *process, StopHook hook)
{
    *ARRAY_PUSH(&process->stop_hooks) = hook;
}

bool process_is_stopping(const Process *process)
{
    return process->phase >= PHASE_FINISHING;
}

static bool are_hooks_finished(const Process *process)
{
    for (size_t index = 0; index < process->stop_hooks.count; index++) {
        const StopHook *hook = &process->stop_hooks.items[index];
        if (hook->is_finished && !hook->is_finished(hook->context))
            return false;
    }
    return true;
}

static void on_stop_poll(uv_timer_t *timer)
{
    Process *process = timer->data;
    bool is_late = clock_seconds() >= process->phase_deadline;
    if (process->phase == PHASE_WITHDRAWING) {
        if (is_late || (process->registration.call == 0 && bus_is_drained(process->bus)))
            uv_stop(&process->loop);
        return;
    }
    if (!are_hooks_finished(process)) {
        if (!is_late)
            return;
        LOG(LOG_WARNING, "stopping with work unfinished");
    }
    process->phase = PHASE_WITHDRAWING;
    process->phase_deadline = clock_seconds() + WITHDRAW_LIMIT_S;
    registration_withdraw(process);
}

static void on_signal(uv_signal_t *handle, UNUSED int number)
{
    Process *process = handle->data;
    if (process_is_stopping(process))
        return;
    LOG(LOG_INFO, "stopping");
    process_set_unready(process, "stopping");
    process->phase = PHASE_FINISHING;
    process->phase_deadline = clock_seconds() + PROCESS_STOP_LIMIT_MS / 1000.0;
    for (size_t index = 0; index < process->stop_hooks.count; index++) {
        const StopHook *hook = &process->stop_hooks.items[index];
        if (hook->begin)
            hook->begin(hook->context);
    }
    uv_timer_start(&process->stop_timer, on_stop_poll, STOP_POLL_MS, STOP_POLL_MS);
}

void stop_open(Process *process)
{
    uv_timer_init(&process->loop, &process->stop_timer);
    process->stop_timer.data = process;
    const int numbers[COUNT_OF(process->signals)] = {SIGTERM, SIGINT};
    for (size_t index = 0; index < COUNT_OF(numbers); index++) {
        uv_signal_init(&process->loop, &process->signals[index]);
        process->signals[index].data = process;
        uv_signal_start(&process->signals[index], on_signal, numbers[index]);
    }
}

/* Closing gives a signal its default action back, and a second one must not spoil a clean exit. */
void stop_close(Process *process)
{
    uv_close((uv_handle_t *)&process->stop_timer, NULL);
    for (size_t index = 0; index < COUNT_OF(process->signals); index++) {
        int number = process->signals[index].signum;
        uv_close((uv_handle_t *)&process->signals[index], NULL);
        signal(number, SIG_IGN);
    }
    free(process->stop_hooks.items);
}
