/* QST-3's deliveries, between quests, which knows what is needed, and inventory, which has the
 * items. The subject is the player, who has at most one under way.
 *
 *     quests.visit_giver or visit_site -> inventory.take_parcels -> quests.parcels_taken
 */
#pragma once

#include "messages/common.h"
#include "messages/method.h"

enum { PARCEL_LIMIT = 256 };

/* For one objective of a quest's open step. */
RECORD(Parcel,
       (1, TEXT, quest, .min = 1, .max = KEY_LIMIT),
       (2, INT, objective),
       (3, TEXT, item, .min = 1, .max = KEY_LIMIT),
       (4, INT, count, .max = ITEM_COUNT_LIMIT));

RECORD(Parcels,
       (1, LIST(Parcel), parcels, .max = PARCEL_LIMIT));

/* Each count is what is still needed, and in the answer what was taken, which may be 0. */
METHOD(inventory, take_parcels, METHOD_EFFECT, Parcels, Nothing);
METHOD(quests, parcels_taken, METHOD_EFFECT, Parcels, Nothing);
