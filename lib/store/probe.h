/* One blocking try at a database, for a command that has nothing else to do meanwhile. */
#pragma once

#include "core/failure.h"

/* Whether it lets us in within a few seconds. The failure never holds the password. */
bool store_probe(const char *url, Failure *failure);
