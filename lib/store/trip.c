#include "store/connection.h"

#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ANSWER_LIMIT_MS = 10000,
    STATEMENT_NAME_SIZE = 24,
    FORMAT_BINARY = 1,
};

struct Statement {
    char *sql;
    char name[STATEMENT_NAME_SIZE];
    bool is_prepared; /* or about to be, in this trip */
};

/* SQLSTATE prefixes: connection, read-only server, transaction rollback, resources, lock time-out,
 * operator intervention, system error. */
static const char *const passing_errors[] = {"08", "25006", "40", "53", "55P03", "57", "58"};

static const char DISK_FULL[] = "53100";

static void check_sent(Store *store, int was_sent)
{
    if (!was_sent)
        store->is_broken = true;
}

static Statement *find_statement(Store *store, const char *sql)
{
    Statement *statement = map_get_text(&store->statements, sql);
    if (statement)
        return statement;
    statement = NEW(Statement);
    statement->sql = memory_copy_text(sql);
    snprintf(statement->name, sizeof statement->name, "s%zu", store->statements.count);
    map_put_text(&store->statements, statement->sql, statement);
    return statement;
}

size_t store_add(Store *store, const char *sql, StoreArray *parameters, size_t parameter_count)
{
    ASSERT(store_is_idle(store) && parameter_count <= STORE_PARAMETER_LIMIT);
    Oid types[STORE_PARAMETER_LIMIT];
    const char *values[STORE_PARAMETER_LIMIT];
    int sizes[STORE_PARAMETER_LIMIT];
    int formats[STORE_PARAMETER_LIMIT];
    for (size_t index = 0; index < parameter_count; index++) {
        Bytes bytes = store_array_bytes(&parameters[index]);
        types[index] = store_array_oid(&parameters[index]);
        values[index] = (const char *)bytes.data;
        sizes[index] = (int)bytes.size;
        formats[index] = FORMAT_BINARY;
    }

    PGconn *connection = store->connection;
    int count = (int)parameter_count;
    Statement *statement = find_statement(store, sql);
    check_sent(store, PQenterPipelineMode(connection));
    if (!statement->is_prepared) {
        check_sent(store, PQsendPrepare(connection, statement->name, sql, count, types));
        statement->is_prepared = true;
        *ARRAY_PUSH(&store->trip.awaited) = statement;
    }
    check_sent(store, PQsendQueryPrepared(connection, statement->name, count, values, sizes,
                                          formats, FORMAT_BINARY));
    *ARRAY_PUSH(&store->trip.awaited) = NULL;

    for (size_t index = 0; index < parameter_count; index++)
        store_array_clear(&parameters[index]);
    return store->trip.statement_count++;
}

size_t store_statement_count(const Store *store)
{
    return store->trip.statement_count;
}

void store_send(Store *store, StoreCallback *callback, void *context)
{
    ASSERT(store_is_idle(store) && store->trip.statement_count > 0);
    store->trip.callback = callback;
    store->trip.context = context;
    check_sent(store, PQpipelineSync(store->connection));
    connection_flush(store, ANSWER_LIMIT_MS);
}

void store_run_script(Store *store, const char *sql, StoreCallback *callback, void *context)
{
    ASSERT(!store->trip.callback && store->trip.statement_count == 0);
    store->trip = (Trip){.callback = callback, .context = context, .is_script = true};
    check_sent(store, PQexitPipelineMode(store->connection));
    check_sent(store, PQsendQuery(store->connection, sql));
    connection_flush(store, 0);
}

/* The store is free for the next trip by the time of the callback. */
static void finish(Store *store)
{
    Trip trip = store->trip;
    store->trip = (Trip){0};
    if (trip.callback) {
        StoreOutcome outcome = {trip.status, trip.error.text, trip.results.items,
                                trip.results.count};
        trip.callback(trip.context, &outcome);
    }
    for (size_t index = 0; index < trip.results.count; index++)
        PQclear(trip.results.items[index]);
    free(trip.results.items);
    free(trip.awaited.items);
}

static StoreStatus classify_error(const PGresult *result)
{
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    /* A server that ends the session may do so just after it committed. */
    if (!state || !text_equal(PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED), "ERROR"))
        return STORE_LOST;
    if (text_equal(state, DISK_FULL))
        return STORE_FULL;
    for (size_t index = 0; index < COUNT_OF(passing_errors); index++) {
        if (text_starts_with(state, passing_errors[index]))
            return STORE_BUSY;
    }
    return STORE_REJECTED;
}

static void take_result(Trip *trip, PGresult *result)
{
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_FATAL_ERROR && trip->status == STORE_DONE) {
        /* Only the primary message: the details may quote a row. */
        const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
        trip->status = classify_error(result);
        failure_set(&trip->error, "%s", message ? message : PQresultErrorMessage(result));
    }
    bool is_awaited = trip->arrived < trip->awaited.count;
    Statement *prepared = is_awaited ? trip->awaited.items[trip->arrived++] : NULL;
    if (prepared) {
        prepared->is_prepared = status == PGRES_COMMAND_OK;
        PQclear(result);
    } else {
        *ARRAY_PUSH(&trip->results) = result;
    }
}

void trip_collect(Store *store)
{
    Trip *trip = &store->trip;
    while (trip->callback && !PQisBusy(store->connection)) {
        PGresult *result = PQgetResult(store->connection);
        bool is_last = result ? PQresultStatus(result) == PGRES_PIPELINE_SYNC : trip->is_script;
        if (is_last) {
            PQclear(result);
            uv_timer_stop(&store->timer);
            finish(store);
            return;
        }
        if (result)
            take_result(trip, result);
        /* The socket is about to report its end, and the trip is abandoned then. */
        if (trip->status == STORE_LOST)
            return;
    }
}

void trip_abandon(Store *store)
{
    size_t cursor = 0;
    for (Statement *statement; (statement = map_next(&store->statements, &cursor));) {
        free(statement->sql);
        free(statement);
    }
    map_clear(&store->statements);
    store->trip.status = STORE_LOST;
    store->trip.error = store->trouble;
    finish(store);
}
