#include "rules/equipment.h"

#include "core/text.h"

static const EquipmentSlot *slot_named(const Content *content, const char *key)
{
    const InventoryRules *rules = &content->rules.inventory;
    for (size_t i = 0; i < rules->equipment_slots.count; i++) {
        if (text_equal(rules->equipment_slots.items[i].key, key))
            return &rules->equipment_slots.items[i];
    }
    return NULL;
}

/* The first slot of a kind that is empty in `equipment`. With that NULL, every slot is. */
static const EquipmentSlot *first_slot(const Content *content, GearKind kind,
                                       const Holder *equipment)
{
    const InventoryRules *rules = &content->rules.inventory;
    for (size_t i = 0; i < rules->equipment_slots.count; i++) {
        const EquipmentSlot *slot = &rules->equipment_slots.items[i];
        if (slot->kind == kind && !(equipment && holder_in_slot(equipment, slot->key, NULL)))
            return slot;
    }
    return NULL;
}

const EquipmentSlot *equipment_empty_slot(const Belongings *belongings, const char *item)
{
    const Item *row = content_item(belongings->content, item);
    return row ? first_slot(belongings->content, row->gear, belongings->equipment) : NULL;
}

static Refusal choose_slot(const Belongings *belongings, GearKind kind, const char *named,
                           const EquipmentSlot **slot)
{
    if (!text_is_empty(named)) {
        *slot = slot_named(belongings->content, named);
        if (!*slot)
            return REFUSE_UNKNOWN_SLOT;
        return (*slot)->kind == kind ? ACCEPTED : REFUSE_WRONG_SLOT;
    }
    *slot = first_slot(belongings->content, kind, belongings->equipment);
    if (!*slot && kind != GEAR_ACCESSORY)
        *slot = first_slot(belongings->content, kind, NULL);
    return *slot ? ACCEPTED : REFUSE_NO_FREE_SLOT;
}

Refusal equipment_equip(Belongings *belongings, Ledger *ledger, size_t index, const char *slot)
{
    const Stack *stack = holder_at(belongings->bag, index);
    if (!stack)
        return REFUSE_NO_SUCH_SLOT;
    const Item *item = content_item(belongings->content, stack->item);
    if (!item || item->gear == GEAR_NONE)
        return REFUSE_NOT_GEAR;
    const EquipmentSlot *chosen = NULL;
    Refusal refusal = choose_slot(belongings, item->gear, slot, &chosen);
    if (refusal)
        return refusal;

    /* Gear is stacked only if it was something else in an older pack. */
    bool needs_slot = stack->count > 1 && holder_in_slot(belongings->equipment, chosen->key, NULL);
    if (needs_slot && !holder_has_free_slot(belongings->bag))
        return REFUSE_BAG_FULL;
    ledger_wear(ledger, belongings->bag, index, belongings->equipment, chosen->key);
    return ACCEPTED;
}

Refusal equipment_unequip(Belongings *belongings, Ledger *ledger, const char *slot)
{
    size_t index = 0;
    if (!holder_in_slot(belongings->equipment, slot, &index))
        return slot_named(belongings->content, slot) ? REFUSE_NO_SUCH_SLOT : REFUSE_UNKNOWN_SLOT;
    int64_t moved = ledger_move(ledger, belongings->equipment, index, 1, belongings->bag);
    return moved > 0 ? ACCEPTED : REFUSE_BAG_FULL;
}

const char *equipment_switch_weapon(const Content *content, const char *active, int step)
{
    const EquipmentSlot *slots = content->rules.inventory.equipment_slots.items;
    ptrdiff_t count = (ptrdiff_t)content->rules.inventory.equipment_slots.count;
    const EquipmentSlot *slot = slot_named(content, active);
    if (!slot || slot->kind != GEAR_WEAPON)
        slot = first_slot(content, GEAR_WEAPON, NULL);
    ASSERT(slot && count > 0);
    do
        slot = &slots[(slot - slots + count + step) % count];
    while (slot->kind != GEAR_WEAPON);
    return slot->key;
}

const Item *equipment_in_effect(const Content *content, const Stack *worn,
                                const char *active_weapon)
{
    const Item *item = content_item(content, worn->item);
    const EquipmentSlot *slot = slot_named(content, worn->slot);
    if (!item || !slot || slot->kind != item->gear)
        return NULL;
    return slot->kind != GEAR_WEAPON || text_equal(slot->key, active_weapon) ? item : NULL;
}
