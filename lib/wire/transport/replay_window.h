/* Which of the latest sequence numbers have arrived. A zeroed window has seen none. */
#pragma once

#include "wire/transport/transport.h"

enum { REPLAY_WINDOW_SIZE = 256 };

typedef struct {
    uint64_t end;                           /* one past the highest that has arrived */
    uint64_t seen[REPLAY_WINDOW_SIZE / 64]; /* a bit for each, by its remainder */
} ReplayWindow;

/* Notes the arrival, unless it is DROP_REPLAYED or DROP_TOO_OLD. For authentic packets only. */
DropReason replay_window_admit(ReplayWindow *window, uint32_t sequence);
