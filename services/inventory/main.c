/* paddock-inventory: every item wherever it lies, what is built, and each player's level. */
#include "messages/containers.h"
#include "messages/escrow.h"
#include "messages/exchange.h"
#include "messages/leaderboard.h"
#include "messages/parcels.h"
#include "messages/piles.h"
#include "messages/quests.h"
#include "messages/world_settings.h"
#include "service/forgetting.h"
#include "service/service.h"
#include "services/inventory/corrections.h"
#include "services/inventory/data.h"
#include "services/inventory/handlers.h"
#include "services/inventory/leaderboard.h"
#include "services/inventory/structures.h"
#include "services/inventory/transact.h"
#include "services/inventory/worlds.h"

extern const EmbeddedFiles inventory_migrations;
extern const EmbeddedFiles inventory_pruning;

static const Command commands[] = {
    {&inventory_get_method, inventory_get, .needs_subject = true, .answers_repeats = true},
    {&inventory_get_progress_method, inventory_get_progress, .needs_subject = true},
    {&inventory_transact_method, inventory_transact, .needs_subject = false},
    {&inventory_get_data_method, inventory_get_data, .needs_subject = true},
    {&inventory_get_own_data_method, inventory_get_own_data, .needs_subject = true,
     .answers_repeats = true},
    {&inventory_set_own_data_method, inventory_set_own_data, .needs_subject = true},
    {&inventory_get_world_data_method, inventory_get_world_data, .needs_subject = false},
    {&inventory_list_world_data_method, .before = inventory_list_world_data},
    {&inventory_forget_once_keys_method, forgetting_finish, .before = inventory_forget_once_keys},
    {&inventory_grant_method, inventory_grant, .needs_subject = true},
    {&inventory_pick_up_method, inventory_pick_up, .needs_subject = true},
    {&inventory_claim_xp_method, inventory_claim_xp, .needs_subject = true},
    {&inventory_claim_score_method, inventory_claim_score, .needs_subject = true},
    {&inventory_get_standings_method, .before = leaderboard_ask, .needs_subject = true},
    {&inventory_claim_kill_method, inventory_claim_kill, .needs_subject = false},
    {&inventory_spend_method, inventory_spend, .needs_subject = true},
    {&inventory_pay_reward_method, inventory_pay_reward, .needs_subject = true},
    {&inventory_take_parcels_method, inventory_take_parcels, .needs_subject = true},
    {&inventory_exchange_method, inventory_exchange, .needs_subject = true},
    {&inventory_report_holdings_method, inventory_report_holdings, .needs_subject = true},
    {&inventory_relay_capture_method, inventory_relay_capture, .needs_subject = true},
    {&inventory_drop_method, inventory_drop, .needs_subject = true,
     .repeat = inventory_repeat_drop},
    {&inventory_take_pile_method, inventory_take_pile, .needs_subject = true},
    {&inventory_expire_pile_method, inventory_expire_pile, .needs_subject = false},
    {&inventory_list_piles_method, inventory_list_piles, .needs_subject = false},
    {&inventory_list_spilt_piles_method, inventory_list_spilt_piles,
     .before = inventory_find_spilt_piles},
    {&inventory_take_spilt_pile_method, inventory_take_spilt_pile, .needs_subject = true},
    {&inventory_load_pieces_method, inventory_load_pieces, .before = inventory_find_blocks},
    {&inventory_place_piece_method, inventory_place_piece, .needs_subject = true},
    {&inventory_repair_piece_method, inventory_repair_piece, .needs_subject = true},
    {&inventory_remove_pieces_method, inventory_remove_pieces, .needs_subject = false},
    {&inventory_save_pieces_method, inventory_save_pieces, .needs_subject = false},
    {&inventory_list_structures_method, .before = inventory_list_structures},
    {&inventory_get_container_method, inventory_get_container, .needs_subject = false},
    {&inventory_deposit_method, inventory_deposit, .needs_subject = true},
    {&inventory_withdraw_method, inventory_withdraw, .needs_subject = true},
    {&inventory_arrange_container_method, inventory_arrange_container, .needs_subject = false},
    {&inventory_stow_loot_method, inventory_stow_loot, .needs_subject = false},
    {&inventory_escrow_method, inventory_escrow, .needs_subject = true},
    {&inventory_produce_method, inventory_produce, .needs_subject = true},
    {&inventory_collect_method, inventory_collect, .needs_subject = true},
    {&inventory_refund_method, inventory_refund, .needs_subject = true},
    {&inventory_set_world_settings_method, inventory_set_world_settings, .needs_subject = false},
    {&inventory_purge_world_method, inventory_purge_world, .needs_subject = true,
     .before = inventory_find_remains},
    {&inventory_purge_benches_method, inventory_purge_benches, .needs_subject = true},
    {&inventory_remove_method, inventory_remove, .needs_subject = true},
    {&inventory_grant_xp_method, inventory_grant_xp, .needs_subject = true},
    {&inventory_remove_xp_method, inventory_remove_xp, .needs_subject = true},
    {&inventory_erase_method, inventory_erase, .needs_subject = true},
    {&inventory_read_history_method, .before = inventory_read_history, .needs_subject = true},
    INVENTORY_PLAYER_OPS(SUBJECT_COMMAND) /* what players ask for themselves */
    {0},
};

int main(int count, char **arguments)
{
    LeaderboardReader reader = {0};
    ServiceDefinition inventory = {
        .role = ROLE_INVENTORY,
        .migrations = &inventory_migrations,
        .pruning = &inventory_pruning,
        .tables = inventory_tables,
        .commands = commands,
        .context = &reader,
        .start = leaderboard_start,
        .stop = leaderboard_stop,
        .views = {&inventory_refresh_method, &sim_characters_changed_method,
                  transaction_character_version, inventory_build_character_view},
    };
    return service_main(&inventory, count, arguments);
}
