/* paddock-pals: owned creatures, their eggs, and trades. */
#include "messages/pals.h"
#include "messages/player_admin.h"
#include "messages/transact.h"
#include "service/forgetting.h"
#include "service/service.h"
#include "services/pals/pals.h"
#include "services/pals/rows.h"

extern const EmbeddedFiles pals_migrations;
extern const EmbeddedFiles pals_pruning;

static const Table *const tables[] = {
    &parties_table, &creatures_table, &ledger_table, &exchanges_table, &item_totals_table, NULL,
};

static const Command commands[] = {
    {&pals_get_method, .handle = pals_get, .needs_subject = true, .answers_repeats = true},
    {&pals_evolve_method, pals_evolve, .needs_subject = true, .repeat = pals_repeat_evolve},
    {&pals_read_history_method, .before = pals_read_history, .needs_subject = true},
    {&pals_forget_method, .before = forgetting_before, .handle = forgetting_finish},
    {&pals_forget_names_method, .before = pals_before_forget_names, .handle = pals_forget_names},
    {&pals_forward_xp_method, .before = pals_before_forward_xp, .handle = pals_forward_xp},
    PALS_HANDLERS(SUBJECT_COMMAND) /* all the rest */
    {0},
};

int main(int count, char **arguments)
{
    ServiceDefinition pals = {
        .role = ROLE_PALS,
        .migrations = &pals_migrations,
        .pruning = &pals_pruning,
        .tables = tables,
        .commands = commands,
        .alarm = &pals_hatch_method,
        .views = {&pals_refresh_method, &sim_parties_changed_method, party_version,
                  party_build_view},
    };
    return service_main(&pals, count, arguments);
}
