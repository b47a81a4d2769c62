/* The admin port's routes for what players have built. */
#pragma once

#include "messages/route.h"

extern const Route structure_admin_routes[];
