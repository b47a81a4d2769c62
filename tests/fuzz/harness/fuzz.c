#include "tests/fuzz/harness/fuzz.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

enum { STEP_LIMIT = 256 };

bool fuzz_run(const FuzzTarget *target, Bytes input)
{
    Reader reader = reader_of(input);
    char tag = (char)reader_u8(&reader);
    for (size_t index = 0; index < target->parser_count; index++) {
        if (target->parsers[index].tag == tag)
            return target->parsers[index].take(reader.rest);
    }
    return false;
}

void fuzz_sow(const FuzzTarget *target, void (*take)(void *context, Bytes input), void *context)
{
    for (size_t index = 0; index < target->parser_count; index++) {
        Seeds seeds = {.take = take, .context = context};
        buffer_append_u8(&seeds.draft, (uint8_t)target->parsers[index].tag);
        target->parsers[index].sow(&seeds);
        buffer_free(&seeds.draft);
        arena_free(&seeds.arena);
    }
}

void seed_finish(Seeds *seeds)
{
    seeds->take(seeds->context, buffer_bytes(&seeds->draft));
    seeds->draft.size = 1; /* the tag stays */
}

void seed_of_text(Seeds *seeds, const char *text)
{
    buffer_append_text(&seeds->draft, text);
    seed_finish(seeds);
}

void steps_run(Bytes script, FuzzStep *const *steps, size_t step_count, void *state)
{
    Reader reader = reader_of(script);
    for (int count = 0; count < STEP_LIMIT && reader_has_more(&reader); count++) {
        FuzzStep *step = steps[reader_u8(&reader) % step_count];
        uint64_t size = reader_varint(&reader);
        Bytes body = reader_bytes(&reader, size < reader.rest.size ? size : reader.rest.size);
        uint8_t *copy = bytes_exact_copy(body);
        step(state, &(Reader){.rest = {copy, body.size}});
        free(copy);
    }
}

void seed_step(Seeds *seeds, uint8_t step, Bytes body)
{
    seed_record_step(seeds, step, body, &Nothing_type, NULL);
}

void seed_record_step(Seeds *seeds, uint8_t step, Bytes prefix, const RecordType *type,
                      const void *record)
{
    buffer_append_u8(&seeds->draft, step);
    size_t start = buffer_open_length(&seeds->draft);
    buffer_append(&seeds->draft, prefix);
    record_encode(type, record, &seeds->draft);
    buffer_close_length(&seeds->draft, start);
}

uint8_t *bytes_exact_copy(Bytes bytes)
{
    uint8_t *copy = malloc(bytes.size); /* NOLINT(clang-analyzer-optin.portability.UnixAPI) */
    return bytes.size > 0 ? memcpy(copy, bytes.data, bytes.size) : copy;
}

Bytes bytes_cut(Bytes *rest, char separator)
{
    Bytes before = {rest->data, 0};
    while (before.size < rest->size && before.data[before.size] != (uint8_t)separator)
        before.size++;
    size_t taken = before.size + (before.size < rest->size);
    if (taken > 0)
        *rest = (Bytes){rest->data + taken, rest->size - taken};
    return before;
}

char *bytes_to_text(Bytes bytes, Arena *arena)
{
    return arena_format(arena, "%.*s", (int)bytes.size, bytes.size ? (const char *)bytes.data : "");
}

void assert_is_message(const char *text)
{
    ASSERT(text_is_valid(bytes_of_text(text)) && !strpbrk(text, "\r\n"));
}
