/* How something that the client tried has ended. */
#pragma once

#include "client/src/web.h"
#include "core/record.h"

/* The codes that come from the library, not from a server. */
#define CODE_UNREACHABLE "unreachable"
#define CODE_BAD_REPLY "bad_reply"

/* A zeroed one is success. */
typedef struct {
    const char *code;
    const char *detail;
    bool transient;       /* trying again later may work */
    double retry_after_s; /* how much later, if the server said */
} Outcome;

#define OUTCOME_NOT_JOINED \
    ((Outcome){"not_joined", "The player is not in the world.", .transient = false})
#define OUTCOME_NO_SUCH_MAP \
    ((Outcome){CODE_BAD_REPLY, "The zone's map is not in the content pack.", .transient = true})
#define OUTCOME_UNKNOWN \
    ((Outcome){"outcome_unknown", "It may or may not have taken effect.", .transient = false})

Outcome outcome_of_refusal(Refusal refusal);
Outcome outcome_of_code(const char *code); /* from a zone; it is not copied */
bool outcome_is(Outcome outcome, Refusal refusal);

/* Whether it says that a player's world is deleted, or no longer has their account. */
bool outcome_is_out_of_world(Outcome outcome);

/* Reads a successful response into `record`, unless `type` is NULL, and any other as a problem. */
Outcome outcome_of_response(const WebResponse *response, const RecordType *type, void *record,
                            Arena *arena);

/* How long to wait after this many failures in a row: longer each time, and never in step with
 * other clients, nor sooner than the last outcome asks. */
double backoff_seconds(int failures, Outcome last);
