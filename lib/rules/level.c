#include "rules/level.h"

static Progress gain(const Levels *levels, const XpCurve *curve, Progress progress, int64_t xp)
{
    progress.xp += xp;
    for (; progress.level < levels->max_level; progress.level++) {
        int64_t need = xp_curve_at(curve, progress.level);
        if (progress.xp < need)
            return progress;
        progress.xp -= need;
    }
    progress.xp = 0;
    return progress;
}

int64_t level_player_need(const Levels *levels, int level)
{
    return level < levels->max_level ? xp_curve_at(&levels->player_need, level) : 0;
}

Progress level_player_gain(const Levels *levels, Progress progress, int64_t xp)
{
    return gain(levels, &levels->player_need, progress, xp);
}

Progress level_creature_gain(const Levels *levels, Progress progress, int64_t xp)
{
    return gain(levels, &levels->creature_need, progress, xp);
}

bool level_player_lose(const Levels *levels, Progress *progress, int64_t xp)
{
    progress->xp -= xp;
    while (progress->xp < 0 && progress->level > 1)
        progress->xp += level_player_need(levels, --progress->level);
    return progress->xp >= 0;
}

int level_stat_points(const Levels *levels, int level)
{
    return (level - 1) * levels->stat_points;
}

int level_kill_xp(const Levels *levels, int victim_level)
{
    return xp_curve_at(&levels->kill_xp, victim_level);
}

double level_creature_scale(const Levels *levels, int level)
{
    return 1 + (level - 1) * levels->creature_gain;
}
