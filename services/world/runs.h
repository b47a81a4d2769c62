/* DUN-1: starting, joining and leaving runs. */
#pragma once

#include "services/world/tables.h"

Refusal world_list_runs(Work *work);
Refusal world_start_run(Work *work);
Refusal world_join_run(Work *work);
Refusal world_leave_run(Work *work);
Refusal world_close_run(Work *work);
