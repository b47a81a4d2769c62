/* ID-4: takes the ID tokens of the issuers that the operator lists, and keeps their published keys.
 */
#pragma once

#include "http_client/http_client.h"
#include "service/pre_handler.h"

typedef struct Oidc Oidc;

/* `issuers` is the flag: "ISSUER CLIENT_ID [KEYS_URL]", with commas between several. Nothing is
 * fetched until a token needs it. */
Oidc *oidc_create(const char *issuers, HttpClient *client, Failure *failure);

/* After the client. Answers the requests that still wait. Takes NULL. */
void oidc_destroy(Oidc *oidc);

/* Ends in proof_accept, or answers the request. */
void oidc_check(Oidc *oidc, PreHandler *pre, const char *id_token);
