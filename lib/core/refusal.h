/* Why a request from outside was refused. Clients and the op log hold the code, which never
 * changes; the enum's numbers are private to a build. The rows are in refusals/. */
#pragma once

#include "core/basics.h"

typedef enum {
    ACCEPTED,
#define REFUSAL(name, code, http_status, explanation) REFUSE_##name,
#include "core/refusals/all.def"
#undef REFUSAL
    REFUSAL_COUNT,
} Refusal;

/* "no_such_slot"; empty for ACCEPTED. */
const char *refusal_code(Refusal refusal);
const char *refusal_explanation(Refusal refusal);
int refusal_http_status(Refusal refusal);

/* REFUSE_OTHER for a code that only a newer release knows. */
Refusal refusal_from_code(const char *code);
