#include "bus/resend_schedule.h"

#include <math.h>

static const double FIRST_BACKOFF_S = 0.4;
static const double LONGEST_BACKOFF_S = 1.6;

/* Both are before the deadline. A copy that is later than the margin would only turn a known
 * outcome into an unknown one. */
static const double LAST_COPY_LEAD_S = 0.5;
static const double MARGIN_S = 0.25;

ResendSchedule resend_schedule(double deadline)
{
    return (ResendSchedule){.deadline = deadline, .backoff_s = FIRST_BACKOFF_S};
}

bool resend_is_due(const ResendSchedule *schedule, double now)
{
    if (now < schedule->next_at)
        return false;
    return schedule->copies_sent == 0 || now + MARGIN_S < schedule->deadline;
}

void resend_postpone(ResendSchedule *schedule, double now)
{
    double last_at = schedule->deadline - LAST_COPY_LEAD_S;
    schedule->next_at = now + schedule->backoff_s;
    if (now + FIRST_BACKOFF_S <= last_at)
        schedule->next_at = fmin(schedule->next_at, last_at);
}

void resend_note_sent(ResendSchedule *schedule, double now)
{
    resend_postpone(schedule, now);
    schedule->copies_sent++;
    schedule->backoff_s = fmin(2 * schedule->backoff_s, LONGEST_BACKOFF_S);
}
