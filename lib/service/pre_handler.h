/* A request on its way in, for the few commands that have something slow to do before they queue.
 * A Command's `before` step gets it, and each step ends in exactly one of the calls below:
 *
 *     before:       pre_handler_look_up(pre, read_stored_hash, hash_password);
 *     hash_password: pre_handler_offload(pre, run_argon2, check_outcome);
 *     check_outcome: matches ? pre_handler_proceed(pre) : pre_handler_answer(pre, REFUSE_...);
 *
 * The op log cannot compare secret fields. A command that has them must check them, or scope
 * `envelope.op` by them, before it proceeds: a repeat does not reach its handler. */
#pragma once

#include "service/work.h"

typedef struct {
    Envelope envelope; /* a step may change it */
    const void *request;
    void *reply;    /* cleared at first; the recorded or fresh reply by the time of `after` */
    void *prepared; /* the steps' own, which handlers see as `work->prepared` */
    Arena *arena;   /* lasts until the reply is sent */
    void *context;  /* the definition's */
} PreHandler;

typedef void PreHandlerStep(PreHandler *pre);

/* Runs `query` on committed rows, then `next`; its refusal answers the request instead. It leaves
 * what it finds in `work->prepared`, setting all of it on each run. Its `work->arena` is the
 * pre-handler's, but rows are not in there: copy the texts and bytes that you keep. */
void pre_handler_look_up(PreHandler *pre, Handler *query, PreHandlerStep *next);

/* Runs `job` on another thread, then `next` on the loop. Two jobs run at a time; when too many
 * wait, the request is answered with REFUSE_OVERLOADED instead. */
void pre_handler_offload(PreHandler *pre, PreHandlerStep *job, PreHandlerStep *next);

/* `reply` is NULL with a refusal, and otherwise lasts as the pre-handler does. */
typedef void PreHandlerReply(PreHandler *pre, Refusal refusal, const void *reply);

/* Sends a query to another service, in the call's world. `next` gets REFUSE_UNAVAILABLE if there is
 * no answer in 2 s. */
void pre_handler_ask(PreHandler *pre, const Method *query, uint64_t subject, const void *request,
                     PreHandlerReply *next);

/* For what rows by key cannot do, such as a search. Runs a file of schemas/statements, outside any
 * batch: $1[1] is the subject, and $2[1] the request as JSON. The command then goes on to its
 * handler. If it has none, the statement's one text is the reply as JSON, or else a refusal's code
 * as a JSON string. $3[1] is the call's world. */
void pre_handler_run_statement(PreHandler *pre, const char *file);

/* The same for a handler that needs what the statement found: its one text is a record of `type` as
 * JSON, which becomes `prepared`. The rows may have changed by the time that the handler runs. */
void pre_handler_search(PreHandler *pre, const char *file, const RecordType *type);

/* A whole `before` step: `prepared` becomes a ProcessEntryList of the listed processes that have
 * closed their connection to this replica. */
void pre_handler_list_hung_up(PreHandler *pre);

/* Queues the command for its handler. */
void pre_handler_proceed(PreHandler *pre);

/* Answers now, with `pre->reply` if ACCEPTED. Nothing is recorded. */
void pre_handler_answer(PreHandler *pre, Refusal refusal);
