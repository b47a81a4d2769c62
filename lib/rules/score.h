/* The score counter that clients show, and streaks of breaks. Pure: the caller supplies the time.
 */
#pragma once

#include "content/props.h"
#include "core/ticks.h"

/* SCORE-2. A zeroed one shows 0, and jumps to the first total that it is given. */
typedef struct {
    bool started;
    double from;
    int64_t total;
    double began_s;
    double duration_s;
} ScoreCounter;

void score_counter_set(ScoreCounter *counter, const ScoreRules *rules, int64_t total, double now_s);
int64_t score_counter_shown(const ScoreCounter *counter, double now_s);

/* SCORE-3. Begin with it zeroed. */
typedef struct {
    int breaks;
    Tick last_break;
} Streak;

/* True if this break completes a streak. The count then starts again. */
bool streak_add_break(Streak *streak, const ScoreRules *rules, Tick now);
