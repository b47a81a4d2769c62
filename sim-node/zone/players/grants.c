#include "sim-node/zone/players/grants.h"

#include "sim-node/zone/players/player.h"

/* STAT-4: a weapon that is put away grants nothing. */
static bool worn_gear_grants(const Zone *zone, const Player *player, const Skill *skill)
{
    const InventoryView *inventory = &views_character(player)->inventory;
    for (size_t index = 0; index < inventory->equipment.count; index++) {
        const Item *item = content_item(zone->content, inventory->equipment.items[index].item);
        if (item && item->gear != GEAR_WEAPON && item->skill == skill)
            return true;
    }
    return false;
}

bool grants_include(const Zone *zone, const Player *player, const Skill *skill)
{
    const PlayerRules *rules = &zone->rules->player;
    /* HOLD-2 */
    if (player->hands.prop && (skill == rules->unarmed_skill || skill == player->weapon_skill))
        return false;
    bool is_innate = skill == rules->unarmed_skill || skill == rules->throw_skill;
    return is_innate || skill == player->weapon_skill || worn_gear_grants(zone, player, skill);
}
