#include "cli/play/order.h"

#include "cli/play/verbs.h"
#include "core/text.h"

#include <string.h>

#define REFUSE(refusal, failure, ...) (failure_set(failure, __VA_ARGS__), (refusal))

static bool is_listed(const char *const *names, const char *name)
{
    for (size_t i = 0; i < VERB_FIELD_LIMIT && names[i]; i++) {
        if (text_equal(names[i], name))
            return true;
    }
    return false;
}

static Refusal check_names(const Order *order, Failure *failure)
{
    const Verb *verb = order->verb;
    for (void *at = json_object_iter(order->json); at;
         at = json_object_iter_next(order->json, at)) {
        const char *name = json_object_iter_key(at);
        if (!is_listed(verb->needs, name) && !is_listed(verb->takes, name))
            return REFUSE(REFUSE_UNKNOWN_FIELD, failure, "%s does not take \"%s\"", verb->name,
                          name);
    }
    for (size_t i = 0; i < VERB_FIELD_LIMIT && verb->needs[i]; i++) {
        if (!order_has(order, verb->needs[i]))
            return REFUSE(REFUSE_MISSING_FIELD, failure, "%s needs \"%s\"", verb->name,
                          verb->needs[i]);
    }
    return ACCEPTED;
}

static Refusal read_fields(Order *order, Failure *failure)
{
    /* A place on the ground is [x, z]. */
    json_t *to = json_object_get(order->json, "to");
    if (json_array_size(to) == 2)
        json_array_insert_new(to, 1, json_integer(0));
    else if (to && json_array_size(to) != 3)
        return REFUSE(REFUSE_WRONG_TYPE, failure, "\"to\" must be [x, z]");
    return record_from_json(&OrderFields_type, order->json, UNKNOWN_FIELDS_REFUSED, &order->arena,
                            &order->fields, failure);
}

/* Notepad may begin a file with one. */
static Bytes without_byte_order_mark(Bytes line)
{
    static const uint8_t mark[] = {0xef, 0xbb, 0xbf};
    if (line.size < sizeof mark || memcmp(line.data, mark, sizeof mark) != 0)
        return line;
    return (Bytes){line.data + sizeof mark, line.size - sizeof mark};
}

Refusal order_parse(Bytes line, Order *order, Failure *failure)
{
    order->name = "";
    if (memchr(line.data, 0, line.size))
        return REFUSE(REFUSE_BAD_JSON, failure, "the input looks like UTF-16: save it as UTF-8");
    Refusal refusal = json_parse(without_byte_order_mark(line), &order->json, failure);
    if (refusal)
        return refusal;
    const char *name = json_string_value(json_object_get(order->json, "do"));
    if (!name)
        return REFUSE(REFUSE_MISSING_FIELD, failure, "a command is like {\"do\": \"look\"}");
    order->name = arena_copy_text(&order->arena, name);
    json_object_del(order->json, "do");
    order->verb = verb_named(order->name);
    if (!order->verb)
        return REFUSE(REFUSE_UNKNOWN_COMMAND, failure, "there is no such verb%s",
                      verb_suggestion(order->name, &order->arena));
    if (order->verb->has_own_fields)
        return ACCEPTED;
    refusal = check_names(order, failure);
    return refusal ? refusal : read_fields(order, failure);
}

void order_free(Order *order)
{
    json_decref(order->json);
    arena_free(&order->arena);
}

bool order_has(const Order *order, const char *field)
{
    json_t *value = json_object_get(order->json, field);
    return value && !json_is_null(value);
}

const char *order_target(const Order *order)
{
    return order_has(order, "station") ? order->fields.station : order->fields.target;
}
