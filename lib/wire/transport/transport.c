#include "wire/transport/transport.h"

static const char *const drop_reason_names[DROP_REASON_COUNT] = {
    [DROP_NONE] = "none",
    [DROP_TRUNCATED] = "truncated",
    [DROP_OVERSIZED] = "oversized",
    [DROP_MALFORMED] = "malformed",
    [DROP_UNEXPECTED] = "unexpected",
    [DROP_FORGED] = "forged",
    [DROP_REPLAYED] = "replayed",
    [DROP_TOO_OLD] = "too_old",
    [DROP_UNKNOWN_CONNECTION] = "unknown_connection",
    [DROP_CLOSED] = "closed",
    [DROP_RATE_LIMITED] = "rate_limited",
    [DROP_BAD_ANSWER] = "bad_answer",
    [DROP_BAD_TICKET] = "bad_ticket",
    [DROP_UPDATE_REQUIRED] = "update_required",
    [DROP_SERVER_FULL] = "server_full",
};

const char *drop_reason_name(DropReason reason)
{
    return drop_reason_names[reason];
}
