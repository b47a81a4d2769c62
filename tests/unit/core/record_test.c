#include "core/rng.h"
#include "tests/unit/core/sample_record.h"
#include "tests/unit/core/support.h"

#define BYTES_OF(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})

static Arena arena;
static Buffer first;
static Buffer second;

static Bytes encode(const RecordType *type, const void *record, Buffer *buffer)
{
    buffer_clear(buffer);
    record_encode(type, record, buffer);
    return buffer_bytes(buffer);
}

static Refusal decode_part(Bytes bytes)
{
    Part part;
    return record_decode(&Part_type, bytes, &arena, &part, NULL);
}

static void the_binary_form_is_protocol_buffers(UNUSED void **state)
{
    Bytes encoded = encode(&Part_type, &(Part){"ab", 3}, &first);
    assert_true(bytes_equal(encoded, BYTES_OF(0x0a, 2, 'a', 'b', 0x10, 6)));
}

static void every_kind_survives_a_round_trip(UNUSED void **state)
{
    Sample sample = sample_make();
    Sample copy;
    Bytes encoded = encode(&Sample_type, &sample, &first);
    assert_int_equal(record_decode(&Sample_type, encoded, &arena, &copy, NULL), ACCEPTED);
    assert_int_equal(copy.offset, -5);
    assert_int_equal(copy.tick, UINT32_MAX);
    assert_true(copy.weight == 0.1 && copy.position.y == -2.5F);
    assert_string_equal(copy.parts.items[1].name, "żółw");
    assert_true(bytes_equal(encode(&Sample_type, &copy, &second), encoded));
}

static void a_field_from_a_newer_release_is_skipped(UNUSED void **state)
{
    assert_int_equal(decode_part(BYTES_OF(0x0a, 1, 'a', 0x1a, 2, 0, 0, 0x10, 2)), ACCEPTED);
}

static void bad_bytes_are_refused_with_their_cause(UNUSED void **state)
{
    assert_int_equal(decode_part(BYTES_OF(0x0a, 5, 'a')), REFUSE_MALFORMED);
    assert_int_equal(decode_part(BYTES_OF(0x08, 1, 0x10, 2)), REFUSE_MALFORMED);
    assert_int_equal(decode_part(BYTES_OF(0x0a, 1, 0xff, 0x10, 2)), REFUSE_BAD_TEXT);
    assert_int_equal(decode_part(BYTES_OF(0x0a, 1, 0, 0x10, 2)), REFUSE_BAD_TEXT);
    assert_int_equal(decode_part(BYTES_OF(0x0a, 1, 'a', 0x10, 20)), REFUSE_OUT_OF_RANGE);
    /* 2^32 + 1, which must not wrap round to 1. */
    assert_int_equal(decode_part(BYTES_OF(0x0a, 1, 'a', 0x10, 0x82, 0x80, 0x80, 0x80, 0x20)),
                     REFUSE_OUT_OF_RANGE);
}

static void numbers_must_be_finite(UNUSED void **state)
{
    Sample sample = sample_make();
    sample.position.z = NAN;
    assert_int_equal(record_check(&Sample_type, &sample, NULL), REFUSE_OUT_OF_RANGE);
    sample = sample_make();
    sample.weight = INFINITY;
    assert_int_equal(record_check(&Sample_type, &sample, NULL), REFUSE_OUT_OF_RANGE);
}

static void a_failure_names_the_field(UNUSED void **state)
{
    Sample sample = sample_make();
    sample.main.count = 10;
    Failure failure;
    assert_int_equal(record_check(&Sample_type, &sample, &failure), REFUSE_OUT_OF_RANGE);
    assert_string_equal(failure.text, "main: count must be from 1 to 9");
}

static void a_clone_shares_nothing(UNUSED void **state)
{
    Sample sample = sample_make();
    const Sample *clone = record_clone(&Sample_type, &sample, &arena);
    assert_ptr_not_equal(clone->parts.items[0].name, sample.parts.items[0].name);
    assert_ptr_not_equal(clone->blob.data, sample.blob.data);
    assert_ptr_not_equal(clone->main.name, sample.main.name);
    Bytes original = encode(&Sample_type, &sample, &first);
    assert_true(bytes_equal(encode(&Sample_type, clone, &second), original));
}

static void damaged_bytes_are_refused_or_give_a_valid_record(UNUSED void **state)
{
    Rng rng = rng_seeded(1);
    Sample sample = sample_make();
    int refused = 0;
    for (int round = 0; round < 20000; round++) {
        Bytes damaged = encode(&Sample_type, &sample, &first);
        first.data[rng_next(&rng) % first.size] = (uint8_t)rng_next(&rng);
        damaged.size -= rng_next(&rng) % 2;
        Sample decoded;
        arena_reset(&arena);
        if (record_decode(&Sample_type, damaged, &arena, &decoded, NULL)) {
            refused++;
            continue;
        }
        Bytes again = encode(&Sample_type, &decoded, &second);
        assert_int_equal(record_decode(&Sample_type, again, &arena, &decoded, NULL), ACCEPTED);
    }
    assert_in_range(refused, 1000, 19000);
}

static void every_refusal_has_a_code_of_its_own(UNUSED void **state)
{
    for (Refusal refusal = ACCEPTED; refusal < REFUSAL_COUNT; refusal++)
        assert_int_equal(refusal_from_code(refusal_code(refusal)), refusal);
    assert_int_equal(refusal_from_code("from_the_future"), REFUSE_OTHER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_binary_form_is_protocol_buffers),
        cmocka_unit_test(every_kind_survives_a_round_trip),
        cmocka_unit_test(a_field_from_a_newer_release_is_skipped),
        cmocka_unit_test(bad_bytes_are_refused_with_their_cause),
        cmocka_unit_test(numbers_must_be_finite),
        cmocka_unit_test(a_failure_names_the_field),
        cmocka_unit_test(a_clone_shares_nothing),
        cmocka_unit_test(damaged_bytes_are_refused_or_give_a_valid_record),
        cmocka_unit_test(every_refusal_has_a_code_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
