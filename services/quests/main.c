/* paddock-quests: quest progress and the dex. */
#include "messages/player_admin.h"
#include "service/service.h"
#include "services/quests/handlers.h"
#include "services/quests/journal.h"
#include "services/quests/rows.h"

extern const EmbeddedFiles quests_migrations;

static const Table *const tables[] = {
    &journals_table,
    &records_table,
    &dex_table,
    &holdings_table,
    &completions_table,
    &completion_items_table,
    &tier_claims_table,
    &tier_claim_items_table,
    &visits_table,
    &deliveries_table,
    &builders_table,
    &built_sites_table,
    NULL,
};

static const Command commands[] = {
    {&quests_get_log_method, .handle = quests_get_log, .needs_subject = true,
     .answers_repeats = true},
    {&quests_get_dex_method, .handle = quests_get_dex, .needs_subject = true},
    {&quests_visit_giver_method, .handle = quests_visit_giver, .needs_subject = true},
    {&quests_claim_tier_method, .handle = quests_claim_tier, .needs_subject = true},
    {&quests_visit_site_method, .handle = quests_visit_site, .needs_subject = true},
    {&quests_reached_method, .handle = quests_reached, .needs_subject = true},
    {&quests_signal_method, .handle = quests_signal, .needs_subject = true},
    {&quests_saw_method, .handle = quests_saw, .needs_subject = true},
    {&quests_list_built_sites_method, .handle = quests_list_built_sites},
    {&quests_parcels_taken_method, .handle = quests_parcels_taken},
    {&quests_dungeon_cleared_method, .handle = quests_dungeon_cleared},
    {&quests_killed_method, .handle = quests_killed},
    {&quests_captured_method, .handle = quests_captured},
    {&quests_note_owned_method, .handle = quests_note_owned},
    {&quests_crafted_method, .handle = quests_crafted},
    {&quests_holdings_changed_method, .handle = quests_holdings_changed},
    {&quests_set_state_method, .handle = quests_set_state, .needs_subject = true},
    QUESTS_PLAYER_OPS(SUBJECT_COMMAND) /* what players ask for themselves */
    {0},
};

int main(int count, char **arguments)
{
    ServiceDefinition quests = {
        .role = ROLE_QUESTS,
        .migrations = &quests_migrations,
        .tables = tables,
        .commands = commands,
        .views = {&quests_refresh_method, &sim_journals_changed_method, journal_version,
                  journal_build_view},
    };
    return service_main(&quests, count, arguments);
}
