/* Inventory's handlers, by who calls them. messages/inventory.h and escrow.h describe each. */
#pragma once

#include "messages/inventory.h"
#include "services/inventory/books.h"

/* views.c */
Handler inventory_get;
Handler inventory_get_progress;
InventoryView inventory_view(Work *work, Character *character);
void inventory_build_character_view(Work *work, uint64_t player_id, void *view);

/* player_requests.c */
Handler inventory_swap;
Handler inventory_move;
Handler inventory_merge;
Handler inventory_split;
Handler inventory_discard;
Handler inventory_equip;
Handler inventory_unequip;
Handler inventory_switch_weapon;

/* payments.c: from admins, sim-nodes, quests and pals. */
Handler inventory_grant;
Handler inventory_pick_up;
Handler inventory_claim_xp;
Handler inventory_claim_kill;
Handler inventory_spend;
Handler inventory_pay_reward;
Handler inventory_report_holdings;
Handler inventory_relay_capture;

/* escrow.c: from crafting. */
Handler inventory_escrow;
Handler inventory_produce;
Handler inventory_collect;
Handler inventory_refund;

/* parcels.c: from quests. */
Handler inventory_take_parcels;
