/* What bans and mutes share. */
#pragma once

#include "service/work.h"

/* An admin gives a duration, a time, or neither for no end. This checks them, and leaves the time,
 * or 0, in `expires_at_ms`. */
Refusal penalty_find_expiry(Work *work, int duration_s, int64_t *expires_at_ms);
