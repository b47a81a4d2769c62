#include "core/refusal.h"

#include "core/text.h"

static const struct {
    const char *code;
    int http_status;
    const char *explanation;
} refusals[REFUSAL_COUNT] = {
    {"", 200, "Accepted."},
#define REFUSAL(name, code, http_status, explanation) {code, http_status, explanation},
#include "core/refusals/all.def"
#undef REFUSAL
};

const char *refusal_code(Refusal refusal)
{
    return refusals[refusal].code;
}

const char *refusal_explanation(Refusal refusal)
{
    return refusals[refusal].explanation;
}

int refusal_http_status(Refusal refusal)
{
    return refusals[refusal].http_status;
}

Refusal refusal_from_code(const char *code)
{
    for (Refusal refusal = ACCEPTED; refusal < REFUSAL_COUNT; refusal++) {
        if (text_equal(refusals[refusal].code, code))
            return refusal;
    }
    return REFUSE_OTHER;
}
