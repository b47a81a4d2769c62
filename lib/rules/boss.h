/* BOSS-2 to BOSS-7: a boss's choices and gauges, and what its marks cover. Pure: the caller
 * supplies the dice. */
#pragma once

#include "content/bosses.h"
#include "core/vec3.h"
#include "messages/boss_state.h"

/* Zeroed, that of a whole boss. */
typedef struct {
    bool enraged; /* in phase 2 */
    size_t rests_used;
    double break_gauge; /* from 0 to under 1 */
} BossGauges;

typedef struct {
    double hp;
    double max_hp;
} BossHealth;

/* Each gives the stage that follows, BOSS_FIGHTING for no change, and is for a boss that is
 * Fighting. `health` is what the hit has left, and is above 0. */
BossStage boss_take_hit(const BossTraits *traits, BossGauges *gauges, BossHealth health,
                        double damage);
BossStage boss_review(const BossTraits *traits, BossGauges *gauges, BossHealth health);

int boss_phase(const BossGauges *gauges);
double boss_tempo(const BossTraits *traits, const BossGauges *gauges);
int boss_spot_count(const BossTraits *traits, const BossGauges *gauges, const Strike *strike);

typedef struct {
    int phase;
    float distance_m;
    const Pattern *last;              /* or NULL */
    bool cooling[BOSS_PATTERN_LIMIT]; /* by place in the boss's list */
} PatternSituation;

/* BOSS-2. NULL if none will do. */
const Pattern *boss_pick_pattern(const BossTraits *traits, const PatternSituation *situation,
                                 double unit);

/* BOSS-4: a hop, or BOSS_ACTION_APPROACH. */
BossAction boss_pick_interlude(const BossInterlude *interlude, float distance_m, double unit);

/* BOSS-3: whether a mark at `origin` that faces `yaw` covers feet at `feet`. Edges count. */
bool strike_covers(const Strike *strike, Vec3 origin, float yaw, Vec3 feet);

/* Nothing that it covers is further than this from the mark, over the ground. */
float strike_reach(const Strike *strike);
