#include "rules/boss.h"

#include "rules/roulette.h"

static const double TOLERANCE = 1e-6;
static const float EDGE = 1e-4F; /* metres or radians: a float's noise must not decide an edge */

static bool is_at_or_under(BossHealth health, double share)
{
    return health.hp <= share * health.max_hp + TOLERANCE;
}

/* BOSS-6: uses up every threshold that has been passed. */
static bool takes_rest(const BossTraits *traits, BossGauges *gauges, BossHealth health)
{
    size_t used_before = gauges->rests_used;
    while (gauges->rests_used < traits->rest_hp_shares.count &&
           is_at_or_under(health, traits->rest_hp_shares.items[gauges->rests_used]))
        gauges->rests_used++;
    return gauges->rests_used > used_before;
}

BossStage boss_take_hit(const BossTraits *traits, BossGauges *gauges, BossHealth health,
                        double damage)
{
    if (takes_rest(traits, gauges, health))
        return BOSS_RESTING;
    gauges->break_gauge += damage / (traits->break_hp_share * health.max_hp);
    if (gauges->break_gauge + TOLERANCE < 1)
        return BOSS_FIGHTING;
    gauges->break_gauge = 0;
    return BOSS_DOWN;
}

BossStage boss_review(const BossTraits *traits, BossGauges *gauges, BossHealth health)
{
    if (!gauges->enraged && is_at_or_under(health, traits->rage.hp_share)) {
        gauges->enraged = true;
        return BOSS_ROARING;
    }
    return takes_rest(traits, gauges, health) ? BOSS_RESTING : BOSS_FIGHTING;
}

int boss_phase(const BossGauges *gauges)
{
    return gauges->enraged ? 2 : 1;
}

double boss_tempo(const BossTraits *traits, const BossGauges *gauges)
{
    return gauges->enraged ? traits->rage.tempo : 1;
}

int boss_spot_count(const BossTraits *traits, const BossGauges *gauges, const Strike *strike)
{
    bool gains = gauges->enraged && (strike->fires || strike->spots > 1);
    return strike->spots + (gains ? traits->rage.extra_spots : 0);
}

const Pattern *boss_pick_pattern(const BossTraits *traits, const PatternSituation *situation,
                                 double unit)
{
    double weights[BOSS_PATTERN_LIMIT] = {0};
    const Pattern *repeat = NULL;
    size_t count = traits->patterns.count;
    for (size_t index = 0; index < count; index++) {
        const Pattern *pattern = traits->patterns.items[index];
        if (situation->cooling[index] || situation->phase < pattern->min_phase ||
            situation->distance_m < pattern->min_range_m ||
            situation->distance_m > pattern->max_range_m || pattern->weight <= 0)
            continue;
        if (pattern == situation->last)
            repeat = pattern;
        else
            weights[index] = pattern->weight;
    }
    size_t picked = roulette_pick(weights, count, unit);
    return picked < count ? traits->patterns.items[picked] : repeat;
}

BossAction boss_pick_interlude(const BossInterlude *interlude, float distance_m, double unit)
{
    if (distance_m < interlude->hop_back_within_m)
        return BOSS_ACTION_HOP_BACK;
    if (distance_m < interlude->hop_aside_within_m && unit < interlude->hop_aside_chance)
        return BOSS_ACTION_HOP_ASIDE;
    return BOSS_ACTION_APPROACH;
}

bool strike_covers(const Strike *strike, Vec3 origin, float yaw, Vec3 feet)
{
    Vec3 offset = vec3_subtract(feet, origin);
    if (fabsf(offset.y) > strike->height_m + EDGE)
        return false;
    float distance = vec3_length(vec3_horizontal(offset));
    float turn = fabsf(angle_between(yaw, vec3_yaw(offset)));
    bool is_within_size = distance <= strike->size_m + EDGE;
    switch (strike->shape) {
    case STRIKE_CIRCLE:
        return is_within_size;
    case STRIKE_RING:
        return is_within_size && distance >= strike->inner_m - EDGE;
    case STRIKE_CONE:
        return is_within_size && (distance <= EDGE || turn <= strike->half_angle + EDGE);
    case STRIKE_LINE:
        return distance * cosf(turn) >= -EDGE && distance * cosf(turn) <= strike->size_m + EDGE &&
               distance * sinf(turn) <= strike->half_width_m + EDGE;
    }
    return false;
}

float strike_reach(const Strike *strike)
{
    return hypotf(strike->size_m, strike->shape == STRIKE_LINE ? strike->half_width_m : 0) + EDGE;
}
