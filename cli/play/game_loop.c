#include "cli/play/game_loop.h"

#include "core/basics.h"
#include "core/clock.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>

enum { SIGNIFICANT_DIGITS = 15 };

static volatile sig_atomic_t stop_requested;

static void request_stop(UNUSED int signal_number)
{
    stop_requested = 1;
}

void game_loop_start(void)
{
    struct sigaction action = {.sa_handler = request_stop};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
}

bool game_loop_next_frame(double frame_s)
{
    static double began_s;
    double left_s = began_s + frame_s - clock_seconds();
    if (left_s > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)(left_s * NS_PER_SECOND)}, NULL);
    began_s = clock_seconds();
    return !stop_requested;
}

void game_loop_print(json_t *object)
{
    if (!object)
        return;
    json_dumpf(object, stdout, JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    json_decref(object);
    putchar('\n');
    fflush(stdout);
}
