/* A zone on the flat sandbox with no host but a stopwatch. Every call that it makes is accepted. */
#pragma once

#include "sim-node/zone/props/prop.h"

typedef struct {
    double total_ms;
    double worst_ms;
} Timing;

typedef struct {
    Zone *zone;
    int64_t unix_ms;
    Arena replies;
    ARRAY(ZoneInput) inputs;
    Tick timed_ticks;
    Timing cpu; /* of this thread, which other programs do not lengthen */
    Timing wall;
} Stage;

typedef struct {
    size_t bodies;
    size_t asleep;
    size_t buried; /* with their centre under the ground, or any part more than 2 cm under it */
    float highest_m;
} Census;

Stage stage_open(const Content *content, uint64_t seed);
void stage_close(Stage *stage);

void stage_step(Stage *stage);
void stage_run(Stage *stage, double seconds);
void stage_restart_stopwatch(Stage *stage);

/* With its underside at `base`. */
Prop *stage_place(Stage *stage, const char *type, Vec3 base);

Census stage_census(const Stage *stage, const EntityClass *class);
