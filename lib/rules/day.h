/* CLOCK-1: the hours of a world's day, which takes `day_s` real seconds. */
#pragma once

#include "content/maps.h"

int64_t day_ms(double day_s);

/* From 0 up to 24. */
double day_hour_at(double day_s, int64_t time_ms);
double day_hour_after(double day_s, double hour, double seconds);

/* What to add to `time_ms`, so that it is that hour. It is less than a day. */
int64_t day_offset_ms(double day_s, int64_t time_ms, double hour);

/* AI-9: from the first up to the second, over midnight if need be. With none, always. */
bool hours_include(Hours hours, double hour);
