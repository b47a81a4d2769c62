/* What runs leave behind: rewards (DUN-5), records and quest credit (DUN-9). */
#pragma once

#include "services/world/tables.h"

RECORD(DungeonRecordRow,
       (1, ID, player_id),
       (2, UINT, dungeon),
       (3, LONG, clears),
       (4, LONG, fails),
       (5, LONG, kills),
       (6, LONG, rewards),
       (7, LONG, best_time_ms),
       (8, TEXT, last_branch),
       (9, ID, rewarded_run),
       (10, LONG, rewarded_at_ms));
TABLE(dungeon_records, DungeonRecordRow, .key_columns = 2);

RECORD(RunRewardRow,
       (1, ID, player_id),
       (2, TEXT, reason),
       (3, TEXT, item),
       (4, INT, count));
TABLE(run_rewards, RunRewardRow, .append_only = true);

Refusal world_reward_run(Work *work);
Refusal world_finish_run(Work *work);
Refusal world_get_dungeon_records(Work *work);
