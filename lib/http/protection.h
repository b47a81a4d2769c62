/* How a gateway's HTTP ports are protected: the flags that it and `paddock up` both take. */
#pragma once

#include "core/options.h"

typedef enum {
    RATE_ADDRESS,
    RATE_ACCOUNT,
    RATE_SIGN_IN,
    RATE_SIGN_UP,
    RATE_PASSWORD,
    RATE_INVITE,
    RATE_ADMIN_FAILURE,
    RATE_COUNT,
} Rate;

/* Each text may be NULL. */
typedef struct {
    const char *tls_certificate;
    const char *tls_key;
    const char *trusted_proxies;
    const char *limit_exempt;
    int per_minute[RATE_COUNT]; /* 0 for no limit */
    int connection_limit;
    int address_connection_limit;
    int request_limit;
    int request_timeout_s;
} Protection;

enum { PROTECTION_OPTION_COUNT = RATE_COUNT + 8 };

typedef struct {
    Option items[PROTECTION_OPTION_COUNT];
} ProtectionOptions;

Protection protection_defaults(void);

/* The flags that set `protection`. Each is a text or an integer. */
ProtectionOptions protection_options(Protection *protection);
