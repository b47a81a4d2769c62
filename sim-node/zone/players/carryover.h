/* LEAVE-1: what a player takes from one zone to the next besides place, HP and stamina. Timers run
 * on in between, by the wall clock, but effects and meters stand still (FX-7). */
#pragma once

#include "sim-node/zone/actors/cast.h"

/* Encodes it, to last through the step. It is empty while there is nothing to carry. A player who
 * `is_leaving` also takes along what the pals service has yet to confirm of their party. */
Bytes carryover_write(Zone *zone, const Player *player, bool is_leaving);

/* A copy that owns its carryover, until it is freed. */
Whereabouts whereabouts_copy(const Whereabouts *whereabouts);
void whereabouts_free(Whereabouts *copy);

/* These records are stored: never reuse or change a number. A timer is the ticks that it had left
 * at `at_ms`. */

/* `id` is a skill's, or a pattern's place in its species' list. */
RECORD(SavedCooldown,
       (1, UINT, id),
       (2, UINT, left));

/* Fields 6 to 8 count only if the carryover `has_party`. */
RECORD(SavedPal,
       (1, ID, pal),
       (2, LIST(SavedCooldown), skills, .max = COOLDOWN_LIMIT),
       (3, LIST(SavedCooldown), patterns, .max = BOSS_PATTERN_LIMIT),
       (4, UINT, stun),
       (5, REAL, stamina_missing),
       (6, INT, level),
       (7, REAL, hp_lost),
       (8, LONG, revives_at_ms),
       (9, BYTES, status, .max = STATUS_SIZE_LIMIT));

/* Messages' ids. The first three are where each channel goes on for a client that stays connected.
 * `last_direct` is the last that was told. */
RECORD(ChatPlaces,
       (1, ID, world),
       (2, ID, group),
       (3, ID, direct),
       (4, ID, last_direct),
       (5, ID, group_id));

/* `status` is a SavedStatus, under the number that CarriedStatus has for it. The player may come
 * back inside their `home_structure`, or one that has no piece numbered above `newest_piece`. */
RECORD(Carryover,
       (1, LONG, at_ms),
       (2, LIST(SavedCooldown), skills, .max = COOLDOWN_LIMIT),
       (3, UINT, stun),
       (4, UINT, combat),
       (5, UINT, roll_wait),
       (6, UINT, hit_grace),
       (7, UINT, heal_delay),
       (8, UINT, refill_delay),
       (9, LIST(SavedPal), pals, .max = PARTY_LIMIT),
       (10, BOOL, has_party),
       (11, ID, out),
       (12, BYTES, status, .max = STATUS_SIZE_LIMIT),
       (13, LONG, uses_begun),
       (14, BOOL, left_during_use),
       (15, UINT, chat_spent),
       (16, NESTED(ChatPlaces), chat),
       (17, UINT, newest_piece),
       (18, UINT, home_structure));

/* It lasts through the step. */
Carryover carryover_read(Zone *zone, const Player *player, Bytes encoded);

/* All but the status, for a player who has just come to life here. This also sets up their party.
 */
void carryover_restore(Zone *zone, Player *player, Carryover saved);

/* How a stored timer is read here. */
typedef struct {
    Tick now;
    double elapsed; /* in ticks */
} Resumption;

/* For those who hear ZONE_PLAYER_SAVING and ZONE_PLAYER_RESTORING. */
struct CarryoverWork {
    Carryover *saved;
    bool is_leaving; /* while saving */
    Resumption at;   /* while restoring */
};

/* Timers to their stored form, and back. */
Tick carryover_ticks_until(const Zone *zone, Tick ends);
void carryover_list_timer(const Zone *zone, SavedCooldownList *list, uint32_t id, Tick ends);
SavedCooldownList carryover_save_skills(Zone *zone, const Cooldowns *cooldowns);
Tick carryover_end_of(Resumption at, Tick left);
Cooldowns carryover_restore_skills(Resumption at, SavedCooldownList saved);
