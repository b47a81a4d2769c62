/* What one process may ask of another. Each is described once, beside its records:
 *
 *     METHOD(inventory, discard, METHOD_OP, TakeFromStack, InventoryView);
 *
 * declares the Method inventory_discard_method, which the bus and the outbox know by the name
 * "inventory.discard". Names are stored, so they never change. */
#pragma once

#include "core/record.h"
#include "core/text.h"

typedef enum {
    ROLE_ACCOUNTS,
    ROLE_INVENTORY,
    ROLE_PALS,
    ROLE_QUESTS,
    ROLE_CRAFTING,
    ROLE_WORLD,
    ROLE_SOCIAL,
    ROLE_GATEWAY,
    ROLE_SIM_NODE,
    ROLE_COUNT,
} Role;

/* The services are the roles below this. */
enum { SERVICE_ROLE_COUNT = ROLE_GATEWAY };

/* Whether zones load, and gateways are ready, only with this service. Nothing that the social
 * service stores needs a fence. */
static inline bool service_is_essential(Role role)
{
    return role != ROLE_SOCIAL;
}

static const char *const Role_names[] = {
    "accounts", "inventory", "pals",    "quests",   "crafting",
    "world",    "social",    "gateway", "sim-node", NULL,
};

typedef enum {
    METHOD_QUERY,  /* changes nothing */
    METHOD_WRITE,  /* changes something, and a repeat is harmless by its nature: no op id */
    METHOD_OP,     /* applied once for each op id; a repeat gets the recorded result */
    METHOD_EFFECT, /* from an outbox: applied once, in order for its subject, and never refused */
    METHOD_NOTICE, /* one way, and may be lost */
} MethodKind;

typedef struct {
    const char *name;
    Role receiver; /* ROLE_COUNT where the caller chooses */
    MethodKind kind;
    const RecordType *request;
    const RecordType *reply;
    bool is_background; /* no player waits for it, so it may be held back to fill a batch */
} Method;

#define METHOD(...) METHOD_DECLARE(false, __VA_ARGS__)
#define BACKGROUND_METHOD(...) METHOD_DECLARE(true, __VA_ARGS__)

#define METHOD_DECLARE(is_background, receiver, verb, kind, Request, Reply)                    \
    static const Method receiver##_##verb##_method UNUSED = {                                  \
        #receiver "." #verb, METHOD_RECEIVER_##receiver, kind, &Request##_type, &Reply##_type, \
        is_background}

#define METHOD_RECEIVER_accounts ROLE_ACCOUNTS
#define METHOD_RECEIVER_inventory ROLE_INVENTORY
#define METHOD_RECEIVER_pals ROLE_PALS
#define METHOD_RECEIVER_quests ROLE_QUESTS
#define METHOD_RECEIVER_crafting ROLE_CRAFTING
#define METHOD_RECEIVER_world ROLE_WORLD
#define METHOD_RECEIVER_social ROLE_SOCIAL
#define METHOD_RECEIVER_gateway ROLE_GATEWAY
#define METHOD_RECEIVER_sim ROLE_SIM_NODE
#define METHOD_RECEIVER_service ROLE_COUNT

/* Each file that includes a method has its own copy, so addresses say nothing. */
static inline bool method_equal(const Method *left, const Method *right)
{
    return text_equal(left->name, right->name);
}

/* Names an op for good. The caller is the one who was authenticated: "player:12", "admin",
 * "zone:meadow". */
RECORD(OpId,
       (1, TEXT, caller, .max = 160),
       (2, TEXT, key, .max = 160));

/* A sim-node's claim to own a zone. A service refuses a new op under an older epoch. */
RECORD(Fence,
       (1, TEXT, zone),
       (2, LONG, epoch));

/* What travels with every request. `subject` is the player or station that it concerns.
 *
 * `world` is the one that it concerns. Left out, that is the fence's zone's, or else `main`.
 *
 * `recall` asks only for an op's outcome, whatever the body: the recorded result if there is one,
 * or else REFUSE_INTERRUPTED, which is recorded so that a copy still under way cannot apply.
 *
 * The bus fills in the last two: the cluster's content pack, as far as the sender knows. */
RECORD(Envelope,
       (1, ID, subject),
       (2, NESTED(OpId), op),
       (3, NESTED(Fence), fence),
       (4, BOOL, recall),
       (5, TEXT, world, .optional = true),
       (14, LONG, pack_generation, .optional = true),
       (15, ID, pack_hash, .optional = true));

/* Every service has this: a zone's new owner commits its epoch in each before it loads the zone.
 * REFUSE_STALE_EPOCH if a higher one is there. */
METHOD(service, raise_fence, METHOD_WRITE, Fence, Nothing);
