/* LVL-3: who has hurt a wild creature, and who is paid when it dies. */
#pragma once

#include "sim-node/zone/core/types.h"

typedef struct {
    uint64_t player_id;
    uint64_t pal_id; /* the latest partner that was out as they hit it, or 0 */
    double damage;
} DamageShare;

/* With more attackers than shares, the smallest share makes way. */
typedef struct {
    DamageShare shares[KILL_SHARE_LIMIT];
    size_t count;
    double total;
} DamageTally;
