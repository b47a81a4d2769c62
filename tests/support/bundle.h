/* Loads a client view from its JSON text, such as a pack's `bundle`. */
#pragma once

#include "content/client_view.h"
#include "json/record_json.h"

static inline Content *content_load_bundle(Bytes bundle, Failure *failure)
{
    json_t *view = NULL;
    Failure problem;
    if (json_parse(bundle, &view, &problem) != ACCEPTED) {
        failure_set(failure, "the client view: %s", problem.text);
        return NULL;
    }
    Content *content = content_load_view(view, NULL, failure);
    json_decref(view);
    return content;
}
