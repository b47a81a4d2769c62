/* The world service: the registry, worlds, zone leases and saved state, presences, the feed and the
 * audit. */
#include "messages/structures.h"
#include "messages/zone_admin.h"
#include "service/forgetting.h"
#include "services/world/admission.h"
#include "services/world/atlas.h"
#include "services/world/clock.h"
#include "services/world/cluster.h"
#include "services/world/context.h"
#include "services/world/feed.h"
#include "services/world/packs.h"
#include "services/world/player_admin.h"
#include "services/world/presence.h"
#include "services/world/purge.h"
#include "services/world/registry.h"
#include "services/world/run_records.h"
#include "services/world/runs.h"
#include "services/world/schedule.h"
#include "services/world/sessions.h"
#include "services/world/shutdown.h"
#include "services/world/zone_state.h"

extern const EmbeddedFiles world_migrations;
extern const EmbeddedFiles world_pruning;

static bool start(void *context, const ServiceSetting *setting, Failure *failure)
{
    WorldContext *parts = context;
    parts->webhook = webhook_create(parts->webhook_settings, setting, failure);
    return parts->webhook && audit_start(&parts->audit, setting, failure);
}

static void stop(void *context)
{
    WorldContext *parts = context;
    audit_stop(&parts->audit);
    webhook_destroy(parts->webhook);
}

static void world_audit(PreHandler *pre)
{
    audit_ask(&((WorldContext *)pre->context)->audit, pre);
}

static const Table *const tables[] = {
    &worlds_table,         &members_table,       &invites_table,        &open_worlds_table,
    &account_play_table,   &schedule_table,      &processes_table,      &zones_table,
    &checkpoints_table,    &fixtures_table,      &players_table,        &discoveries_table,
    &fogs_table,           &runs_table,          &visits_table,         &dungeon_records_table,
    &run_rewards_table,    &bars_table,          &packs_table,          &pack_parts_table,
    &pack_revisions_table, &lapsed_drains_table, &down_processes_table, &leases_table,
    &clocks_table,         &events_table,        &sessions_table,       NULL,
};

static const Command commands[] = {
    {&world_announce_method, .before = pre_handler_list_hung_up, .handle = world_announce,
     .after = shutdown_tell_supervisor},
    {&world_withdraw_method, .handle = world_withdraw},
    {&world_renew_leases_method, .before = pre_handler_list_hung_up, .handle = world_renew_leases},
    {&world_list_nodes_method, .handle = world_list_nodes},
    {&world_set_draining_method, .handle = world_set_draining},
    {&world_list_zones_method, .handle = world_list_zones},
    {&world_open_zone_method, .handle = world_open_zone},
    {&world_move_zone_method, .handle = world_move_zone},
    {&world_enter_method, .handle = world_enter, .needs_subject = true},
    {&world_end_session_method, .handle = world_end_session, .needs_subject = true},
    {&world_end_lost_sessions_method, .before = world_find_lost_sessions,
     .handle = world_end_lost_sessions},
    {&world_place_method, .handle = world_place, .needs_subject = true},
    {&world_load_zone_method, .handle = world_load_zone},
    {&world_add_fixture_method, .handle = world_add_fixture},
    {&world_save_zone_method, .handle = world_save_zone},
    {&world_get_atlas_method, .handle = world_get_atlas, .needs_subject = true},
    {&world_discover_method, .handle = world_discover, .needs_subject = true},
    {&world_fast_travel_method, .handle = world_fast_travel, .needs_subject = true},
    {&world_reveal_fog_method, .handle = world_reveal_fog},
    {&world_list_runs_method, .handle = world_list_runs},
    {&world_start_run_method, .handle = world_start_run, .needs_subject = true},
    {&world_join_run_method, .handle = world_join_run, .needs_subject = true},
    {&world_leave_run_method, .handle = world_leave_run, .needs_subject = true},
    {&world_reward_run_method, .handle = world_reward_run},
    {&world_finish_run_method, .handle = world_finish_run},
    {&world_close_run_method, .handle = world_close_run},
    {&world_get_dungeon_records_method, .handle = world_get_dungeon_records, .needs_subject = true},
    {&world_get_pack_method, .handle = world_get_pack},
    {&world_store_pack_part_method, .handle = world_store_pack_part},
    {&world_read_pack_part_method, .handle = world_read_pack_part},
    {&world_activate_pack_method, .handle = world_activate_pack},
    {&world_audit_method, .before = world_audit},
    {&world_remove_fixture_method, .handle = world_remove_fixture},
    {&world_locate_method, .handle = world_locate, .needs_subject = true},
    {&world_kick_method, .handle = world_kick, .needs_subject = true},
    {&world_bar_method, .handle = world_bar, .needs_subject = true},
    {&world_broadcast_method, .handle = world_broadcast},
    {&world_get_clock_method, .handle = world_get_clock},
    {&world_set_clock_method, .handle = world_set_clock},
    {&world_export_player_method, .before = world_export_player, .needs_subject = true},
    {&world_erase_method, .handle = world_erase, .needs_subject = true},
    {&world_forget_method, .before = forgetting_before, .handle = forgetting_finish},
    {&world_emit_method, .handle = world_emit},
    {&world_publish_method, .handle = world_publish},
    {&world_read_feed_method, .before = world_read_feed},
    {&world_get_webhook_method, .before = world_get_webhook},
    {&world_forget_events_method, .before = world_forget_events, .handle = forgetting_finish},
    {&world_create_world_method, .before = world_draw_invite, .handle = world_create_world},
    {&world_join_world_method, .handle = world_join_world, .needs_subject = true},
    {&world_admitted_method, .handle = world_admitted, .needs_subject = true},
    {&world_list_worlds_method, .handle = world_list_worlds, .needs_subject = true},
    {&world_search_worlds_method, .before = world_before_search, .handle = world_search_worlds},
    {&world_get_world_method, .handle = world_get_world},
    {&world_check_world_method, .handle = world_check_world},
    {&world_rename_world_method, .handle = world_rename_world},
    {&world_change_settings_method, .handle = world_change_settings},
    {&world_replace_invite_method, .before = world_draw_invite, .handle = world_replace_invite,
     .needs_subject = true},
    {&world_delete_world_method, .handle = world_delete_world},
    {&world_restore_world_method, .handle = world_restore_world},
    {&world_purge_method, .before = world_find_purge, .handle = world_purge},
    {&world_list_members_method, .before = world_before_list_members, .handle = world_list_members},
    {&world_leave_world_method, .handle = world_leave_world, .needs_subject = true},
    {&world_remove_member_method, .handle = world_remove_member, .needs_subject = true},
    {&world_ban_member_method, .handle = world_ban_member, .needs_subject = true},
    {&world_unban_member_method, .handle = world_unban_member, .needs_subject = true},
    {&world_transfer_world_method, .handle = world_transfer_world},
    {&world_erase_account_method, .before = world_find_heirs, .handle = world_erase_account,
     .needs_subject = true},
    {&world_end_other_sessions_method, .handle = world_end_other_sessions, .needs_subject = true},
    {&world_find_presences_method, .handle = world_find_presences},
    {&world_find_absent_owners_method, .handle = world_find_absent_owners},
    {&world_get_shutdown_method, .handle = world_get_shutdown},
    {&world_schedule_shutdown_method, .handle = world_schedule_shutdown},
    {&world_cancel_shutdown_method, .handle = world_cancel_shutdown},
    {0},
};

int main(int count, char **arguments)
{
    WorldContext parts = {.limits = USUAL_WORLD_LIMITS};
    const Option options[] = {
        WORLD_LIMIT_OPTIONS(&parts.limits),
        WEBHOOK_OPTIONS(&parts.webhook_settings),
        {"supervisor-pid", "PID", "who gets SIGTERM when a scheduled shutdown has come",
         .integer = &parts.supervisor_pid, .max = INT32_MAX},
    };
    ServiceDefinition world = {
        .role = ROLE_WORLD,
        .migrations = &world_migrations,
        .pruning = &world_pruning,
        .tables = tables,
        .commands = commands,
        .options = options,
        .option_count = COUNT_OF(options),
        .context = &parts,
        .start = start,
        .stop = stop,
    };
    return service_main(&world, count, arguments);
}
