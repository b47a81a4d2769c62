/* FEED-1: who is playing, so that each join in the feed is followed by one leave. A session is a
 * connection to a gateway. It outlasts travel and the death of a sim-node, and ends when its
 * gateway says so, when its gateway leaves the registry, or when the player's next one enters. */
#pragma once

#include "service/pre_handler.h"
#include "services/world/tables.h"

RECORD(SessionRow,
       (1, ID, player_id),
       (2, ID, session),
       (3, ID, gateway),
       (4, ID, ended_session),
       (5, TEXT, world),
       (6, LONG, left_at_ms));
TABLE(sessions, SessionRow, .key_columns = 1);

/* For each of the subject's entries, whether or not it is its session's first. */
void session_note_entry(Work *work, const EnterRequest *request);

bool session_is_open(Work *work, uint64_t player_id);

/* The subject's, with no leave in the feed. */
void session_erase(Work *work);

/* Has the sessions ended whose gateways are not in the registry, or whose worlds are closed. */
void sessions_review(Work *work);

Handler world_find_presences;
Handler world_find_absent_owners;
Handler world_end_session;
void world_find_lost_sessions(PreHandler *pre);
Handler world_end_lost_sessions;
