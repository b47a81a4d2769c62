/* The outside identity providers of the accounts service. `paddock up` takes the same flags, and
 * passes them on. */
#pragma once

#include "core/options.h"

/* Each may be NULL or empty. */
typedef struct {
    const char *steam_app_id; /* turns Steam on */
    const char *steam_key_file;
    const char *steam_key;
    const char *steam_identity;
    const char *steam_url;
    const char *oidc_issuers;
} ProviderSettings;

/* Rows of an Option table. All are texts. */
/* clang-format off */
#define PROVIDER_OPTIONS(settings)                                                                 \
    {"steam-app-id", "N", "take Steam's tickets for this app", .text = &(settings)->steam_app_id}, \
    {"steam-key-file", "FILE", "the publisher's Web API key",                                      \
     .text = &(settings)->steam_key_file},                                                         \
    {"steam-key", "KEY", "the same, given directly", .text = &(settings)->steam_key},              \
    {"steam-identity", "TEXT", "what the game gives GetAuthTicketForWebApi, if not paddock",       \
     .text = &(settings)->steam_identity},                                                         \
    {"steam-url", "URL", "Steam's Web API, if not https://partner.steam-api.com",                  \
     .text = &(settings)->steam_url},                                                              \
    {"oidc-issuers", "LIST", "whose ID tokens to take: ISSUER CLIENT_ID [KEYS_URL],...",           \
     .text = &(settings)->oidc_issuers}
/* clang-format on */
