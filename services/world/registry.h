/* The handlers of messages/registry.h. A process stays in the registry, and a sim-node keeps its
 * leases, for a lease period after it was last heard from. */
#pragma once

#include "service/work.h"

Refusal world_announce(Work *work);
Refusal world_withdraw(Work *work);
Refusal world_renew_leases(Work *work);
