/* The smallest service that uses all of the skeleton, so that its promises can be tested apart from
 * the game's rules. It runs as the branch if TEST_BANK_BRANCH is set. */
#include "service/service.h"
#include "tests/tools/bank/messages.h"

#include <stdlib.h>

RECORD(PurseRow,
       (1, ID, player_id),
       (2, LONG, version),
       (3, LONG, coins));
TABLE(purses, PurseRow, .key_columns = 1);

RECORD(EntryRow,
       (1, ID, id),
       (2, ID, player_id),
       (3, LONG, coins),
       (4, TEXT, op));
TABLE(entries, EntryRow, .append_only = true);

static PurseRow load_purse(Work *work, uint64_t player_id)
{
    const PurseRow *stored = purses_row(work, BY_ID(player_id));
    return stored ? *stored : (PurseRow){player_id, .version = 1};
}

static int64_t purse_version(Work *work, uint64_t player_id)
{
    return load_purse(work, player_id).version;
}

static void build_purse(Work *work, uint64_t player_id, void *view)
{
    PurseRow purse = load_purse(work, player_id);
    *(Purse *)view = (Purse){player_id, purse.version, purse.coins, ""};
}

/* It refuses last, so that every refusal has something to undo. */
static Refusal change_coins(Work *work, int64_t coins)
{
    PurseRow purse = load_purse(work, work->subject);
    purse.coins += coins;
    purse.version++;
    purses_put(work, &purse);
    entries_put(work, &(EntryRow){work_new_id(work), work->subject, coins, work->op_name});
    work_changed(work, work->subject);
    return purse.coins < 0 ? REFUSE_OUT_OF_RANGE : ACCEPTED;
}

static int64_t coins_asked(const Work *work)
{
    return ((const Coins *)work->request)->coins;
}

static Refusal credit(Work *work)
{
    return change_coins(work, coins_asked(work));
}

static Refusal take(Work *work)
{
    return change_coins(work, -coins_asked(work));
}

static Refusal add(Work *work)
{
    const Coins *request = work->request;
    Refusal refusal = text_is_empty(request->claim) ? ACCEPTED : work_claim(work, request->claim);
    if (!refusal)
        refusal = credit(work);
    build_purse(work, work->subject, work->reply);
    ((Purse *)work->reply)->pin = request->pin;
    return refusal;
}

static Refusal send_to_branch(Work *work)
{
    work_send(work, &quests_bank_credit_method, work->subject, work->request);
    Refusal refusal = take(work);
    build_purse(work, work->subject, work->reply);
    return refusal;
}

static Refusal fetch(Work *work)
{
    work_send(work, &quests_bank_debit_method, work->subject, work->request);
    return work_defer(work);
}

static Refusal debit(Work *work)
{
    Coins paid = {.coins = work_try(work, take) == ACCEPTED ? coins_asked(work) : 0};
    work_send(work, &pals_bank_debited_method, work->subject, &paid);
    return ACCEPTED;
}

static Refusal debited(Work *work)
{
    Refusal outcome = coins_asked(work) > 0 ? credit(work) : REFUSE_OUT_OF_RANGE;
    Purse purse;
    build_purse(work, work->subject, &purse);
    work_finish(work, work->op, outcome, &purse);
    return ACCEPTED;
}

extern const EmbeddedFiles bank_migrations;

static const Table *const tables[] = {&purses_table, &entries_table, NULL};

static const Command commands[] = {
    {&pals_bank_add_method, .handle = add, .needs_subject = true},
    {&pals_bank_send_method, .handle = send_to_branch},
    {&pals_bank_fetch_method, .handle = fetch},
    {&pals_bank_debited_method, .handle = debited},
    {&quests_bank_credit_method, .handle = credit},
    {&quests_bank_debit_method, .handle = debit},
    {0},
};

int main(int count, char **arguments)
{
    ServiceDefinition bank = {
        .role = getenv("TEST_BANK_BRANCH") ? ROLE_QUESTS : ROLE_PALS,
        .migrations = &bank_migrations,
        .tables = tables,
        .commands = commands,
        .views = {&pals_bank_refresh_method, &sim_purses_changed_method, purse_version,
                  build_purse},
    };
    return service_main(&bank, count, arguments);
}
