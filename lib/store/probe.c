#include "store/probe.h"

#include <libpq-fe.h>
#include <string.h>

/* libpq's complaint about a URL quotes it, password and all. */
static bool check_syntax(const char *url, Failure *failure)
{
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    if (!options)
        return FAIL(failure, "the database URL is not valid: it should look like "
                             "postgresql://USER:PASSWORD@HOST:PORT/DATABASE");
    PQconninfoFree(options);
    return true;
}

bool store_probe(const char *url, Failure *failure)
{
    if (!check_syntax(url, failure))
        return false;
    const char *const keys[] = {"connect_timeout", "dbname", NULL};
    const char *const values[] = {"5", url, NULL};
    PGconn *connection = PQconnectdbParams(keys, values, true);
    bool connected = PQstatus(connection) == CONNECTION_OK;
    if (!connected) {
        const char *cause = PQerrorMessage(connection);
        failure_set(failure, "cannot reach the database: %.*s", (int)strcspn(cause, "\n"), cause);
    }
    PQfinish(connection);
    return connected;
}
