/* What each player has found of the maps. messages/atlas.h has the contracts. */
#pragma once

#include "messages/atlas.h"
#include "service/work.h"

RECORD(DiscoveryRow,
       (1, ID, player_id),
       (2, ENUM(DiscoveryKind), kind),
       (3, TEXT, place),
       (4, LONG, found_at_ms));
TABLE(discoveries, DiscoveryRow, .key_columns = 3);

RECORD(FogRow,
       (1, ID, player_id),
       (2, TEXT, map),
       (3, BYTES, cells));
TABLE(fogs, FogRow, .key_columns = 2);

Handler world_get_atlas;
Handler world_discover;
Handler world_reveal_fog;
Handler world_fast_travel;
