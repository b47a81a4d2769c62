#include "services/world/audit.h"

#include "core/record_field.h"

#include <stdlib.h>
#include <string.h>

/* With a limit for each check, one that finds very many leaves room for the others. */
enum { PROBLEMS_PER_CHECK = 100 };

extern const EmbeddedFiles audit_checks;

/* The planner expects a check to fail for most rows, and would avoid parallel scans to spare their
 * transfer. */
static const char settings[] = "SET statement_timeout = '5min'; SET jit = off;"
                               "SET work_mem = '64MB'; SET parallel_tuple_cost = 0;";
static const char opening_sql[] =
    "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SAVEPOINT next;";

static void run_step(Audit *audit);

static size_t field_limit(const RecordType *type, const char *name)
{
    return (size_t)field_max(field_named(type, name));
}

static void begin(Audit *audit)
{
    arena_reset(&audit->arena);
    size_t limit = field_limit(&AuditReport_type, "problems");
    audit->report =
        (AuditReport){.problems.items = ARENA_ARRAY(&audit->arena, AuditProblem, limit)};
    audit->served = audit->askers.count;
    audit->step = 0;
    run_step(audit);
}

static void answer_first(Audit *audit, size_t count, Refusal refusal)
{
    for (size_t index = 0; index < audit->askers.count; index++) {
        PreHandler *asker = audit->askers.items[index];
        if (index >= count) {
            audit->askers.items[index - count] = asker;
            continue;
        }
        *(AuditReport *)asker->reply = audit->report;
        pre_handler_answer(asker, refusal);
    }
    audit->askers.count -= count;
}

static void add_problem(Audit *audit, const char *detail)
{
    AuditProblemList *problems = &audit->report.problems;
    if (problems->count == field_limit(&AuditReport_type, "problems"))
        return;
    const char *file =
        audit->step < audit_checks.count ? audit_checks.items[audit->step].name : "pending";
    size_t size = field_limit(&AuditProblem_type, "detail");
    char *shortened = arena_allocate(&audit->arena, size, 1);
    text_copy(shortened, size, detail);
    problems->items[problems->count++] = (AuditProblem){
        arena_format(&audit->arena, "%.*s", (int)strcspn(file, "."), file), shortened};
}

static void take_rows(Audit *audit, const StoreRows *rows)
{
    size_t count = store_row_count(rows);
    if (audit->step == audit_checks.count) {
        for (size_t index = 0; index < count; index++)
            audit->report.pending += store_integer(rows, index, 0);
        return;
    }
    for (size_t index = 0; index < count && index < PROBLEMS_PER_CHECK; index++)
        add_problem(audit, store_text(rows, index, 0));
    if (count > PROBLEMS_PER_CHECK)
        add_problem(audit, arena_format(&audit->arena, "and %zu more", count - PROBLEMS_PER_CHECK));
}

static void on_ended(void *context, const StoreOutcome *outcome)
{
    Audit *audit = context;
    audit->report.ok = audit->report.problems.count == 0;
    answer_first(audit, audit->served, ACCEPTED);
    if (outcome->status == STORE_LOST)
        answer_first(audit, audit->askers.count, REFUSE_UNAVAILABLE);
    if (audit->askers.count > 0)
        begin(audit);
}

static void on_step(void *context, const StoreOutcome *outcome)
{
    Audit *audit = context;
    if (outcome->status == STORE_LOST) {
        answer_first(audit, audit->askers.count, REFUSE_UNAVAILABLE);
        return;
    }
    if (outcome->status != STORE_DONE)
        add_problem(audit, arena_format(&audit->arena, "cannot run: %s", outcome->error));
    for (size_t index = 0; outcome->status == STORE_DONE && index < outcome->count; index++)
        take_rows(audit, outcome->results[index]);
    if (++audit->step <= audit_checks.count)
        run_step(audit);
    else
        store_run_script(audit->store, "ROLLBACK", on_ended, audit);
}

/* Going back to the savepoint keeps the snapshot, and clears the failure of the check before. */
static void run_step(Audit *audit)
{
    Buffer script = {0};
    buffer_append_text(&script, audit->step == 0 ? opening_sql : "ROLLBACK TO next;");
    if (audit->step < audit_checks.count) {
        buffer_append_text(&script, audit_checks.items[audit->step].text);
    } else {
        for (int role = 0; role < SERVICE_ROLE_COUNT; role++)
            buffer_format(&script, "SELECT count(*) FROM %s.outbox;", Role_names[role]);
    }
    store_run_script(audit->store, buffer_text(&script), on_step, audit);
    buffer_free(&script);
}

void audit_ask(Audit *audit, PreHandler *pre)
{
    if (!store_is_connected(audit->store)) {
        pre_handler_answer(pre, REFUSE_UNAVAILABLE);
        return;
    }
    *ARRAY_PUSH(&audit->askers) = pre;
    if (store_is_idle(audit->store))
        begin(audit);
}

bool audit_start(Audit *audit, const ServiceSetting *setting, Failure *failure)
{
    StoreOptions options = {setting->loop, setting->database_url, "paddock audit",
                            .settings = settings};
    audit->store = store_create(options, failure);
    return audit->store != NULL;
}

void audit_stop(Audit *audit)
{
    answer_first(audit, audit->askers.count, REFUSE_UNAVAILABLE);
    store_destroy(audit->store);
    free(audit->askers.items);
    arena_free(&audit->arena);
}
