/* INT-1: the target that the player points at, and the hold that they have begun. */
#pragma once

#include "messages/commands.h"
#include "paddock.h"

typedef struct {
    uint32_t target; /* as last picked, or 0 */
    double next_pick;
    paddock_request hold; /* the latest begun and not released, which may have ended */
    uint32_t held_target;
    bool hold_cancels;
    double held_since;
} Targeting;

/* For each command as it is sent. */
void targeting_note_command(paddock_client *client, CommandKind kind, const void *record,
                            paddock_request request);
