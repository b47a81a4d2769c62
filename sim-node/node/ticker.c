#include "sim-node/node/ticker.h"

#include "core/clock.h"
#include "core/memory.h"
#include "core/ticks.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum { TICK_NANOSECONDS = NS_PER_SECOND / TICKS_PER_SECOND };

struct Ticker {
    uv_poll_t poll;
    int timer;
    double next_at_s;
    TickerCallback *callback;
    void *context;
};

static void on_readable(uv_poll_t *poll, UNUSED int status, UNUSED int events)
{
    Ticker *ticker = CONTAINER_OF(poll, Ticker, poll);
    uint64_t due = 0;
    if (read(ticker->timer, &due, sizeof due) != sizeof due)
        return;
    ticker->next_at_s += (double)due * TICK_NANOSECONDS / NS_PER_SECOND;
    ticker->callback(ticker->context, due);
}

double ticker_seconds_to_next(const Ticker *ticker)
{
    double left = ticker->next_at_s - clock_seconds();
    return fmin(fmax(left, 0), TICK_SECONDS);
}

Ticker *ticker_create(uv_loop_t *loop, TickerCallback *callback, void *context, Failure *failure)
{
    int timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (timer < 0) {
        failure_set(failure, "cannot create the tick timer: %s", strerror(errno));
        return NULL;
    }
    Ticker *ticker = NEW(Ticker);
    *ticker = (Ticker){.timer = timer, .callback = callback, .context = context};

    struct timespec period = {.tv_nsec = TICK_NANOSECONDS};
    struct itimerspec schedule = {.it_interval = period, .it_value = period};
    ticker->next_at_s = clock_seconds() + TICK_SECONDS;
    ASSERT(timerfd_settime(timer, 0, &schedule, NULL) == 0);
    ASSERT(uv_poll_init(loop, &ticker->poll, timer) == 0);
    ASSERT(uv_poll_start(&ticker->poll, UV_READABLE, on_readable) == 0);
    return ticker;
}

static void on_closed(uv_handle_t *handle)
{
    Ticker *ticker = CONTAINER_OF(handle, Ticker, poll);
    close(ticker->timer);
    free(ticker);
}

void ticker_destroy(Ticker *ticker)
{
    uv_close((uv_handle_t *)&ticker->poll, on_closed);
}
