/* Worlds and their members. */
#pragma once

#include "gateway/rest/request_context.h"

extern const Route world_admin_routes[];

void serve_members(RequestContext *context);
void serve_for_member(RequestContext *context);
