#include "rules/craft.h"

#include <math.h>

/* Work arrives in fractions, whose sum may fall a hair short of a whole unit. */
static const double WORK_TOLERANCE = 1e-6;

CraftMode craft_mode(bool job_running, int64_t output)
{
    if (job_running)
        return CRAFT_MODE_RUNNING;
    return output > 0 ? CRAFT_MODE_OUTPUT : CRAFT_MODE_IDLE;
}

int craft_units_affordable(const Holder *bag, Stacks materials, int requested)
{
    int64_t units = requested;
    for (size_t i = 0; i < materials.count; i++) {
        const Stack *material = &materials.items[i];
        units = count_min(units, holder_count(bag, material->item) / material->count);
    }
    return (int)units;
}

int craft_units_done(double work, double work_per_unit, int units)
{
    return (int)fmin(floor((work + WORK_TOLERANCE) / work_per_unit), units);
}

bool craft_may_cancel(const CraftingRules *rules, bool is_starter, double job_age_s)
{
    return is_starter || job_age_s >= rules->anyone_cancels_s;
}
