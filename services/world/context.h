/* What the world service's handlers find in `work->context`. */
#pragma once

#include "core/world_limits.h"
#include "services/world/audit.h"
#include "services/world/webhook.h"

typedef struct {
    WorldLimits limits;
    int supervisor_pid; /* or 0 */
    Audit audit;
    WebhookSettings webhook_settings;
    Webhook *webhook;
} WorldContext;

static inline const WorldLimits *world_limits(const Work *work)
{
    return &((const WorldContext *)work->context)->limits;
}
