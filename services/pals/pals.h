/* The handlers of the pals service. messages/pals.h has their contracts. */
#pragma once

#include "service/work.h"

Handler pals_get;
Handler pals_capture;
Handler pals_gain_xp;
Handler pals_save_condition;
Handler pals_select;
Handler pals_list_box;
Handler pals_deposit;
Handler pals_withdraw;
Handler pals_release;
Handler pals_rename;

int64_t party_version(Work *work, uint64_t player_id);
void party_build_view(Work *work, uint64_t player_id, void *view);
