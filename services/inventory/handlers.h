/* Inventory's handlers, by who calls them. messages/inventory.h and escrow.h describe each. */
#pragma once

#include "messages/inventory.h"
#include "services/inventory/transaction.h"

/* Whether a request's indices meant other stacks. `named` is its version, or 0 for any. */
static inline bool version_is_stale(int64_t named, int64_t current)
{
    return named != 0 && named != current;
}

static inline Stacks stacks_of(Arena *arena, ItemCountList amounts)
{
    Stack *stacks = ARENA_ARRAY(arena, Stack, amounts.count);
    for (size_t index = 0; index < amounts.count; index++)
        stacks[index] = (Stack){amounts.items[index].item, .count = amounts.items[index].count};
    return (Stacks){stacks, amounts.count};
}

/* views.c */
Handler inventory_get;
Handler inventory_get_progress;
BagStackList inventory_stacks_view(Work *work, Stacks stacks);
InventoryView inventory_view(Work *work, Character *character);
void inventory_build_character_view(Work *work, uint64_t player_id, void *view);

/* player_requests.c */
#define INVENTORY_PLAYER_OPS(OP) \
    OP(inventory_swap)           \
    OP(inventory_move)           \
    OP(inventory_merge)          \
    OP(inventory_split)          \
    OP(inventory_discard)        \
    OP(inventory_equip)          \
    OP(inventory_unequip)        \
    OP(inventory_switch_weapon)  \
    OP(inventory_spend_points)   \
    OP(inventory_use_item)
INVENTORY_PLAYER_OPS(DECLARE_HANDLER)

/* payments.c: from admins, sim-nodes, quests and pals. */
Refusal inventory_check_amount(Work *work, const ItemCount *amount);
Handler inventory_grant;
Handler inventory_pick_up;
Handler inventory_claim_xp;
Handler inventory_claim_score;
Handler inventory_claim_kill;
Handler inventory_spend;
Handler inventory_pay_reward;
Handler inventory_report_holdings;
Handler inventory_relay_capture;

/* piles.c: from sim-nodes. */
Handler inventory_drop;
Handler inventory_repeat_drop;
Handler inventory_take_pile;
Handler inventory_expire_pile;
Handler inventory_list_piles;

/* containers.c: from sim-nodes. */
Handler inventory_get_container;
Handler inventory_deposit;
Handler inventory_withdraw;
Handler inventory_arrange_container;
Handler inventory_stow_loot;

/* escrow.c: from crafting. */
Handler inventory_escrow;
Handler inventory_produce;
Handler inventory_collect;
Handler inventory_refund;

/* parcels.c: from quests. */
Handler inventory_take_parcels;

/* exchange.c: from pals. */
Handler inventory_exchange;
