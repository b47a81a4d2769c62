/* Calls the definition's `alarm` method for each subject whose time has come. It reads only the
 * earliest alarms, and sleeps until the first, so its cost does not depend on how many are set.
 * Every replica does this, and a call that is lost is made again. */
#pragma once

#include "service/runtime/runtime.h"

/* The store is shared with its owner. */
AlarmClock *alarm_clock_create(Service *service, Store *store);

/* After the store's. */
void alarm_clock_destroy(AlarmClock *clock);

/* A commit has set an alarm, which may be the earliest. */
void alarm_clock_reset(AlarmClock *clock);

/* Reads the alarms, if that is due and the store is idle. */
void alarm_clock_tend(AlarmClock *clock);

/* When it is next due, by clock_seconds. */
double alarm_clock_due_s(const AlarmClock *clock);
