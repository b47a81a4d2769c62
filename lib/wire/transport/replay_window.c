#include "wire/transport/replay_window.h"

enum { WORD_BITS = 64 };

static uint64_t *word_of(ReplayWindow *window, uint64_t sequence)
{
    return &window->seen[sequence % REPLAY_WINDOW_SIZE / WORD_BITS];
}

static uint64_t bit_of(uint64_t sequence)
{
    return UINT64_C(1) << (sequence % WORD_BITS);
}

static void slide_to_include(ReplayWindow *window, uint64_t sequence)
{
    if (sequence >= window->end + REPLAY_WINDOW_SIZE)
        *window = (ReplayWindow){.end = sequence};
    for (; window->end <= sequence; window->end++)
        *word_of(window, window->end) &= ~bit_of(window->end);
}

DropReason replay_window_admit(ReplayWindow *window, uint32_t sequence)
{
    if ((uint64_t)sequence + REPLAY_WINDOW_SIZE < window->end)
        return DROP_TOO_OLD;
    slide_to_include(window, sequence);
    uint64_t *word = word_of(window, sequence);
    if (*word & bit_of(sequence))
        return DROP_REPLAYED;
    *word |= bit_of(sequence);
    return DROP_NONE;
}
