/* Signing in, and what admins do to an account. */
#pragma once

#include "gateway/rest/request_context.h"

extern const Route account_admin_routes[];

void serve_session(RequestContext *context);
void serve_password_reset(RequestContext *context);

/* For a change to names or sessions, which this gateway then shows at once. */
void serve_account_change(RequestContext *context);
