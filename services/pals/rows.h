/* The tables of the pals schema. schemas/migrations/pals says what each column means. */
#pragma once

#include "messages/exchange.h"
#include "messages/feed.h"
#include "messages/player_admin.h"
#include "service/table.h"

RECORD(PartyRow,
       (1, ID, player_id),
       (2, LONG, version),
       (3, INT, selected),
       (4, ID, out_id),
       (5, LONG, saved_presence),
       (6, LONG, saved_number),
       (7, BOOL, is_erased),
       (8, BOOL, has_births));

RECORD(CreatureRow,
       (1, TEXT, holder),
       (2, ID, id),
       (3, INT, slot),
       (4, TEXT, species),
       (5, INT, level),
       (6, LONG, xp),
       (7, TEXT, name),
       (8, REAL, hp_lost),
       (9, LONG, revives_at_ms),
       (10, ENUM(Sex), sex),
       (11, INT, hp_talent),
       (12, INT, attack_talent),
       (13, INT, defence_talent),
       (14, TEXT, traits),
       (15, LONG, rests_until_ms),
       (16, LONG, hatches_at_ms),
       (17, BOOL, is_newborn),
       (18, ID, reserved_by),
       (19, ID, named_by));

RECORD(MoveRow,
       (1, ID, pal_id),
       (2, ENUM(PalMoveKind), kind),
       (3, ID, from_player),
       (4, ID, to_player),
       (5, TEXT, species),
       (6, INT, level),
       (7, TEXT, claim),
       (8, ID, trade_id),
       (9, ID, mother),
       (10, ID, father),
       (11, TEXT, op),
       (12, LONG, at_ms));

RECORD(ExchangeRow,
       (1, ID, player_id),
       (2, ID, id),
       (3, ENUM(ExchangeKind), kind),
       (4, ID, other_player),
       (5, NESTED(TradedGoods), goods),
       (6, TEXT, species),
       (7, INT, room));

RECORD(ItemTotalRow,
       (1, ID, player_id),
       (2, TEXT, item),
       (3, LONG, gave),
       (4, LONG, got));

TABLE(parties, PartyRow, .key_columns = 1);
TABLE(creatures, CreatureRow, .key_columns = 2);
TABLE(ledger, MoveRow, .append_only = true);
TABLE(exchanges, ExchangeRow, .key_columns = 2);
TABLE(item_totals, ItemTotalRow, .key_columns = 2);
