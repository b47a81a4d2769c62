/* Simulated time. The rate is part of the protocol, so it is not content. */
#pragma once

#include <math.h>
#include <stdint.h>

enum { TICKS_PER_SECOND = 30 };

#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)

/* Counts from the start of a zone's epoch, and lasts four and a half years. */
typedef uint32_t Tick;

/* How long a duration lasts. The tolerance keeps 0.1 s at three ticks despite rounding. */
static inline Tick ticks_from_seconds(double seconds)
{
    return (Tick)fmin(fmax(ceil(seconds * TICKS_PER_SECOND - 1e-6), 0), INT32_MAX);
}

static inline double ticks_to_seconds(Tick ticks)
{
    return ticks * TICK_SECONDS;
}
