/* The scenes that the benchmark times and the tests check. Each changes the pack's rules as it
 * says, and leaves them so. */
#pragma once

#include "bench/destruction/testbed.h"

typedef struct {
    Census census;    /* at the end */
    double settled_s; /* until 95% of the bodies slept, or INFINITY */
    double rested_s;  /* until all did */
    Tick ticks;
    Timing cpu;
    Timing wall;
    bool pools_at_rest; /* after the soak: no shard, call or stray body is left */
} SceneResult;

/* Shards never expire in these four. */

/* 44 mugs, side by side, fall 2.5 m and break in one tick. Timed from then until 95% sleep. */
SceneResult scene_mugs(Content *content);

/* Crates break one after another over a pen 2 m square, until it holds over 500 shards. The times
 * to sleep count from the last break. */
SceneResult scene_pile(Content *content);

/* Five crates, each on the last. */
SceneResult scene_stack(Content *content);

/* 10 s of a zone in which 500 props and the 44 mugs' shards all sleep. */
SceneResult scene_asleep(Content *content);

/* Random throws, shots and blasts among props of every type, which return after 2 s. Then the zone
 * is left alone until the shards have expired. */
SceneResult scene_soak(Content *content, uint64_t seed, int event_count);
