/* Answers a request with a list whose rows have players' ids, once accounts has given their names.
 */
#pragma once

#include "gateway/rest/request_context.h"

typedef struct {
    void *items;
    size_t count;
    size_t size;        /* of a row */
    size_t id_offset;   /* of the player's id in it */
    size_t name_offset; /* of the text that gets their name */
} NamedRows;

#define NAMED_ROWS(list, Row, id, name) \
    ((NamedRows){(list).items, (list).count, sizeof(Row), offsetof(Row, id), offsetof(Row, name)})

/* `rows` are in `record`, which must last as long as the request. It takes over `progress`. */
void request_respond_with_names(RequestContext *context, const RecordType *type, const void *record,
                                NamedRows rows);
