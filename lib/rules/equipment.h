/* Wearing gear, and the active weapon (INV-8 to INV-10). A refusal changes nothing. */
#pragma once

#include "rules/bag.h"

/* The first empty slot that takes `item`, or NULL. */
const EquipmentSlot *equipment_empty_slot(const Belongings *belongings, const char *item);

/* Puts on the piece at `index` of the bag. With `slot` empty, INV-8 chooses one. */
Refusal equipment_equip(Belongings *belongings, Ledger *ledger, size_t index, const char *slot);

Refusal equipment_unequip(Belongings *belongings, Ledger *ledger, const char *slot);

/* The weapon slot `step` (-1, 0 or 1) on from `active`, wrapping. Any text that names no weapon
 * slot, such as the empty one, counts as the first. */
const char *equipment_switch_weapon(const Content *content, const char *active, int step);

/* The item whose modifiers and skill a worn piece gives (STAT-4). NULL for a weapon that is not
 * active, and for a piece that no longer fits its slot in this pack. */
const Item *equipment_in_effect(const Content *content, const Stack *worn,
                                const char *active_weapon);
