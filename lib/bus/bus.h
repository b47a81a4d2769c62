/* Messages between processes: nng on a libuv loop. Each process listens on one address and dials
 * the peers that it writes to. All that one loop turn has for a peer leaves as one batch, and
 * arrives in the order in which it was written, notices and replies alike. Anything may be lost
 * when a peer is away: a call is resent, and a notice is not.
 *
 * Everything here, callbacks included, runs on the loop's thread. No function calls back before it
 * returns, and each copies what it is given. A process may write to its own address. */
#pragma once

#include "core/metrics.h"
#include "messages/method.h"

#include <uv.h>

enum {
    BUS_KEY_SIZE = 32,
    BUS_ADDRESS_SIZE = 257,                  /* with its NUL */
    BUS_BODY_LIMIT = 12 * 1024 * 1024,       /* bytes in one encoded record */
    BUS_CALL_LIMIT = 32768,                  /* unanswered calls; more get REFUSE_OVERLOADED */
    BUS_CALL_BYTES_LIMIT = 64 * 1024 * 1024, /* the same, for their bodies together */
};

typedef struct Bus Bus;

/* The address of a process in this role, or NULL while there is none. Asked for each attempt.
 * `subject` is the call's for the first, and 0 for those that follow. */
typedef const char *BusResolver(void *context, Role role, uint64_t subject);

typedef struct {
    uv_loop_t *loop;
    const char *listen;    /* ipc://PATH, or tcp://HOST:PORT, where port 0 means any */
    const char *advertise; /* where peers reach this process; NULL for where it listens */
    const uint8_t *key;    /* BUS_KEY_SIZE bytes, which seal tcp://. NULL allows only ipc://. */
    Metrics *metrics;
    BusResolver *resolve; /* may be NULL if every call names an address */
    void *resolve_context;
} BusOptions;

Bus *bus_create(BusOptions options, Failure *failure);

/* Drops unanswered calls without calling back. The loop must run once more to release the rest. */
void bus_destroy(Bus *bus);

/* What peers know this process by. */
const char *bus_address(const Bus *bus);

/* Whether this bus could dial the address, were someone listening there. */
bool bus_check_address(const Bus *bus, const char *address, Failure *failure);

/* Whether the peer has hung up, or has been silent for a while since it was asked something. */
bool bus_peer_is_away(const Bus *bus, const char *address);

/* Whether its connection has closed, and no new one has been made. A stalled peer's stays open. */
bool bus_peer_has_hung_up(const Bus *bus, const char *address);

/* Sends what has been written now, rather than at the end of this loop turn. */
void bus_flush(Bus *bus);

/* Whether all that was written has reached the operating system, or been given up. */
bool bus_is_drained(const Bus *bus);

/* Answering */

/* Where an answer goes. Plain data: it may be copied, stored, and used by another process. A resent
 * call has the same token, its first answer counts, and later ones are ignored. */
typedef struct {
    char address[BUS_ADDRESS_SIZE]; /* the sender's, for a notice too */
    uint64_t call;                  /* 0 for a notice, so that a reply to one goes nowhere */
} BusToken;

/* All of it lasts until the handler returns. */
typedef struct {
    const Method *method;
    Envelope envelope;
    const void *body; /* the method's request record, decoded and checked */
    Bytes encoded;    /* the same as it travelled */
    BusToken token;
} BusRequest;

typedef void BusHandler(void *context, const BusRequest *request);

/* The bus itself refuses a method that has no handler, and a body that is not valid. A handler sees
 * each copy of a resent call. `method` must outlive the bus. A NULL handler removes the method. */
void bus_handle(Bus *bus, const Method *method, BusHandler *handler, void *context);

/* Sees each call before its handler. False turns it away as REFUSE_UNAVAILABLE, to be resent. */
typedef bool BusGate(void *context, const BusRequest *request);
void bus_set_gate(Bus *bus, BusGate *gate, void *context);

/* Each answers a call, now or later. `reply` is the method's reply record. */
void bus_reply(Bus *bus, const BusToken *token, const Method *method, const void *reply);
void bus_refuse(Bus *bus, const BusToken *token, Refusal refusal, const char *detail);
void bus_reply_encoded(Bus *bus, const BusToken *token, Refusal refusal, const char *detail,
                       Bytes reply);

/* Asking */

/* One way. `envelope` may be NULL. What cannot leave within a second or so is dropped. */
void bus_notify(Bus *bus, const char *address, const Method *method, const Envelope *envelope,
                const void *body);

/* All of it lasts until the callback returns. Besides the receiver's own, `refusal` may be:
 *
 *     REFUSE_UNAVAILABLE      time ran out, and the call cannot have changed anything
 *     REFUSE_OVERLOADED       too many calls are waiting, and this one was never sent
 *     REFUSE_OUTCOME_UNKNOWN  time ran out for an op, write or effect that may have arrived
 *
 * A receiver's `unavailable`, `overloaded` or `shutting_down` speaks only for the copy that it
 * answers. So the bus goes on resending after one, and reports it only once time has run out and
 * every copy was turned away. Any other refusal with status 503 settles an op only if all its other
 * copies were turned away too. A receiver's `outcome_unknown` is also met by resending. */
typedef struct {
    Refusal refusal;
    const char *detail; /* for a person; may be empty, never NULL */
    const void *body;   /* the method's reply record, decoded and checked; NULL if refused */
    Bytes encoded;
    uint64_t tag; /* the call's */
} BusReply;

typedef void BusCallback(void *context, const BusReply *reply);

/* Never 0, and never reused. */
typedef uint64_t BusCallId;

typedef struct {
    const Method *method; /* must outlive the call */
    const char *address;  /* NULL for any process in the method's receiving role */
    bool to_role;         /* with no address: choose by `role`, not by the method */
    Role role;
    Envelope envelope; /* texts may be NULL */
    const void *body;  /* the method's request record, or NULL to send `encoded` */
    Bytes encoded;
    double timeout_s;      /* 0 to go on until it is answered */
    bool may_wait;         /* for about 25 ms, to leave with whatever goes to that peer next */
    BusCallback *on_reply; /* called exactly once unless cancelled; may be NULL */
    void *context;
    uint64_t tag; /* any number, handed back in the reply */
} BusCall;

/* What the envelope of each later call says of the content pack. */
void bus_stamp(Bus *bus, int64_t pack_generation, uint64_t pack_hash);

/* Sends the call, and again with backoff until it is answered. */
BusCallId bus_call(Bus *bus, const BusCall *request);

/* No more resending and no callback. An id that is 0 or already settled is ignored. */
void bus_cancel(Bus *bus, BusCallId id);

/* The same for every call with this context: for an owner that is going away. */
void bus_cancel_all(Bus *bus, const void *context);

size_t bus_pending_calls(const Bus *bus);
