/* What a player has come upon since their avatar entered this zone. The world service has the rest,
 * and adds this to it. */
#pragma once

#include "content/landmarks.h"
#include "rules/fog.h"

typedef struct {
    bool reported;       /* to the world service (MAP-2) */
    bool reach_reported; /* to quests, since the journal last changed (QST-3) */
} RegionVisit;

typedef struct {
    Fog fog;
    bool has_unsaved_fog;
    int64_t journal_version;
    RegionVisit regions[REGION_LIMIT]; /* by the region's index */
} Exploration;
