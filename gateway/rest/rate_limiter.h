/* A token bucket for each key, in a fixed amount of memory. A key may spend a minute's allowance at
 * once, and gets it back evenly. When there is no room, the fullest bucket is forgotten. */
#pragma once

#include "core/basics.h"

typedef struct RateLimiter RateLimiter;

/* With 0 a minute it allows everything. */
RateLimiter *rate_limiter_create(int per_minute);
void rate_limiter_destroy(RateLimiter *limiter);

/* The seconds until `key` may have another event; 0 if it may now. `now` is in seconds too. */
double rate_limiter_wait(const RateLimiter *limiter, Bytes key, double now);

void rate_limiter_count(RateLimiter *limiter, Bytes key, double now);

/* Takes back an event that was counted, and has turned out not to be of the limited kind. */
void rate_limiter_refund(RateLimiter *limiter, Bytes key);
