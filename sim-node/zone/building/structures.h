/* The zone's structures, as the rest of it reads them. */
#pragma once

#include "building/building.h"
#include "sim-node/zone/core/zone_state.h"

/* It is whole once the zone no longer `is_loading`, and no player arrives before that. */
const Building *zone_building(const Zone *zone);
