#include "bus/resend_schedule.h"
#include "core/basics.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

enum { STEPS_PER_SECOND = 1024, WATCHED_S = 6 };

static void assert_copies_at(double deadline, const char *expected)
{
    char times[128] = "";
    ResendSchedule schedule = resend_schedule(deadline);
    for (int step = 0; step < WATCHED_S * STEPS_PER_SECOND; step++) {
        double now = (double)step / STEPS_PER_SECOND;
        if (!resend_is_due(&schedule, now))
            continue;
        resend_note_sent(&schedule, now);
        snprintf(times + strlen(times), sizeof times - strlen(times), "%.1f ", now);
    }
    assert_string_equal(times, expected);
}

static void the_backoff_doubles_up_to_a_limit(UNUSED void **state)
{
    assert_copies_at(INFINITY, "0.0 0.4 1.2 2.8 4.4 ");
}

static void a_last_copy_leaves_half_a_second_before_the_deadline(UNUSED void **state)
{
    assert_copies_at(3, "0.0 0.4 1.2 2.5 ");
    assert_copies_at(4, "0.0 0.4 1.2 2.8 3.5 ");
}

static void no_copy_is_hurried_or_left_without_time_for_its_answer(UNUSED void **state)
{
    assert_copies_at(2, "0.0 0.4 1.2 ");
    assert_copies_at(0.6, "0.0 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_backoff_doubles_up_to_a_limit),
        cmocka_unit_test(a_last_copy_leaves_half_a_second_before_the_deadline),
        cmocka_unit_test(no_copy_is_hurried_or_left_without_time_for_its_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
