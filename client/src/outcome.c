#include "client/src/outcome.h"

#include "core/text.h"
#include "json/record_json.h"

#include <sodium.h>

enum {
    STATUS_REDIRECT = 300,
    STATUS_NOT_MODIFIED = 304,
    STATUS_TIMEOUT = 408,
    STATUS_TOO_MANY = 429,
    STATUS_SERVER_ERROR = 500,
};

static const double FIRST_BACKOFF_S = 0.25;
static const double LONGEST_BACKOFF_S = 5;

RECORD(Problem,
       (1, TEXT, code, .min = 1),
       (2, TEXT, detail, .optional = true, .max = 2048));

static bool status_is_transient(long status)
{
    return status == STATUS_TIMEOUT || status == STATUS_TOO_MANY || status >= STATUS_SERVER_ERROR;
}

Outcome outcome_of_refusal(Refusal refusal)
{
    if (!refusal)
        return (Outcome){0};
    return (Outcome){refusal_code(refusal), refusal_explanation(refusal),
                     .transient = status_is_transient(refusal_http_status(refusal))};
}

/* A code that is not ours is most likely a script's. */
Outcome outcome_of_code(const char *code)
{
    if (text_is_empty(code))
        return (Outcome){0};
    Refusal refusal = refusal_from_code(code);
    return (Outcome){code, refusal_explanation(refusal == REFUSE_OTHER ? REFUSE_REFUSED : refusal),
                     .transient = false};
}

bool outcome_is(Outcome outcome, Refusal refusal)
{
    return outcome.code && text_equal(outcome.code, refusal_code(refusal));
}

bool outcome_is_out_of_world(Outcome outcome)
{
    return outcome_is(outcome, REFUSE_NOT_A_MEMBER) || outcome_is(outcome, REFUSE_WORLD_CLOSED);
}

static bool read_body(Bytes body, const RecordType *type, void *record, Arena *arena,
                      Failure *failure)
{
    json_t *json = NULL;
    if (json_parse(body, &json, failure))
        return false;
    Refusal refusal = record_from_json(type, json, UNKNOWN_FIELDS_SKIPPED, arena, record, failure);
    json_decref(json);
    return !refusal;
}

Outcome outcome_of_response(const WebResponse *response, const RecordType *type, void *record,
                            Arena *arena)
{
    long status = response->status;
    if (status == 0)
        return (Outcome){CODE_UNREACHABLE, arena_copy_text(arena, response->error),
                         .transient = true};

    Failure failure;
    if (status < STATUS_REDIRECT || status == STATUS_NOT_MODIFIED) {
        if (!type || read_body(response->body, type, record, arena, &failure))
            return (Outcome){0};
        return (Outcome){CODE_BAD_REPLY, arena_copy_text(arena, failure.text), .transient = false};
    }
    Problem problem;
    if (!read_body(response->body, &Problem_type, &problem, arena, NULL))
        problem = (Problem){CODE_BAD_REPLY, arena_format(arena, "HTTP status %ld", status)};
    return (Outcome){problem.code, text_or_empty(problem.detail),
                     .transient = status_is_transient(status),
                     .retry_after_s = response->retry_after_s};
}

double backoff_seconds(int failures, Outcome last)
{
    double longest = fmin(FIRST_BACKOFF_S * exp2(failures - 1), LONGEST_BACKOFF_S);
    return last.retry_after_s + longest * (1 + (double)randombytes_random() / UINT32_MAX) / 2;
}
