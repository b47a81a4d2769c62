/* The `cursor` and `limit` of a request for one page of a list. */
#pragma once

#include "core/failure.h"
#include "http/http.h"

typedef struct {
    uint64_t after; /* the id with which the page before ended, or 0 */
    uint64_t size;
} PageRequest;

/* `page` comes with its default size. False once the request has been refused. */
bool page_request_read(HttpRequest *request, uint64_t size_limit, PageRequest *page);
