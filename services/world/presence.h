/* Where each player is. A player has one presence at a time, and only it may save. */
#pragma once

#include "services/world/tables.h"

Refusal world_enter(Work *work);
Refusal world_place(Work *work);

/* What world.place does to the subject, for other handlers. It leaves the reply alone. */
Refusal presence_place(Work *work, const Destination *destination);

/* Closes the player's session, if they have one, and has their character removed at once. `detail`
 * is for them to read, and may be NULL. */
void presence_end(Work *work, uint64_t player_id, Refusal reason, const char *detail);

/* From the zone of the Work's fence. False if the presence is stale: then only its last save is
 * stored, and only until a later presence has saved or has entered another zone. */
bool presence_save(Work *work, const PlayerSave *save, int64_t tick);

/* Whether a save at this tick, under the Work's fence, is older than the stored one. */
bool save_is_outdated(const Work *work, int64_t tick, int64_t stored_epoch, int64_t stored_tick);
