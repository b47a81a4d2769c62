#include "gateway/rest/paging.h"

#include "core/text.h"

#include <inttypes.h>

static bool parse(const HttpRequest *request, uint64_t size_limit, PageRequest *page,
                  Failure *failure)
{
    const char *cursor = http_query(request, "cursor");
    if (!text_is_empty(cursor) && !text_to_id(cursor, &page->after))
        return FAIL(failure, "cursor must be the next_cursor of an earlier page");
    const char *limit = http_query(request, "limit");
    if (limit && (!text_to_id(limit, &page->size) || page->size < 1 || page->size > size_limit))
        return FAIL(failure, "limit must be a whole number from 1 to %" PRIu64, size_limit);
    return true;
}

bool page_request_read(HttpRequest *request, uint64_t size_limit, PageRequest *page)
{
    Failure failure;
    if (parse(request, size_limit, page, &failure))
        return true;
    http_refuse(request, REFUSE_OUT_OF_RANGE, failure.text);
    return false;
}
