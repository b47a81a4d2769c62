/* What a handler works with. A handler reads rows, applies a rule and puts rows. If it returns a
 * refusal, everything that it did through its Work is undone.
 *
 * A handler declares no keys: the skeleton finds them by running it. A group that is neither cached
 * nor loaded reads as empty, and that run, a rehearsal, is thrown away; the groups that it asked
 * for are loaded, and it runs again. So does a run on a cache that proves stale. So a handler
 *   - has no effect except through its Work: no logging, counting or changing of the request;
 *   - copes with any row being absent, by a refusal or a default and never by ASSERT;
 *   - takes time, dice and ids from its Work, so that each run asks for the same keys;
 *   - reads what it needs before it refuses, where it can: a key found late costs a round trip. */
#pragma once

#include "core/rng.h"
#include "messages/method.h"
#include "service/table.h"

struct Work {
    const void *request; /* the method's request record, already checked */
    void *reply;         /* its reply record, cleared, for the handler to fill */
    uint64_t subject;
    OpId op;             /* in an effect, that of the op from which it follows; else may be empty */
    const char *op_name; /* `op` as one text, for a ledger: "player:12 a41f" */
    Fence fence;         /* already checked; its zone is empty where there is none */
    const char *world;   /* that the call concerns; effects and feed events are sent with it */
    int64_t now_ms;      /* Unix time by the database's clock, which all replicas share */
    Rng rng;
    Arena *arena; /* lasts until the reply is sent */
    const Content *content;
    void *context;  /* the definition's */
    void *prepared; /* the pre-handler's: see pre_handler.h */
};

typedef Refusal Handler(Work *work);

/* For a list of handlers that are named as their methods are: see SUBJECT_COMMAND in service.h. */
#define DECLARE_HANDLER(name) Handler name;

/* `return work_refuse(work, refusal, "level must be from 1 to %d", most);` also tells the caller
 * why. An op's repeats get the same words. */
Refusal work_refuse(Work *work, Refusal refusal, const char *format, ...) PRINTF_LIKE(3, 4);

/* For a stored row that makes no sense: the job ends as REFUSE_INTERNAL, and changes nothing. */
void work_fault(Work *work, const char *what, const char *why);

/* Any JSON text in the one form that is stored and compared. REFUSE_BAD_JSON if it has none. */
Refusal work_canonical_json(Work *work, const char *text, const char **canonical);

/* Above 0, and never given out again by this service. */
uint64_t work_new_id(Work *work);

/* Takes a claim key, or gives REFUSE_ALREADY_CLAIMED. The service's `claims` table holds
 * (claim, op, claimed_at_ms), for good unless the service prunes it. */
Refusal work_claim(Work *work, const char *claim);

/* Where the epochs of a zone that has never run begin: 0, or after a restore above all that the
 * abandoned time can have used. */
int64_t work_epoch_floor(Work *work);

/* Whether work_claim would refuse it. */
bool work_is_claimed(Work *work, const char *claim);

/* Writes a METHOD_EFFECT to the outbox. Its receiver applies it once, in order for the subject. */
void work_send(Work *work, const Method *effect, uint64_t subject, const void *request);
/* The same, for another world than the call's. */
void work_send_in(Work *work, const char *world, const Method *effect, uint64_t subject,
                  const void *request);

/* After the commit, ahead of the replies, the subject's subscribers get its view: see Views. */
void work_changed(Work *work, uint64_t subject);

/* The same for a view that the handler has built, which may carry news that the stored one lacks.
 * Each goes whole, and in its turn. */
void work_push(Work *work, const void *view);

/* After the commit, ahead of the replies, sends a METHOD_NOTICE to one bus address. */
void work_notify(Work *work, const char *address, const Method *notice, uint64_t subject,
                 const void *request);

/* Has the definition's `alarm` method called for the subject, in the call's world, from that time
 * on until the alarm is set again. A subject has one alarm, and 0 clears it. A new content pack
 * makes every alarm due, since its rules may let the subject go on sooner. */
#define ALARM_AT_NEXT_PACK INT64_MAX
void work_set_alarm(Work *work, uint64_t subject, int64_t at_ms);

/* Runs `step`, and undoes only that if it refuses. For an effect that reports a refusal back. */
Refusal work_try(Work *work, Handler *step);

/* `return work_refuse_and_keep(work, refusal);` refuses an op, yet commits what its handler did.
 * After a refusal that may pass, a repeat runs the handler again. */
Refusal work_refuse_and_keep(Work *work, Refusal refusal);

/* `return work_defer(work);` commits what the handler did, but leaves its op open and its caller
 * waiting. A later handler of this service ends it with work_finish: in an effect that follows
 * from the op, `work->op` is the one to give. `reply` may be NULL with a refusal or for Nothing.
 * Finishing an op that is not open does nothing. */
Refusal work_defer(Work *work);
void work_finish(Work *work, OpId op, Refusal refusal, const void *reply);

/* Whether this run has met a group that is not loaded, and so will be thrown away. A handler may
 * stop there, to avoid asking for rows that it only seems to need. */
bool work_is_rehearsal(const Work *work);
