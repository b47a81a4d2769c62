/* The handlers of the pals service. messages/pals.h has their contracts. */
#pragma once

#include "service/work.h"

Handler pals_get;
Handler pals_capture;

int64_t party_version(Work *work, uint64_t player_id);
void party_build_view(Work *work, uint64_t player_id, void *view);
