/* One direction of a bad network, in ticks, from a seed. */
#pragma once

#include "core/buffer.h"
#include "core/memory.h"
#include "core/rng.h"
#include "core/ticks.h"

typedef struct {
    double loss;
    double duplication;
    int least_delay;
    int most_delay; /* a spread reorders */
} Weather;

static const Weather CLEAR_WEATHER = {0};

/* 10% loss, and about 150 ms there and back. */
static const Weather POOR_WEATHER = {0.1, 0.05, 2, 3};

static const Weather STORMY_WEATHER = {0.4, 0.2, 0, 25};

typedef struct {
    Tick due;
    Buffer payload;
} Parcel;

typedef struct {
    Weather weather;
    Rng rng;
    ARRAY(Parcel) parcels;
    Buffer delivered;
} LossyPath;

void lossy_path_send(LossyPath *path, Tick now, Bytes payload);

/* The payload holds until the next call. */
bool lossy_path_receive(LossyPath *path, Tick now, Bytes *payload);

void lossy_path_free(LossyPath *path);
