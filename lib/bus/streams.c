#include "bus/streams.h"

#include "bus/seal.h"
#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    STREAM_LIMIT = 8192,
    /* Longer than a sender keeps an idle peer, so that no batch meets a forgotten stream. */
    STREAM_IDLE_S = 120,
};

typedef struct {
    Welcome ids;
    uint64_t last_sequence;
    double heard_at;
} Stream;

StreamVerdict streams_admit(Streams *streams, const BatchHeader *header, double now)
{
    Stream *stream = map_get_id(&streams->by_id, header->stream);
    if (!stream)
        return STREAM_UNKNOWN;
    if (header->sequence <= stream->last_sequence)
        return STREAM_REPLAYED;
    stream->last_sequence = header->sequence;
    stream->heard_at = now;
    return STREAM_ACCEPTED;
}

Welcome streams_welcome(Streams *streams, uint64_t old_id, double now)
{
    Stream *stream = map_get_id(&streams->by_old_id, old_id);
    if (stream)
        return stream->ids;
    if (streams->by_id.count >= STREAM_LIMIT)
        return (Welcome){0};
    stream = NEW(Stream);
    *stream = (Stream){.ids = {old_id, seal_random_id()}, .heard_at = now};
    map_put_id(&streams->by_id, stream->ids.new_stream, stream);
    map_put_id(&streams->by_old_id, old_id, stream);
    return stream->ids;
}

void streams_forget_idle(Streams *streams, double now)
{
    size_t cursor = 0;
    for (Stream *stream; (stream = map_next(&streams->by_id, &cursor));) {
        if (now - stream->heard_at < STREAM_IDLE_S)
            continue;
        map_remove_id(&streams->by_id, stream->ids.new_stream);
        map_remove_id(&streams->by_old_id, stream->ids.old_stream);
        free(stream);
    }
}

void streams_free(Streams *streams)
{
    streams_forget_idle(streams, INFINITY);
    map_free(&streams->by_id);
    map_free(&streams->by_old_id);
}
