/* The skeleton that every service runs on: migrations, group commit, the op log, fences, the outbox
 * and pushes. A service is its tables (table.h) and its handlers (work.h):
 *
 *     RECORD(PurseRow, (1, ID, player_id), (2, LONG, coins));
 *     TABLE(purses, PurseRow, .key_columns = 1);
 *
 *     static Refusal spend(Work *work)
 *     {
 *         const Price *price = work->request;
 *         PurseRow *purse = purses_row(work, BY_ID(work->subject));
 *         if (!purse || purse->coins < price->coins)
 *             return REFUSE_TOO_POOR;
 *         purse->coins -= price->coins;
 *         purses_put(work, purse);
 *         work_send(work, &quests_spent_method, work->subject, price);
 *         work_changed(work, work->subject);
 *         return ACCEPTED;
 *     }
 *
 *     extern const EmbeddedFiles bank_migrations;
 *     static const Table *const tables[] = {&purses_table, NULL};
 *     static const Command commands[] = {{&bank_spend_method, .handle = spend}, {0}};
 *
 *     int main(int count, char **arguments)
 *     {
 *         ServiceDefinition bank = {ROLE_BANK, .migrations = &bank_migrations, .tables = tables,
 *                                   .commands = commands};
 *         return service_main(&bank, count, arguments);
 *     }
 *
 * Its CMakeLists.txt:
 *
 *     paddock_library(bank_service service rules)
 *     paddock_embed(bank_service bank_migrations schemas/migrations/bank/[0-9]*.sql)
 *     paddock_executable(paddock-bank bank_service)
 *
 * Migrations run with the service's schema, named after its role, as the search path. The skeleton
 * keeps migrations, ops, fences, claims, outbox, outbox_heads, inbox, alarms and the sequence ids
 * there. */
#pragma once

#include "core/embedded.h"
#include "core/metrics.h"
#include "core/options.h"
#include "service/pre_handler.h"

#include <uv.h>

/* The method's kind says how the handler is run:
 *   QUERY   on one snapshot of committed rows, with no locks; it may only read.
 *   WRITE   in the next transaction, after the envelope's fence is checked.
 *   OP      the same, once for each op id. The outcome is recorded, unless it is a refusal that
 *           may pass: REFUSE_STALE_EPOCH, or one whose HTTP status is 429 or from 500 up.
 *   EFFECT  once, in order, unfenced. It must accept: one that is refused stays in its sender's
 *           outbox, and holds up those behind it for that subject. */
typedef struct {
    const Method *method;
    Handler *handle;
    bool needs_subject; /* refuses an envelope that has none */
    /* For a query with no request: an op that has the same kind of reply does not store it, and a
     * repeat of that op gets this query's. */
    bool answers_repeats;

    /* All optional. */
    PreHandlerStep *before; /* see pre_handler.h */
    Handler *repeat; /* for a repeat of an accepted op, with the recorded reply in its Work */
    PreHandlerStep
        *after; /* may add to an accepted reply, a repeat's too, just before it is sent */
} Command;

/* The row for a method that needs a subject, and whose handler has its name. A service lists such
 * handlers once, and expands the list with this and with DECLARE_HANDLER. */
#define SUBJECT_COMMAND(name) {&name##_method, name, .needs_subject = true},

/* The versioned copies that sim-nodes hold. From this the skeleton answers the service's `refresh`
 * query, which needs no Command, and sends subscribers the subjects given to work_changed, as
 * `notice` or as a delta. Both functions are bound by a query handler's rules. A handler raises the
 * version itself, by one for each work_changed. */
typedef struct {
    const Method *refresh;
    const Method *notice;
    int64_t (*version)(Work *work, uint64_t subject);        /* should read one row */
    void (*build)(Work *work, uint64_t subject, void *view); /* an element of the notice's list */
} Views;

/* Texts that are derived from stored rows by code, which a migration cannot run. The service fills
 * them in after its migrations, a batch at a time, and is ready once no row lacks them. `find` and
 * `write` are files of schemas/statements, and $1[1] is `version` in both. */
typedef struct {
    const char *find;  /* selects the id and source text of some rows that lack them */
    const char *write; /* takes ids in $2, each with a derived text in $3 */
    int version;       /* of the derivation */
    void (*derive)(const char *source, Arena *arena, const char **derived);
    size_t derived_count; /* for each row */
} Backfill;

/* What `start` is given. All of it lasts until `stop` has returned. */
typedef struct {
    uv_loop_t *loop;
    const char *database_url;
    Bytes cluster_key; /* to derive keys from */
    Metrics *metrics;
} ServiceSetting;

typedef struct {
    Role role;
    const EmbeddedFiles *migrations; /* NNN_name.sql, from 001 with no gap */
    const Table *const *tables;      /* ends with NULL; one that others refer to comes first */
    const Command *commands;         /* ends with a zeroed one */

    /* All optional. */
    Views views;
    Backfill backfill;
    const Method *alarm; /* one of its commands, a WRITE with no request: see work_set_alarm */
    /* Statements that each deal with at most $1[2] rows more than $1[1] ms old, and select how many
     * they did. Two replicas may run one at once, and one that changes a cached table holds
     * the service's write lock meanwhile. */
    const EmbeddedFiles *pruning;
    const Option *options; /* further flags */
    size_t option_count;
    void *context;
    bool (*start)(void *context, const ServiceSetting *setting, Failure *failure);
    void (*stop)(void *context);
} ServiceDefinition;

/* Runs until SIGTERM or SIGINT. Returns the exit status. */
int service_main(const ServiceDefinition *definition, int count, char **arguments);
