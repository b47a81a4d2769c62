#include "sim-node/zone/tables/request_handlers.h"

#include "sim-node/zone/core/outputs.h"

const Method *const zone_methods[] = {
#define HANDLER(method, handler) &method##_method,
    REQUEST_HANDLERS(HANDLER)
#undef HANDLER
        NULL,
};

static RequestHandler *const handlers[] = {
#define HANDLER(method, handler) handler,
    REQUEST_HANDLERS(HANDLER)
#undef HANDLER
};

void request_dispatch(Zone *zone, const ZoneInput *request)
{
    for (size_t index = 0; index < COUNT_OF(handlers); index++) {
        if (method_equal(zone_methods[index], request->method)) {
            handlers[index](zone, request);
            return;
        }
    }
    if (request->method->kind != METHOD_NOTICE)
        output_refusal(zone, request->request_id, REFUSE_UNKNOWN_METHOD);
}
