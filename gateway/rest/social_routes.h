/* The admin port's routes for moderation and groups. */
#pragma once

#include "messages/route.h"

extern const Route social_admin_routes[];
