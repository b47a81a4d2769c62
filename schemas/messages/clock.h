/* CLOCK-1: the time of day in a world. It is Unix time, shifted by what an admin last set. */
#pragma once

#include "messages/world_settings.h"

/* `version` rises each time that it is set. Zeroed, it has never been. */
RECORD(ClockSetting,
       (1, LONG, version),
       (2, LONG, offset_ms));

#define HOUR_DOC "From 0 at midnight, with its fraction."

RECORD(HourChoice,
       (1, REAL, hour, .max = HOURS_PER_DAY, .doc = HOUR_DOC));

RECORD(TimeOfDay,
       (1, REAL, hour, .max = HOURS_PER_DAY, .doc = HOUR_DOC),
       (2, REAL, day_s, .doc = "The real seconds that 24 hours take."));

METHOD(world, get_clock, METHOD_QUERY, Nothing, TimeOfDay);
METHOD(world, set_clock, METHOD_OP, HourChoice, TimeOfDay);

/* To a zone, from its node. */
METHOD(sim, clock_set, METHOD_NOTICE, ClockSetting, Nothing);

/* To a client: the time of day as of `tick`, and the world's settings. */
RECORD(HourReading,
       (1, UINT, tick),
       (2, NESTED(TimeOfDay), time),
       (3, NESTED(WorldSettings), settings));
