/* ID-3: asks Steam's Web API whose a ticket is. The key is in the URL, so no URL is ever logged. */
#pragma once

#include "core/provider_settings.h"
#include "http_client/http_client.h"
#include "service/pre_handler.h"

typedef struct Steam Steam;

Steam *steam_create(const ProviderSettings *settings, HttpClient *client, Failure *failure);

/* After the client. Answers the requests that still wait. Takes NULL. */
void steam_destroy(Steam *steam);

/* Ends in proof_accept, or answers the request. */
void steam_check(Steam *steam, PreHandler *pre, const char *ticket);

/* Reads the body of an HTTP 200. REFUSE_BAD_CREDENTIALS only if it says that the ticket is bad, and
 * REFUSE_PROVIDER_UNAVAILABLE if it makes no sense. */
Refusal steam_read_reply(Bytes body, uint64_t *steam_id);
