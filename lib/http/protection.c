#include "http/protection.h"

enum { MOST = 1000000, LONGEST_TIMEOUT_S = 600 };

Protection protection_defaults(void)
{
    return (Protection){
        .per_minute =
            {
                [RATE_ADDRESS] = 3000,
                [RATE_ACCOUNT] = 600,
                [RATE_SIGN_IN] = 60,
                [RATE_SIGN_UP] = 10,
                [RATE_PASSWORD] = 10,
                [RATE_INVITE] = 10,
                [RATE_ADMIN_FAILURE] = 10,
            },
        .connection_limit = 4096,
        .address_connection_limit = 128,
        .request_limit = 256,
        .request_timeout_s = 10,
    };
}

ProtectionOptions protection_options(Protection *protection)
{
    int *rates = protection->per_minute;
    return (ProtectionOptions){{
        {"tls-cert", "FILE", "serve HTTPS with this PEM certificate chain",
         .text = &protection->tls_certificate},
        {"tls-key", "FILE", "its private key", .text = &protection->tls_key},
        {"trusted-proxies", "CIDR,...", "TLS proxies in front, whose X-Forwarded-For is believed",
         .text = &protection->trusted_proxies},
        {"limit-exempt", "CIDR,...",
         "direct clients that no rate or per-address limit binds, or none",
         .text = &protection->limit_exempt},
        {"address-rate", "N", "requests a minute from one address; 0, in any rate, is no limit",
         .integer = &rates[RATE_ADDRESS], .max = MOST},
        {"account-rate", "N", "requests a minute by one account", .integer = &rates[RATE_ACCOUNT],
         .max = MOST},
        {"sign-in-rate", "N", "sign-ins a minute from one address", .integer = &rates[RATE_SIGN_IN],
         .max = MOST},
        {"sign-up-rate", "N", "new named accounts a minute from one address",
         .integer = &rates[RATE_SIGN_UP], .max = MOST},
        {"password-rate", "N", "passwords tried a minute for one name",
         .integer = &rates[RATE_PASSWORD], .max = MOST},
        {"invite-rate", "N", "wrong invites a minute from one address, and by one account",
         .integer = &rates[RATE_INVITE], .max = MOST},
        {"admin-failure-rate", "N", "wrong admin tokens a minute from one address",
         .integer = &rates[RATE_ADMIN_FAILURE], .max = MOST},
        {"connection-limit", "N", "the most REST connections",
         .integer = &protection->connection_limit, .min = 1, .max = MOST},
        {"address-connection-limit", "N", "the most from one address, on each port; 0 is no limit",
         .integer = &protection->address_connection_limit, .max = MOST},
        {"request-limit", "N", "the most REST requests being served; more get 503",
         .integer = &protection->request_limit, .min = 2, .max = MOST},
        {"request-timeout", "SECONDS", "how long a request may take to arrive",
         .integer = &protection->request_timeout_s, .min = 1, .max = LONGEST_TIMEOUT_S},
    }};
}
