/* CLOCK-1: the time of day, and telling clients of it and of the world's settings. */
#pragma once

#include "sim-node/zone/core/types.h"

/* From 0 up to 24. It is known from the first step on. */
double zone_hour(const Zone *zone);

/* It rises as the hour comes round to 0. */
int64_t zone_day(const Zone *zone);

RequestHandler clock_set_notice;
