/* Replay protection for tcp://, with no clock and nothing stored.
 *
 * A receiver takes a batch only on a stream whose random id it drew itself, and only with a higher
 * sequence number than the last. It meets any other stream with a Welcome that names a new one.
 * A sender starts on an id of its own, with empty batches, until it is welcomed. So what was
 * recorded before a restart, or on the way to another process, names a stream that is not there. */
#pragma once

#include "bus/batch.h"
#include "core/map.h"

/* A zeroed one is empty and ready. */
typedef struct {
    Map by_id;
    Map by_old_id;
} Streams;

typedef enum {
    STREAM_ACCEPTED,
    STREAM_REPLAYED,
    STREAM_UNKNOWN,
} StreamVerdict;

StreamVerdict streams_admit(Streams *streams, const BatchHeader *header, double now);

/* The answer to an unknown stream: the same each time. Zeros if there is no room. */
Welcome streams_welcome(Streams *streams, uint64_t old_id, double now);

void streams_forget_idle(Streams *streams, double now);
void streams_free(Streams *streams);
