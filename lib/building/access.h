/* BUILD-8: who may use and change what someone has built. */
#pragma once

#include "messages/common.h"

/* `mates` are the members of the player's group. */
static inline bool access_is_granted(uint64_t player_id, GroupMateList mates, uint64_t owner,
                                     bool is_shared)
{
    for (size_t index = 0; is_shared && index < mates.count; index++) {
        if (mates.items[index].player_id == owner)
            return true;
    }
    return player_id == owner;
}
