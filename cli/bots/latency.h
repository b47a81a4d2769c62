/* A histogram of delays, and the time from sending an input to the first snapshot that includes it.
 */
#pragma once

#include "paddock.h"

enum { LATENCY_LIMIT_MS = 2000, INPUT_HISTORY = 64 };

/* Begin with each zeroed. Anything slower counts as the limit. */
typedef struct {
    uint64_t by_ms[LATENCY_LIMIT_MS + 1];
    uint64_t count;
} Latencies;

typedef struct {
    uint32_t last_sent;
    uint32_t last_confirmed;
    double sent_at[INPUT_HISTORY];
} InputTimer;

void latencies_add(Latencies *latencies, double seconds);

/* Call after each paddock_update, and zero the timer at each join. */
void input_timer_update(InputTimer *timer, const paddock_character *character, double now,
                        Latencies *latencies);

/* Rounded up to a whole millisecond. */
int latencies_percentile_ms(const Latencies *latencies, double percent);
