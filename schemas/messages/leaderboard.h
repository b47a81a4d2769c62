/* SCORE-1: all in a world who have any score, from the highest down. Equal scores go by player id.
 */
#pragma once

#include "messages/accounts.h"

enum { LEADERBOARD_PAGE_LIMIT = PLAYER_LIST_LIMIT };

/* Inventory leaves the name to the gateway. */
RECORD(Standing,
       (1, LONG, rank, .optional = true, .doc = "From 1. Left out until the player has scored."),
       (2, ID, player_id),
       (3, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (4, LONG, score));

/* The page begins after this score and player, or at the top if the score is 0. */
RECORD(StandingsRequest,
       (1, LONG, after_score),
       (2, ID, after_player),
       (3, INT, limit, .min = 1, .max = LEADERBOARD_PAGE_LIMIT));

RECORD(LeaderboardParameters,
       (1, TEXT, cursor, PAGE_CURSOR),
       (2, INT, limit, PAGE_SIZE_UP_TO(LEADERBOARD_PAGE_LIMIT, 25)));

/* `next_cursor` is "SCORE-PLAYER". */
RECORD(Leaderboard,
       (1, LIST(Standing), entries, .max = LEADERBOARD_PAGE_LIMIT),
       (2, NESTED(Standing), me),
       (3, TEXT, next_cursor, NEXT_CURSOR));

/* Subject: the player who asks. */
METHOD(inventory, get_standings, METHOD_QUERY, StandingsRequest, Leaderboard);
