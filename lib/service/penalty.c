#include "service/penalty.h"

#include "messages/player_admin.h"

Refusal penalty_find_expiry(Work *work, int duration_s, int64_t *expires_at_ms)
{
    if (duration_s && *expires_at_ms)
        return work_refuse(work, REFUSE_OUT_OF_RANGE, "give duration_s or expires_at_ms, not both");
    if (duration_s)
        *expires_at_ms = work->now_ms + (int64_t)duration_s * MS_PER_SECOND;
    int64_t latest_ms = work->now_ms + (int64_t)PENALTY_LIMIT_S * MS_PER_SECOND;
    if (*expires_at_ms != 0 && (*expires_at_ms <= work->now_ms || *expires_at_ms > latest_ms))
        return work_refuse(work, REFUSE_OUT_OF_RANGE, "expires_at_ms must be in the next %d years",
                           PENALTY_LIMIT_YEARS);
    return ACCEPTED;
}
