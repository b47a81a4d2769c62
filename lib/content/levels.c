#include "content/levels.h"

int xp_curve_at(const XpCurve *curve, int level)
{
    ASSERT(level >= 1);
    int listed = (int)curve->first.count;
    int64_t xp = curve->first.items[(level < listed ? level : listed) - 1];
    for (int reached = listed; reached < level && xp < INT32_MAX; reached++)
        xp = xp * curve->growth_numerator / curve->growth_denominator;
    return xp < INT32_MAX ? (int)xp : INT32_MAX;
}
