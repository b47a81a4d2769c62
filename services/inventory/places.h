/* The piles and containers that items lie in. The items themselves are in the transaction. */
#pragma once

#include "service/work.h"

RECORD(PileRow,
       (1, ID, dropper),
       (2, ID, number),
       (3, TEXT, zone),
       (4, VEC3, position),
       (5, LONG, expires_at_ms));

RECORD(DropperRow,
       (1, TEXT, zone),
       (2, ID, dropper));

RECORD(ContainerRow,
       (1, ID, id),
       (2, LONG, version));

RECORD(PersonalContainerRow,
       (1, ID, player_id),
       (2, ID, id),
       (3, LONG, version));

TABLE(piles, PileRow, .key_columns = 2);
TABLE(droppers, DropperRow, .key_columns = 2);
TABLE(containers, ContainerRow, .key_columns = 1);
TABLE(personal_containers, PersonalContainerRow, .key_columns = 2);
