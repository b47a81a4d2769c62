#include "rules/score.h"

static double counter_value(const ScoreCounter *counter, double now_s)
{
    double elapsed_s = fmax(now_s - counter->began_s, 0);
    if (elapsed_s >= counter->duration_s)
        return (double)counter->total;
    double difference = (double)counter->total - counter->from;
    return counter->from + difference * elapsed_s / counter->duration_s;
}

void score_counter_set(ScoreCounter *counter, const ScoreRules *rules, int64_t total, double now_s)
{
    if (counter->started && total == counter->total)
        return;
    double from = counter->started ? counter_value(counter, now_s) : (double)total;
    double duration_s = rules->counter_s_per_point * fabs((double)total - from);
    *counter = (ScoreCounter){
        .started = true,
        .from = from,
        .total = total,
        .began_s = now_s,
        .duration_s = fmin(fmax(duration_s, rules->counter_min_s), rules->counter_max_s),
    };
}

int64_t score_counter_shown(const ScoreCounter *counter, double now_s)
{
    return llround(counter_value(counter, now_s));
}

bool streak_add_break(Streak *streak, const ScoreRules *rules, Tick now)
{
    if (now - streak->last_break > ticks_from_seconds(rules->streak_gap_s))
        streak->breaks = 0;
    streak->last_break = now;
    streak->breaks = (streak->breaks + 1) % rules->streak_breaks;
    return streak->breaks == 0;
}
