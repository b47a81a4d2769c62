/* CLOCK-1: each world's time of day. */
#pragma once

#include "messages/registry.h"
#include "services/world/worlds.h"

RECORD(ClockRow,
       (1, TEXT, world),
       (2, LONG, version),
       (3, LONG, offset_ms));
TABLE(clocks, ClockRow, .key_columns = 1);

WorldState world_state(Work *work, const WorldRow *world);

/* After a change of settings: keeps the hour and the date, and tells the world's zones. */
void clock_follow_settings(Work *work, const WorldRow *world, double old_day_s);

Refusal world_get_clock(Work *work);
Refusal world_set_clock(Work *work);
