/* The world service tells the player's gateway to enter again before it answers world.place. So if
 * that gateway is this one, the move is under way by then, and the answer can wait for its end. */
#include "core/clock.h"
#include "core/memory.h"
#include "gateway/rest/handlers.h"

#include <stdlib.h>

enum { POLL_INTERVAL_MS = 10 };

/* The new place is already stored, so running out of patience is still a success. */
static const double PATIENCE_S = 2.0;

typedef struct Arrival {
    struct Arrival *next;
    Exchange *exchange;
    const Destination *destination;
    double deadline;
} Arrival;

struct Arrivals {
    uv_timer_t timer;
    Arrival *waiting;
};

static bool is_awaited(const Arrival *arrival)
{
    const Exchange *exchange = arrival->exchange;
    return udp_gateway_is_entering(exchange->gateway->udp, exchange->envelope.subject) &&
           clock_seconds() < arrival->deadline;
}

static void on_poll(uv_timer_t *timer)
{
    Arrivals *arrivals = timer->data;
    for (Arrival **link = &arrivals->waiting; *link;) {
        Arrival *arrival = *link;
        if (is_awaited(arrival)) {
            link = &arrival->next;
            continue;
        }
        *link = arrival->next;
        exchange_respond_record(arrival->exchange, &Destination_type, arrival->destination);
    }
    if (!arrivals->waiting)
        uv_timer_stop(timer);
}

static void on_placed(Exchange *exchange)
{
    Arrivals *arrivals = exchange->gateway->arrivals;
    Arena *arena = http_arena(exchange->request);
    Arrival *arrival = ARENA_NEW(arena, Arrival);
    *arrival = (Arrival){
        .next = arrivals->waiting,
        .exchange = exchange,
        .destination = record_clone(&Destination_type, exchange->reply, arena),
        .deadline = clock_seconds() + PATIENCE_S,
    };
    arrivals->waiting = arrival;
    uv_timer_start(&arrivals->timer, on_poll, 0, POLL_INTERVAL_MS);
}

void serve_teleport(Exchange *exchange)
{
    exchange_call(exchange, exchange->route->method, exchange->body, on_placed);
}

Arrivals *arrivals_create(uv_loop_t *loop)
{
    Arrivals *arrivals = NEW(Arrivals);
    uv_timer_init(loop, &arrivals->timer);
    arrivals->timer.data = arrivals;
    return arrivals;
}

static void on_closed(uv_handle_t *handle)
{
    free(handle->data);
}

void arrivals_destroy(Arrivals *arrivals)
{
    uv_close((uv_handle_t *)&arrivals->timer, on_closed);
}
