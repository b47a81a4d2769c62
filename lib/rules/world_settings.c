#include "rules/world_settings.h"

#include <math.h>

/* Keeps a product that is exactly whole there, despite rounding: 100 * 0.29 is 29. */
static const double TOLERANCE = 1e-14;

WorldSettings world_settings_default(const Content *content, bool is_open)
{
    const WorldRules *rules = &content->rules.world;
    return (WorldSettings){
        .max_players = is_open ? 0 : rules->max_players,
        .xp_rate = 1,
        .drop_rate = 1,
        .capture_rate = 1,
        .damage_dealt_rate = 1,
        .damage_taken_rate = 1,
        .day_s = rules->day_s,
    };
}

const char *world_settings_clamp(const Content *content, bool is_open, WorldSettings *settings,
                                 Arena *arena)
{
    const SettingBounds *bounds = &content->rules.world.bounds;
    double day_s = content->rules.world.day_s;
    double max_players = settings->max_players;
    const struct {
        const char *name;
        double *value;
        SettingRange range;
    } rows[] = {
        {"max_players", &max_players, {is_open ? 0 : 1, bounds->max_players}},
        {"xp_rate", &settings->xp_rate, bounds->xp_rate},
        {"drop_rate", &settings->drop_rate, bounds->drop_rate},
        {"capture_rate", &settings->capture_rate, bounds->capture_rate},
        {"damage_dealt_rate", &settings->damage_dealt_rate, bounds->damage_dealt_rate},
        {"damage_taken_rate", &settings->damage_taken_rate, bounds->damage_taken_rate},
        {"day_s",
         &settings->day_s,
         {fmin(bounds->day_s.min, day_s), fmax(bounds->day_s.max, day_s)}},
    };
    const char *problem = NULL;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SettingRange range = rows[i].range;
        double clamped = fmin(fmax(*rows[i].value, range.min), range.max);
        if (clamped != *rows[i].value && !problem)
            problem = arena_format(arena, "%s must be from %.10g to %.10g", rows[i].name, range.min,
                                   range.max);
        *rows[i].value = clamped;
    }
    settings->max_players = (int)max_players;
    return problem;
}

bool world_settings_equal(const WorldSettings *one, const WorldSettings *other)
{
    return one->max_players == other->max_players && one->xp_rate == other->xp_rate &&
           one->drop_rate == other->drop_rate && one->capture_rate == other->capture_rate &&
           one->damage_dealt_rate == other->damage_dealt_rate &&
           one->damage_taken_rate == other->damage_taken_rate && one->day_s == other->day_s &&
           one->pvp == other->pvp;
}

static double round_down(double product)
{
    return floor(product * (1 + TOLERANCE));
}

int64_t world_scale_xp(int64_t xp, double rate)
{
    return rate == 1 ? xp : (int64_t)round_down((double)xp * rate);
}

int world_scale_drop(int count, double rate, Rng *rng)
{
    double whole = round_down(count * rate);
    double fraction = count * rate - whole;
    return (int)fmin(whole + (fraction > 0 && rng_unit(rng) < fraction), ITEM_COUNT_LIMIT);
}
