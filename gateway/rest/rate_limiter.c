#include "gateway/rest/rate_limiter.h"

#include "core/memory.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>

enum { SET_COUNT = 4096, SET_SIZE = 8 };

static const double minute_s = 60;

typedef struct {
    uint64_t hash;
    double full_at; /* when the key's whole allowance is back */
} Bucket;

struct RateLimiter {
    double cost_s;
    uint8_t hash_key[crypto_shorthash_KEYBYTES]; /* so that nobody can force a collision */
    Bucket sets[SET_COUNT][SET_SIZE];
};

RateLimiter *rate_limiter_create(int per_minute)
{
    RateLimiter *limiter = NEW(RateLimiter);
    limiter->cost_s = per_minute > 0 ? minute_s / per_minute : 0;
    crypto_shorthash_keygen(limiter->hash_key);
    return limiter;
}

void rate_limiter_destroy(RateLimiter *limiter)
{
    free(limiter);
}

static uint64_t hash_of(const RateLimiter *limiter, Bytes key)
{
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, key.data, key.size, limiter->hash_key);
    return hash;
}

/* The place of `hash` in its set, or else of the fullest bucket there. */
static size_t find_place(const Bucket *set, uint64_t hash)
{
    size_t fullest = 0;
    for (size_t index = 0; index < SET_SIZE; index++) {
        if (set[index].hash == hash)
            return index;
        if (set[index].full_at < set[fullest].full_at)
            fullest = index;
    }
    return fullest;
}

double rate_limiter_wait(const RateLimiter *limiter, Bytes key, double now)
{
    static const double rounding_s = 1e-6;
    uint64_t hash = hash_of(limiter, key);
    const Bucket *set = limiter->sets[hash % SET_COUNT];
    const Bucket *bucket = &set[find_place(set, hash)];
    double wait_s = bucket->full_at + limiter->cost_s - minute_s - now;
    return bucket->hash == hash && wait_s > rounding_s ? wait_s : 0;
}

void rate_limiter_count(RateLimiter *limiter, Bytes key, double now)
{
    uint64_t hash = hash_of(limiter, key);
    Bucket *set = limiter->sets[hash % SET_COUNT];
    Bucket *bucket = &set[find_place(set, hash)];
    double start = bucket->hash == hash ? fmax(bucket->full_at, now) : now;
    *bucket = (Bucket){hash, start + limiter->cost_s};
}

void rate_limiter_refund(RateLimiter *limiter, Bytes key)
{
    uint64_t hash = hash_of(limiter, key);
    Bucket *set = limiter->sets[hash % SET_COUNT];
    Bucket *bucket = &set[find_place(set, hash)];
    if (bucket->hash == hash)
        bucket->full_at -= limiter->cost_s;
}
