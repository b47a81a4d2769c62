#include "service/runtime/statements.h"

#include "core/clock.h"
#include "service/runtime/jobs.h"
#include "json/record_json.h"

#include <stdlib.h>
#include <string.h>

enum { WAITING_LIMIT = 64 };

/* The arguments decide which index serves, so each run is planned for its own. The second line
 * lets a statement change a cached table: see log_table_change in the skeleton's migrations. */
static const char settings[] =
    "SET plan_cache_mode = force_custom_plan; SET jit = off;"
    "SET default_transaction_isolation = 'read committed'; SET paddock.has_commit_log = on;"
    "SET max_parallel_workers_per_gather = 0; SET search_path = ";

extern const EmbeddedFiles statement_files;

typedef struct {
    Job *job;
    const char *sql;
    const RecordType *found; /* for pre_handler_search */
} Asker;

struct Statements {
    Store *store;
    Asker askers[WAITING_LIMIT];
    size_t count;
    bool is_serving; /* the first of them */
};

static Job *take_first(Statements *statements)
{
    Job *job = statements->askers[0].job;
    memmove(statements->askers, statements->askers + 1, --statements->count * sizeof(Asker));
    statements->is_serving = false;
    return job;
}

/* A refusal that the statement gives becomes the job's outcome. */
static bool read_result(Job *job, const StoreRows *rows, const RecordType *type, void *record,
                        Failure *failure)
{
    json_t *json = NULL;
    if (store_row_count(rows) != 1)
        return FAIL(failure, "its statement did not give one row");
    if (json_parse(store_bytes(rows, 0, 0), &json, failure))
        return false;
    job->outcome = json_is_string(json) ? refusal_from_code(json_string_value(json)) : ACCEPTED;
    bool is_read = job->outcome || !record_from_json(type, json, UNKNOWN_FIELDS_REFUSED,
                                                     &job->arena, record, failure);
    json_decref(json);
    return is_read;
}

static void settle(Job *job, const RecordType *found, const StoreOutcome *outcome)
{
    PreHandler *pre = &job->pre;
    if (found)
        pre->prepared = arena_allocate(pre->arena, 1, found->size);
    const RecordType *type = job->command->handle ? found : job->command->method->reply;
    Failure failure;
    if (outcome->status == STORE_REJECTED)
        job_fail(job, outcome->error);
    else if (outcome->status != STORE_DONE)
        job_give_up(job);
    else if (type && !read_result(job, outcome->results[0], type,
                                  found ? pre->prepared : pre->reply, &failure))
        job_fail(job, failure.text);
    else if (job->command->handle && !job->outcome)
        pre_handler_proceed(pre);
    else
        pre_handler_answer(pre, job->outcome);
}

static void serve_first(void *context);

static void on_run(void *context, const StoreOutcome *outcome)
{
    Statements *statements = context;
    const RecordType *found = statements->askers[0].found;
    settle(take_first(statements), found, outcome);
    serve_first(context);
}

static void serve_first(void *context)
{
    Statements *statements = context;
    if (statements->count == 0 || statements->is_serving || !store_is_idle(statements->store))
        return;
    const Asker *asker = &statements->askers[0];
    const PreHandler *pre = &asker->job->pre;
    json_t *request = record_to_json(asker->job->command->method->request, pre->request);
    Buffer text = {0};
    json_append(request, &text);
    StoreArray parameters[] = {{.type = STORE_BIGINT}, {.type = STORE_TEXT}, {.type = STORE_TEXT}};
    store_array_add_integer(&parameters[0], (int64_t)pre->envelope.subject);
    store_array_add_bytes(&parameters[1], buffer_bytes(&text));
    store_array_add_bytes(&parameters[2], bytes_of_text(pre->envelope.world));
    store_add(statements->store, asker->sql, parameters, COUNT_OF(parameters));
    store_send(statements->store, on_run, statements);
    statements->is_serving = true;
    for (size_t index = 0; index < COUNT_OF(parameters); index++)
        store_array_free(&parameters[index]);
    buffer_free(&text);
    json_decref(request);
}

static Statements *statements_of(Service *service)
{
    if (service->statements)
        return service->statements;
    service->statements = NEW(Statements);
    StoreOptions options = {
        .loop = process_loop(service->process),
        .url = service->database_url,
        .name = "paddock statements",
        .settings = arena_format(&service->arena, "%s%s;", settings, service->schema),
        .on_change = serve_first,
        .context = service->statements,
    };
    service->statements->store = store_create(options, NULL);
    ASSERT(service->statements->store);
    return service->statements;
}

const char *statement_sql(const char *file)
{
    size_t index = 0;
    while (index < statement_files.count && !text_equal(statement_files.items[index].name, file))
        index++;
    ASSERT(index < statement_files.count);
    return statement_files.items[index].text;
}

void pre_handler_run_statement(PreHandler *pre, const char *file)
{
    pre_handler_search(pre, file, NULL);
}

void pre_handler_search(PreHandler *pre, const char *file, const RecordType *type)
{
    Job *job = CONTAINER_OF(pre, Job, pre);
    Statements *statements = statements_of(job->service);
    if (statements->count == WAITING_LIMIT) {
        pre_handler_answer(pre, REFUSE_OVERLOADED);
        return;
    }
    job->queued_at_s = clock_seconds();
    statements->askers[statements->count++] = (Asker){job, statement_sql(file), type};
    serve_first(statements);
}

void statements_expire(Service *service, double queued_before_s)
{
    Statements *statements = service->statements;
    while (statements && statements->count > 0 && !statements->is_serving &&
           statements->askers[0].job->queued_at_s < queued_before_s)
        job_give_up(take_first(statements));
}

void statements_destroy(Service *service)
{
    Statements *statements = service->statements;
    if (!statements)
        return;
    while (statements->count > 0)
        job_give_up(take_first(statements));
    store_destroy(statements->store);
    free(statements);
    service->statements = NULL;
}
