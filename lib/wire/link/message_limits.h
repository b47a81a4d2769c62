/* Sizes on the reliable channel, in bytes. A message has room for the largest frame. */
#pragma once

enum {
    COMMAND_MESSAGE_LIMIT = 2048 + 64,
    COMMAND_QUEUE_LIMIT = 100 * 1024,
    EVENT_MESSAGE_LIMIT = 257 * 1024,
    EVENT_QUEUE_LIMIT = 512 * 1024,
};
