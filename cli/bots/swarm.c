#include "cli/bots/swarm.h"

#include "cli/play/game_loop.h"
#include "core/clock.h"

#include <stdlib.h>

enum {
    JOINING_AT_ONCE = 32,
    STALL_S = 10, /* with no new bot in the world, before the rest start regardless */
    QUIET_S = 2,  /* for loot underfoot and rewards to come, after the last answer */
    WIND_DOWN_S = 20,
};

/* As a game at 100 frames a second. Each frame looks at every bot, so more would cost a lot. */
static const double FRAME_S = 0.01;

/* A few join at a time, as fast as the server takes them. */
static void let_in(Swarm *swarm, double now)
{
    int arrivals = swarm->troupe.tally.arrivals;
    bool stalled = now - swarm->last_arrival > STALL_S;
    for (; swarm->started < swarm->count; swarm->started++) {
        if (!stalled && swarm->started - arrivals >= JOINING_AT_ONCE)
            break;
        bot_start(&swarm->places[swarm->started].bot, &swarm->troupe, swarm->started, now);
    }
    if (stalled || arrivals >= swarm->count)
        swarm->all_in_at = now;
}

static void begin_measuring(Swarm *swarm, double now)
{
    swarm->measured_from = now;
    tally_begin_measuring(&swarm->troupe.tally);
    for (int i = 0; i < swarm->started; i++)
        bot_begin_measuring(&swarm->places[i].bot, now);
    game_loop_print(json_pack("{s:s, s:i, s:i}", "event", "started", "joined",
                              swarm->troupe.tally.arrivals, "seed", swarm->troupe.seed));
}

static void measure(Swarm *swarm, double now)
{
    for (int i = 0; i < swarm->started; i++)
        turnover_update(&swarm->turnover, &swarm->places[i], now);
    chatter_update(&swarm->troupe.chatter, now);
    const Bot *bot = &swarm->places[swarm->looks++ % (size_t)swarm->started].bot;
    if (bot_is_running(bot))
        view_census_take(&swarm->troupe.tally.views, bot->actor.client);
}

/* Returns the time of the frame. */
static double play_frame(Swarm *swarm)
{
    for (int i = 0; i < swarm->troupe.context_count; i++)
        paddock_update(swarm->troupe.contexts[i]);
    double now = clock_seconds();
    int arrivals = swarm->troupe.tally.arrivals;
    for (int i = 0; i < swarm->started; i++) {
        if (bot_is_running(&swarm->places[i].bot))
            bot_update(&swarm->places[i].bot, now);
    }
    if (swarm->troupe.tally.arrivals > arrivals)
        swarm->last_arrival = now;
    if (swarm->troupe.record)
        fflush(swarm->troupe.record);
    return now;
}

static bool is_over(const Swarm *swarm, double now)
{
    return swarm->measured_from > 0 && swarm->seconds > 0 &&
           (swarm->troupe.tally.arrivals == 0 || now - swarm->measured_from >= swarm->seconds);
}

static void play(Swarm *swarm)
{
    double now = clock_seconds();
    swarm->last_arrival = now;
    while (!is_over(swarm, now) && game_loop_next_frame(FRAME_S)) {
        now = play_frame(swarm);
        if (swarm->all_in_at == 0)
            let_in(swarm, now);
        else if (swarm->measured_from > 0)
            measure(swarm, now);
        else if (now - swarm->all_in_at >= swarm->warm_up_s)
            begin_measuring(swarm, now);
    }
}

static bool anyone_awaits(const Swarm *swarm)
{
    for (int i = 0; i < swarm->started; i++) {
        const Bot *bot = &swarm->places[i].bot;
        if (bot_is_running(bot) && bot->actor.task.request)
            return true;
    }
    return false;
}

/* Lets the record end with as little as possible unknown, and the last messages arrive. */
static void wind_down(Swarm *swarm)
{
    swarm->troupe.winding_down = true;
    double began = clock_seconds();
    double busy_at = began;
    for (double now = began; now - busy_at < QUIET_S && now - began < WIND_DOWN_S;) {
        game_loop_next_frame(FRAME_S);
        now = play_frame(swarm);
        if (anyone_awaits(swarm))
            busy_at = now;
    }
}

json_t *swarm_run(Swarm *swarm)
{
    Tally *tally = &swarm->troupe.tally;
    swarm->places = NEW_ARRAY(Place, (size_t)swarm->count);
    tally_begin_measuring(tally);
    failure_set(&tally->last_problem, "no answer came in time");
    double began = clock_seconds();
    play(swarm);
    bool chats = swarm->troupe.chatter.rate > 0;
    if (swarm->troupe.record || chats)
        wind_down(swarm);

    double now = clock_seconds();
    int connected = 0;
    for (int i = 0; i < swarm->started; i++) {
        Bot *bot = &swarm->places[i].bot;
        connected += bot_is_playing(bot);
        if (bot_is_running(bot))
            bot_stop(bot, swarm->troupe.winding_down, now);
    }
    free(swarm->places);
    json_t *summary =
        tally_summarise(tally, connected, swarm->started, now - fmax(swarm->measured_from, began));
    if (chats)
        json_object_set_new(summary, "chat", chatter_summarise(&swarm->troupe.chatter));
    return summary;
}
