#include "gateway/udp/uplink.h"

#include "core/map.h"
#include "core/memory.h"
#include "messages/session.h"

#include <stdlib.h>

enum {
    COALESCE_MS = 4,
    FULL_BATCH_SIZE = 256 * 1024,
};

struct Uplinks {
    Bus *bus;
    Map by_node;
    uv_timer_t timer;
};

struct Uplink {
    Uplinks *owner;
    char *node;
    size_t holders;
    Buffer payloads;
};

Uplinks *uplinks_create(uv_loop_t *loop, Bus *bus)
{
    Uplinks *uplinks = NEW(Uplinks);
    uplinks->bus = bus;
    uv_timer_init(loop, &uplinks->timer);
    uplinks->timer.data = uplinks;
    return uplinks;
}

static void on_closed(uv_handle_t *timer)
{
    free(timer->data);
}

void uplinks_destroy(Uplinks *uplinks)
{
    ASSERT(uplinks->by_node.count == 0);
    map_free(&uplinks->by_node);
    uv_close((uv_handle_t *)&uplinks->timer, on_closed);
}

static void flush(Uplink *uplink)
{
    if (uplink->payloads.size == 0)
        return;
    Traffic traffic = {.payloads = buffer_bytes(&uplink->payloads)};
    bus_notify(uplink->owner->bus, uplink->node, &sim_traffic_method, NULL, &traffic);
    buffer_clear(&uplink->payloads);
}

static void on_timer(uv_timer_t *timer)
{
    Uplinks *uplinks = timer->data;
    size_t cursor = 0;
    for (Uplink *uplink; (uplink = map_next(&uplinks->by_node, &cursor));)
        flush(uplink);
}

Uplink *uplinks_hold(Uplinks *uplinks, const char *node)
{
    Uplink *uplink = map_get_text(&uplinks->by_node, node);
    if (!uplink) {
        uplink = NEW(Uplink);
        uplink->owner = uplinks;
        uplink->node = memory_copy_text(node);
        map_put_text(&uplinks->by_node, uplink->node, uplink);
    }
    uplink->holders++;
    return uplink;
}

void uplink_release(Uplink *uplink)
{
    if (!uplink || --uplink->holders > 0)
        return;
    flush(uplink);
    map_remove_text(&uplink->owner->by_node, uplink->node);
    buffer_free(&uplink->payloads);
    free(uplink->node);
    free(uplink);
}

const Uplink *uplinks_find(const Uplinks *uplinks, const char *node)
{
    return map_get_text(&uplinks->by_node, node);
}

void uplink_send(Uplink *uplink, uint64_t connection, Bytes payload)
{
    buffer_append_u64(&uplink->payloads, connection);
    buffer_append_varint(&uplink->payloads, payload.size);
    buffer_append(&uplink->payloads, payload);
    uv_timer_t *timer = &uplink->owner->timer;
    if (uplink->payloads.size >= FULL_BATCH_SIZE)
        flush(uplink);
    else if (!uv_is_active((uv_handle_t *)timer))
        uv_timer_start(timer, on_timer, COALESCE_MS, 0);
}

void uplink_notify(Uplink *uplink, const Method *notice, const void *body)
{
    flush(uplink);
    bus_notify(uplink->owner->bus, uplink->node, notice, NULL, body);
}
