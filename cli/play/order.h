/* One line of a script, checked against its verb. */
#pragma once

#include "messages/common.h"
#include "json/record_json.h"

typedef struct Verb Verb;

enum { ORDER_SECONDS_LIMIT = 86400, ORDER_TIMES_LIMIT = 10000, ORDER_DISTANCE_LIMIT = 1000 };

/* The fields that an actor reads itself. Each verb takes some of them. */
RECORD(OrderFields,
       (1, TEXT, target, .optional = true, .max = KEY_LIMIT),
       (2, TEXT, station, .optional = true, .max = KEY_LIMIT),
       (3, VEC3, to, .optional = true),
       (4, FLOAT, within, .optional = true, .max = ORDER_DISTANCE_LIMIT),
       (5, REAL, seconds, .optional = true, .max = ORDER_SECONDS_LIMIT),
       (6, INT, times, .optional = true, .max = ORDER_TIMES_LIMIT),
       (7, FLOAT, hp, .optional = true, .max = 1),
       (8, TEXT, recipe, .optional = true, .max = KEY_LIMIT),
       (9, INT, units, .optional = true),
       (10, ID, starter, .optional = true),
       (11, TEXT, name, .optional = true, .max = KEY_LIMIT),
       (12, TEXT, item, .optional = true, .max = KEY_LIMIT),
       (13, INT, count, .optional = true, .max = ITEM_COUNT_LIMIT),
       (14, BOOL, sprint, .optional = true),
       (15, VEC3, at, .optional = true),
       (16, ID, player_id, .optional = true));

typedef struct {
    const char *name; /* as given; "" if none was */
    const Verb *verb;
    json_t *json; /* without "do" */
    OrderFields fields;
    Arena arena;
} Order;

/* `order` must be zeroed, and freed whatever the result. */
Refusal order_parse(Bytes line, Order *order, Failure *failure);
void order_free(Order *order);

bool order_has(const Order *order, const char *field);

/* Its `target` or its `station`. */
const char *order_target(const Order *order);
