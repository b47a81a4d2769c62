/* What the world service is to do at a time. Each announcement looks whether anything is due. */
#pragma once

#include "service/work.h"

typedef enum { TASK_PURGE, TASK_SHUTDOWN } Task;

static const char *const Task_names[] = {"purge", "shutdown", NULL};

RECORD(ScheduleRow,
       (1, ENUM(Task), task),
       (2, LONG, at_ms),
       (3, TEXT, message),
       (4, INT, warned_s));
TABLE(schedule, ScheduleRow, .key_columns = 1, .whole = true);

/* NULL if it is not scheduled. */
static inline ScheduleRow *schedule_of(Work *work, Task task)
{
    return schedule_find(work, &(ScheduleRow){.task = task});
}
