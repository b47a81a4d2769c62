/* A player's inputs on their way to the server. They are never resent on request: each payload
 * repeats the last few. Zeroed, either half is empty and ready. */
#pragma once

#include "messages/movement.h"
#include "wire/link/section.h"

enum {
    INPUT_REPEATS = 8,
    INPUT_BUFFER_DEPTH = 8,
};

typedef struct {
    PlayerInput recent[INPUT_REPEATS]; /* by sequence, in a ring */
    uint32_t newest;
} InputSender;

/* Returns the sequence that it gave the input. */
uint32_t input_sender_queue(InputSender *sender, PlayerInput input);

/* Appends the recent inputs that come after `last_used`, if there are any. */
void input_sender_write(const InputSender *sender, uint32_t last_used, Buffer *payload);

/* The server's jitter buffer. It deepens by itself when an input comes late, and drops inputs that
 * it has had to spare for a while, so delay stays as low as the network allows. The buttons of a
 * dropped input pass to the next. */
typedef struct {
    PlayerInput waiting[INPUT_BUFFER_DEPTH]; /* by sequence, in a ring */
    uint32_t passed;                         /* the last sequence that was used or dropped */
    uint32_t newest;
    uint16_t dropped_buttons;
    uint32_t ticks_watched;
    uint32_t least_spare;  /* over those ticks */
    uint32_t calm_watches; /* in a row, with one to spare throughout */
} InputBuffer;

/* False for a section that makes no sense. */
bool input_buffer_read(InputBuffer *buffer, Reader *section);

/* Call once a tick. False if no input is waiting. Sequences only ever rise. */
bool input_buffer_take(InputBuffer *buffer, PlayerInput *input);
