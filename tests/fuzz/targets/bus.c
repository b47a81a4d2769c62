/* Bus batches, every method's records in their binary form, and deltas of views. There is no Bus
 * here, as one would dial whatever address a batch named as its sender. */
#include "bus/batch.h"
#include "bus/seal.h"
#include "bus/streams.h"
#include "core/record_delta.h"
#include "messages/inventory.h"
#include "tests/fuzz/harness/records.h"
#include "tests/fuzz/targets/methods.h"

#include <sodium.h>
#include <stdlib.h>

enum { PATCHED_LIMIT = 1024 };

static bool read_frame(const Frame *frame, Arena *arena)
{
    char name[RECORD_DEFAULT_TEXT_LIMIT];
    batch_copy_text(name, sizeof name, frame->name);
    ASSERT(text_is_valid(bytes_of_text(name)));
    if (frame->kind == FRAME_REPLY)
        return refusal_from_code(name) != REFUSE_OTHER;
    const Method *method = method_named(bytes_of_text(name));
    return method && checked_decode(&Envelope_type, frame->preface, arena) &&
           checked_decode(method->request, frame->body, arena);
}

/* Writes what it has read to `copy`. */
static bool read_batch(Bytes batch, Buffer *copy)
{
    Reader reader = reader_of(batch);
    BatchHeader header;
    if (reader_u8(&reader) != BATCH_VERSION || !batch_read_header(&reader, &header))
        return false;
    batch_begin(copy, &header);

    Streams streams = {0};
    ASSERT(streams_admit(&streams, &header, 0) == STREAM_UNKNOWN);
    header.stream = streams_welcome(&streams, header.stream, 0).new_stream;
    streams_admit(&streams, &header, 0);
    ASSERT(streams_admit(&streams, &header, 0) == STREAM_REPLAYED);
    streams_free(&streams);

    Arena arena = {0};
    bool is_valid = true;
    for (Frame frame; batch_read_frame(&reader, &frame);) {
        is_valid &= read_frame(&frame, &arena);
        batch_append_frame(copy, &frame);
    }
    arena_free(&arena);
    return is_valid && !reader.failed;
}

static void check_sealing(Bytes batch)
{
    ASSERT(sodium_init() >= 0);
    SealKey key = {{1}};
    uint8_t *forged = bytes_exact_copy(batch);
    size_t size = batch.size;
    ASSERT(!seal_open(&key, forged, &size));
    free(forged);

    Buffer sealed = {0};
    buffer_append(&sealed, batch);
    seal_batch(&key, &sealed);
    ASSERT(seal_open(&key, sealed.data, &sealed.size));
    ASSERT(bytes_equal(batch, buffer_bytes(&sealed)));
    buffer_free(&sealed);
}

static bool take_batch(Bytes batch)
{
    if (batch.size == 0)
        return false;
    check_sealing(batch);
    Buffer copy = {0};
    Buffer second_copy = {0};
    bool is_valid = read_batch(batch, &copy);
    read_batch(buffer_bytes(&copy), &second_copy);
    ASSERT(bytes_equal(buffer_bytes(&copy), buffer_bytes(&second_copy)));
    buffer_free(&copy);
    buffer_free(&second_copy);
    return is_valid;
}

static void sow_batches(Seeds *seeds)
{
    Buffer envelope = {0};
    Buffer body = {0};
    record_encode(&Envelope_type, sample_full(&Envelope_type, &seeds->arena), &envelope);
    record_encode(&Fence_type, &(Fence){"meadow", 3}, &body);
    batch_begin(&seeds->draft, &(BatchHeader){"ipc://peer", 1, 2, {3, 4}});
    batch_append_frame(&seeds->draft,
                       &(Frame){FRAME_REQUEST, 1, bytes_of_text(service_raise_fence_method.name),
                                buffer_bytes(&envelope), buffer_bytes(&body), false});
    batch_append_frame(&seeds->draft, &(Frame){FRAME_REPLY, 2, bytes_of_text("no_such_slot"),
                                               bytes_of_text("It is empty."), NO_BYTES, false});
    seed_finish(seeds);
    buffer_free(&envelope);
    buffer_free(&body);
}

static bool take_record(Bytes input)
{
    return methods_take(input, checked_decode);
}

static void sow_records(Seeds *seeds)
{
    methods_sow(seeds, record_encode);
}

static void encode_base(Buffer *base, Arena *arena)
{
    record_encode(&InventoryView_type, sample_full(&InventoryView_type, arena), base);
}

static bool take_delta(Bytes delta)
{
    Arena arena = {0};
    Buffer base = {0};
    Buffer patched = {0};
    encode_base(&base, &arena);
    bool is_valid = record_delta_apply(buffer_bytes(&base), delta, PATCHED_LIMIT, &patched);
    ASSERT(!is_valid || patched.size <= PATCHED_LIMIT);
    buffer_free(&base);
    buffer_free(&patched);
    arena_free(&arena);
    return is_valid;
}

static void sow_deltas(Seeds *seeds)
{
    Buffer base = {0};
    Buffer target = {0};
    encode_base(&base, &seeds->arena);
    InventoryView *view = sample_full(&InventoryView_type, &seeds->arena);
    view->version++;
    record_encode(&InventoryView_type, view, &target);
    record_delta_make(&InventoryView_type, buffer_bytes(&base), buffer_bytes(&target),
                      &seeds->draft);
    seed_finish(seeds);
    buffer_free(&base);
    buffer_free(&target);
}

static const FuzzParser parsers[] = {
    {'b', take_batch, sow_batches},
    {'m', take_record, sow_records},
    {'d', take_delta, sow_deltas},
};

FUZZ_TARGET(bus, parsers);
