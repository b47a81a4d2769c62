/* Real time, for the edges of a program. Logic takes the time as an argument instead. */
#pragma once

#include <stdint.h>

/* Seconds from an arbitrary start. Never steps back. */
double clock_seconds(void);

/* Milliseconds since 1970, UTC. */
int64_t clock_unix_ms(void);
