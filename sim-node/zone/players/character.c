#include "sim-node/zone/players/character.h"

#include "rules/stats.h"
#include "sim-node/zone/players/player.h"

const StatsView *character_stats(const Player *player)
{
    return &views_character(player)->progress.stats;
}

static const WornItem *worn_in(const InventoryView *inventory, const char *slot)
{
    for (size_t index = 0; index < inventory->equipment.count; index++) {
        if (text_equal(inventory->equipment.items[index].slot, slot))
            return &inventory->equipment.items[index];
    }
    return NULL;
}

/* STAT-4 */
static void take_up_weapon(const Zone *zone, Player *player)
{
    const InventoryView *inventory = &views_character(player)->inventory;
    const WornItem *worn = worn_in(inventory, inventory->active_weapon);
    const Item *weapon = worn ? content_item(zone->content, worn->item) : NULL;
    player->actor.entity.state.weapon = weapon ? weapon->id : 0;
    player->weapon_skill =
        weapon && weapon->skill ? weapon->skill : zone->rules->player.unarmed_skill;
}

static uint32_t *place_to_show(ShownGear *gear, GearKind kind)
{
    uint32_t *const places[] = {
        [GEAR_HEAD] = &gear->head,
        [GEAR_BODY] = &gear->body,
        [GEAR_SHIELD] = &gear->shield,
        [GEAR_GLIDER] = &gear->glider,
    };
    return kind < COUNT_OF(places) ? places[kind] : NULL;
}

/* NET-2 */
static void show_character(const Zone *zone, const CharacterView *view, EntityState *state)
{
    const StatsView *stats = &view->progress.stats;
    state->xp = (uint32_t)fmin((double)view->progress.xp, UINT32_MAX);
    state->stats = (ShownStats){
        .stamina = (float)stats->stamina,
        .run_speed = (float)stats->run_speed,
        .jump_speed = (float)stats->jump_speed,
        .work_speed = (float)stats->work_speed,
        .max_weight = (float)stats->max_weight,
    };
    state->gear = (ShownGear){0};
    for (size_t index = 0; index < view->inventory.equipment.count; index++) {
        const Item *item = content_item(zone->content, view->inventory.equipment.items[index].item);
        uint32_t *place = item ? place_to_show(&state->gear, item->gear) : NULL;
        if (place)
            *place = item->id;
    }
}

static Stats stats_unarmed(Zone *zone, const CharacterView *view)
{
    size_t count = view->inventory.equipment.count;
    Stack *worn = ARENA_ARRAY(&zone->scratch, Stack, count);
    for (size_t index = 0; index < count; index++) {
        const WornItem *piece = &view->inventory.equipment.items[index];
        worn[index] = (Stack){.item = piece->item, .slot = piece->slot};
    }
    return stats_of_player(zone->content, view->progress.level, (Stacks){worn, count}, "");
}

void character_arm(Zone *zone, Player *player)
{
    const CharacterView *view = views_character(player);
    Entity *entity = &player->actor.entity;
    Fighter *fighter = &entity->health.fighter;
    fighter->attack = view->progress.stats.attack;
    fighter->defence = view->progress.stats.defence;
    if (player->hands.prop) {
        Stats unarmed = stats_unarmed(zone, view);
        fighter->attack = unarmed.values[STAT_ATTACK];
        fighter->defence = unarmed.values[STAT_DEFENCE];
    }
    entity->state.stats.attack = (float)fighter->attack;
    entity->state.stats.defence = (float)fighter->defence;
}

void character_apply(Zone *zone, Player *player)
{
    Entity *entity = &player->actor.entity;
    const ProgressView *progress = &views_character(player)->progress;
    health_set_max(zone, entity, progress->stats.hp);
    stamina_set_max(&player->actor, progress->stats.stamina);
    take_up_weapon(zone, player);
    show_character(zone, views_character(player), &entity->state);
    character_arm(zone, player);

    /* LVL-1: a new level heals, but does not raise the dead. */
    if ((uint32_t)progress->level > entity->state.level && health_is_alive(entity))
        health_set(zone, entity, entity->health.max_hp);
    entity->state.level = (uint32_t)progress->level;
}

int64_t character_count_in_bag(const Player *player, const Item *item)
{
    const BagStackList *bag = &views_character(player)->inventory.bag;
    int64_t count = 0;
    for (size_t index = 0; index < bag->count; index++) {
        if (text_equal(bag->items[index].item, item->key))
            count += bag->items[index].count;
    }
    return count;
}

static bool has_empty_slot(const InventoryRules *rules, const InventoryView *inventory,
                           GearKind kind)
{
    for (size_t index = 0; index < rules->equipment_slots.count; index++) {
        const EquipmentSlot *slot = &rules->equipment_slots.items[index];
        if (slot->kind == kind && !worn_in(inventory, slot->key))
            return true;
    }
    return false;
}

bool character_has_room(const Zone *zone, const Player *player, const Item *item)
{
    const InventoryRules *rules = &zone->rules->inventory;
    const InventoryView *inventory = &views_character(player)->inventory;
    if (inventory->bag.count < (size_t)rules->bag_slots)
        return true;
    for (size_t index = 0; item->stackable && index < inventory->bag.count; index++) {
        const BagStack *stack = &inventory->bag.items[index];
        if (stack->count < rules->stack_cap && text_equal(stack->item, item->key))
            return true;
    }
    return has_empty_slot(rules, inventory, item->gear);
}
