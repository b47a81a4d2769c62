#include "gateway/rest/handlers.h"
#include "gateway/rest/paging.h"
#include "messages/pals.h"

enum { DEFAULT_PAGE_SIZE = 50 };

void serve_pal_box(Exchange *exchange)
{
    PageRequest page = {.size = DEFAULT_PAGE_SIZE};
    if (!page_request_read(exchange->request, PAL_PAGE_LIMIT, &page))
        return;
    PalBoxQuery *query = ARENA_NEW(http_arena(exchange->request), PalBoxQuery);
    *query = (PalBoxQuery){page.after, (int32_t)page.size};
    exchange->body = query;
    exchange_forward(exchange);
}
