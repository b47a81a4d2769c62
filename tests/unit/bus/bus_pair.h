/* Two buses on one loop, joined by real sockets: a client, and a server that notes what it gets. */
#pragma once

#include "bus/bus.h"
#include "core/clock.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum {
    PATIENCE_S = 30,
    NOTE_LIMIT = 1024,
};

RECORD(Note,
       (1, INT, number, .max = 1000000),
       (2, BYTES, padding, .max = BUS_BODY_LIMIT));

METHOD(world, test_op, METHOD_OP, Note, Note);
METHOD(world, test_query, METHOD_QUERY, Note, Note);
METHOD(world, test_notice, METHOD_NOTICE, Note, Nothing);

typedef struct {
    uv_loop_t loop;
    char folder[64];
    bool is_tcp;
    Metrics *client_metrics;
    Metrics *server_metrics;
    Bus *client;
    Bus *server;
    char server_address[BUS_ADDRESS_SIZE];
    bool is_server_listed; /* whether the client's resolver finds it */

    /* What the server got. It answers nothing by itself. */
    int requests;
    int numbers[NOTE_LIMIT];
    BusToken token;
    uint64_t subject;

    /* What the client got. */
    int replies;
    int notices;
    int notices_before_reply;
    Refusal refusal;
    char detail[FAILURE_TEXT_SIZE];
    int answer;
} Pair;

extern const uint8_t test_key[BUS_KEY_SIZE];

/* cmocka fixtures. */
int pair_open_ipc(void **state);
int pair_open_tcp(void **state);
int pair_close(void **state);

/* The server comes back on the same address. */
void pair_stop_server(Pair *pair);
void pair_start_server(Pair *pair);

/* A call from the client to the server, whose reply the pair notes. */
BusCall pair_call(Pair *pair, const Method *method, const Note *note, double timeout_s);
void pair_notify(Pair *pair, const char *address, int number);

double counted(Metrics *metrics, const char *name, const char *reason);
double dropped(Metrics *metrics, const char *reason);

#define RUN_UNTIL(pair, condition)                                        \
    for (double deadline = clock_seconds() + PATIENCE_S; !(condition);) { \
        assert_true(clock_seconds() < deadline);                          \
        uv_run(&(pair)->loop, UV_RUN_ONCE);                               \
    }
