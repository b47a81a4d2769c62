#include "cli/bots/latency.h"

#include "core/basics.h"

#include <math.h>

void latencies_add(Latencies *latencies, double seconds)
{
    latencies->by_ms[(size_t)fmin(ceil(seconds * MS_PER_SECOND), LATENCY_LIMIT_MS)]++;
    latencies->count++;
}

void input_timer_update(InputTimer *timer, const paddock_character *character, double now,
                        Latencies *latencies)
{
    if (timer->last_sent == 0)
        timer->last_sent = timer->last_confirmed = character->last_input;
    while (timer->last_sent < character->last_input)
        timer->sent_at[++timer->last_sent % INPUT_HISTORY] = now;
    while (timer->last_confirmed < character->confirmed_input) {
        uint32_t input = ++timer->last_confirmed;
        bool is_remembered = timer->last_sent - input < INPUT_HISTORY;
        double seconds = is_remembered ? now - timer->sent_at[input % INPUT_HISTORY] : INFINITY;
        latencies_add(latencies, seconds);
    }
}

int latencies_percentile_ms(const Latencies *latencies, double percent)
{
    double wanted = (double)latencies->count * percent / 100;
    int ms = 0;
    uint64_t reached = latencies->by_ms[0];
    while ((double)reached < wanted && ms < LATENCY_LIMIT_MS)
        reached += latencies->by_ms[++ms];
    return ms;
}
