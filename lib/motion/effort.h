/* STA-1: the arithmetic of stamina, which the server applies and a client predicts. */
#pragma once

#include "content/game_rules.h"
#include "core/ticks.h"

static const double STAMINA_TOLERANCE = 1e-6;

static inline bool effort_is_affordable(double stamina, double cost)
{
    return stamina + STAMINA_TOLERANCE >= cost;
}

/* What comes back in the tick that is `rested` ticks after the last drop. */
static inline double effort_refill(const StaminaRules *rules, Tick rested)
{
    bool is_due = rested > ticks_from_seconds(rules->refill_delay_s);
    return is_due ? rules->refill_per_s * TICK_SECONDS : 0;
}
