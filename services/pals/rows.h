/* The tables of the pals schema. */
#pragma once

#include "service/table.h"

RECORD(PartyRow,
       (1, ID, player_id),
       (2, LONG, version),
       (3, INT, selected));

RECORD(PalRow,
       (1, ID, player_id),
       (2, INT, slot),
       (3, ID, id),
       (4, TEXT, species),
       (5, INT, level),
       (6, LONG, xp));

RECORD(CaptureRow,
       (1, ID, pal_id),
       (2, ID, player_id),
       (3, TEXT, species),
       (4, INT, level),
       (5, TEXT, claim),
       (6, TEXT, op),
       (7, LONG, captured_at_ms));

TABLE(parties, PartyRow, .key_columns = 1);
TABLE(pals, PalRow, .key_columns = 2);
TABLE(captures, CaptureRow, .append_only = true);
