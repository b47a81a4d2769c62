/* Both ends of an effect's transaction: work_send numbers it, and this applies it by its number. */
#pragma once

#include "service/work.h"

/* Runs the job's handler if its effect is the next from its sender for its subject. */
Refusal effect_apply(Work *work);
