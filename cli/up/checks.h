/* Finding out early what would stop a world from starting, and when it has started. */
#pragma once

#include "cli/up/settings.h"
#include "core/failure.h"

/* The content pack, the three ports, and the database if it is an outside one. */
bool check_settings(const Settings *settings, Failure *failure);

/* Whether a GET of `url` answers 200 within a second. */
bool check_url(const char *url);
