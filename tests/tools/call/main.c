/* A peer on the bus, for tests: `paddock-test-call ipc://PATH`. Each line of its input is a call,
 *
 *     {"tag": 1, "address": "ipc://...", "method": "pals.get", "envelope": {...}, "body": {...}}
 *
 * with an optional "timeout_s". An effect also has a "sender" and a "number". Fields that are left
 * out are zero. It prints {"tag", "refusal", "detail", "body"} for each answer, and
 * {"notice", "body"} for each notice that it is sent. It ends with its input. */
#include "bus/bus.h"
#include "core/record_field.h"
#include "messages/delivery.h"
#include "json/record_json.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { READ_SIZE = 65536 };

extern const Method *const all_methods[];

typedef struct {
    Bus *bus;
    uv_pipe_t input;
    Buffer line;
    char chunk[READ_SIZE];
} Caller;

static void print_line(json_t *line)
{
    json_dumpf(line, stdout, JSON_COMPACT);
    putchar('\n');
    fflush(stdout);
    json_decref(line);
}

static void print_answer(uint64_t tag, Refusal refusal, const char *detail, json_t *body)
{
    print_line(json_pack("{sIssssso?}", "tag", (json_int_t)tag, "refusal", refusal_code(refusal),
                         "detail", detail, "body", body));
}

static void on_reply(void *context, const BusReply *reply)
{
    const Method *method = context;
    print_answer(reply->tag, reply->refusal, reply->detail,
                 reply->refusal ? NULL : record_to_json(method->reply, reply->body));
}

static void on_notice(UNUSED void *context, const BusRequest *request)
{
    print_line(json_pack("{ssso}", "notice", request->method->name, "body",
                         record_to_json(request->method->request, request->body)));
}

/* The same record with every field optional. */
static const RecordType *lenient(const RecordType *type, Arena *arena)
{
    RecordField *fields = ARENA_ARRAY(arena, RecordField, type->field_count);
    for (size_t index = 0; index < type->field_count; index++) {
        fields[index] = type->fields[index];
        fields[index].optional = true;
        if (fields[index].nested)
            fields[index].nested = lenient(fields[index].nested, arena);
    }
    RecordType *copy = ARENA_NEW(arena, RecordType);
    *copy = (RecordType){type->name, type->size, fields, type->field_count};
    return copy;
}

static Refusal read_record(const RecordType *type, const json_t *json, Arena *arena, void *record,
                           Failure *failure)
{
    record_clear(type, record);
    if (!json)
        return ACCEPTED;
    return record_from_json(lenient(type, arena), json, UNKNOWN_FIELDS_REFUSED, arena, record,
                            failure);
}

static const Method *find_method(const char *name)
{
    const Method *const *method = all_methods;
    while (*method && !text_equal((*method)->name, name))
        method++;
    return *method;
}

static void deliver(Bus *bus, BusCall call, const json_t *line)
{
    Buffer encoded = {0};
    record_encode(call.method->request, call.body, &encoded);
    Delivery delivery = {json_string_value(json_object_get(line, "sender")),
                         json_integer_value(json_object_get(line, "number")), call.method->name,
                         buffer_bytes(&encoded)};
    call.method = &service_deliver_method;
    call.body = &delivery;
    bus_call(bus, &call);
    buffer_free(&encoded);
}

static Refusal send_call(Bus *bus, const json_t *line, uint64_t tag, Arena *arena, Failure *failure)
{
    const Method *method = find_method(json_string_value(json_object_get(line, "method")));
    if (!method)
        return REFUSE_UNKNOWN_METHOD;
    void *body = arena_allocate(arena, 1, method->request->size);
    BusCall call = {
        .method = method,
        .address = json_string_value(json_object_get(line, "address")),
        .body = body,
        .timeout_s = json_number_value(json_object_get(line, "timeout_s")),
        .on_reply = on_reply,
        .context = (void *)method,
        .tag = tag,
    };
    Refusal refusal = read_record(&Envelope_type, json_object_get(line, "envelope"), arena,
                                  &call.envelope, failure);
    if (!refusal)
        refusal = read_record(method->request, json_object_get(line, "body"), arena, body, failure);
    if (refusal)
        return refusal;
    if (method->kind == METHOD_EFFECT)
        deliver(bus, call, line);
    else
        bus_call(bus, &call);
    return ACCEPTED;
}

static void take_line(Caller *caller)
{
    json_t *line = NULL;
    Failure failure = {0};
    ASSERT(json_parse(buffer_bytes(&caller->line), &line, &failure) == ACCEPTED);
    uint64_t tag = (uint64_t)json_integer_value(json_object_get(line, "tag"));
    Arena arena = {0};
    Refusal refusal = send_call(caller->bus, line, tag, &arena, &failure);
    if (refusal)
        print_answer(tag, refusal, failure.text, NULL);
    arena_free(&arena);
    json_decref(line);
    buffer_clear(&caller->line);
}

static void lend_chunk(uv_handle_t *input, UNUSED size_t wanted, uv_buf_t *chunk)
{
    Caller *caller = input->data;
    *chunk = uv_buf_init(caller->chunk, sizeof caller->chunk);
}

static void on_input(uv_stream_t *input, ssize_t size, const uv_buf_t *chunk)
{
    Caller *caller = input->data;
    if (size < 0) {
        uv_close((uv_handle_t *)input, NULL);
        bus_destroy(caller->bus);
    }
    for (ssize_t index = 0; index < size; index++) {
        if (chunk->base[index] == '\n')
            take_line(caller);
        else
            buffer_append_u8(&caller->line, (uint8_t)chunk->base[index]);
    }
}

int main(int count, char **arguments)
{
    ASSERT(count == 2 && sodium_init() >= 0);
    uv_loop_t *loop = uv_default_loop();
    Metrics *metrics = metrics_create();
    Failure failure;
    BusOptions options = {loop, arguments[1], .metrics = metrics};
    Caller caller = {.bus = bus_create(options, &failure)};
    if (!caller.bus) {
        fprintf(stderr, "%s\n", failure.text);
        metrics_destroy(metrics);
        return EXIT_FAILURE;
    }
    for (const Method *const *method = all_methods; *method; method++) {
        if ((*method)->kind == METHOD_NOTICE)
            bus_handle(caller.bus, *method, on_notice, NULL);
    }
    uv_pipe_init(loop, &caller.input, 0);
    uv_pipe_open(&caller.input, fileno(stdin));
    caller.input.data = &caller;
    uv_read_start((uv_stream_t *)&caller.input, lend_chunk, on_input);
    uv_run(loop, UV_RUN_DEFAULT);
    buffer_free(&caller.line);
    metrics_destroy(metrics);
    return EXIT_SUCCESS;
}
