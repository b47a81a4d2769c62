/* Other entities are drawn a little in the past, between two poses that have already come. Pure. */
#pragma once

#include "wire/snapshot/replica.h"

/* The server's tick as it reaches this client, free of the network's jitter. Begin with it zeroed.
 */
typedef struct {
    bool started;
    double offset_ticks; /* from the local clock */
} ViewClock;

void view_clock_note_snapshot(ViewClock *clock, Tick tick, double now);

/* The tick to draw: never below 0. */
double view_clock_tick(const ViewClock *clock, double now);

/* It holds at the oldest and the newest pose, and never guesses beyond them. */
Pose pose_at(const SeenEntity *entity, double tick);
