/* When the copies of one call are sent: with exponential backoff, and once more shortly before the
 * deadline unless one has just left, so that the last of the caller's time is not left unused. */
#pragma once

#include <stdbool.h>

typedef struct {
    double deadline; /* INFINITY for none */
    double next_at;
    double backoff_s;
    int copies_sent;
} ResendSchedule;

/* The first copy is due at once. */
ResendSchedule resend_schedule(double deadline);

bool resend_is_due(const ResendSchedule *schedule, double now);

/* Puts off the next copy, when this one may yet fail to leave. */
void resend_postpone(ResendSchedule *schedule, double now);

void resend_note_sent(ResendSchedule *schedule, double now);
