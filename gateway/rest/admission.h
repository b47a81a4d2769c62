/* Admission control for the HTTP APIs: TLS, rate limits, and a limit on requests in flight.
 * Each admission_check function answers the request itself when it returns false. */
#pragma once

#include "http/http.h"
#include "http/protection.h"
#include "messages/accounts.h"

typedef struct Admission Admission;

Admission *admission_create(const Protection *protection, Metrics *metrics, Failure *failure);

/* After the servers. Takes NULL. */
void admission_destroy(Admission *admission);

/* Options for a server whose requests pass these checks. */
HttpOptions admission_http_options(const Admission *admission);

/* As a request arrives on each port, before any work is done for it. */
bool admission_check_player_port(Admission *admission, HttpRequest *request);
bool admission_check_admin_port(Admission *admission, HttpRequest *request);

/* Once it is known whose token a request bears. */
bool admission_check_account(Admission *admission, HttpRequest *request, uint64_t account_id);

/* For a request that tries an invite. Only wrong ones use up the allowance. */
bool admission_check_invite(Admission *admission, HttpRequest *request, uint64_t account_id);

/* Where a request comes from, with no session yet. */
RequestOrigin admission_origin(HttpRequest *request);

/* For a request that tries the password of a name, or of its own account if `name` is NULL. Once
 * others have used up the guesses, it is let through with `origin->needs_known_address` set, and
 * the accounts service decides. */
bool admission_check_password(Admission *admission, HttpRequest *request, const char *name,
                              uint64_t account_id, RequestOrigin *origin);

/* Answers one that the service has refused for its address. */
void admission_refuse_password(Admission *admission, HttpRequest *request);
