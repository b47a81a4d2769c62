/* BOX-1, BOX-3, BOX-4: what goes into and out of containers. Each is answered with the contents. */
#include "services/inventory/handlers.h"

#include "messages/containers.h"
#include "rules/arrange.h"
#include "services/inventory/claims.h"
#include "services/inventory/places.h"
#include "services/inventory/structures.h"

typedef struct {
    Work *work;
    Transaction *transaction;
    Ledger *ledger;
    const ContainerId *container;
    int64_t version;
    bool is_gone;
    Holder *contents;
} Box;

static int64_t read_version(Work *work, const ContainerId *container)
{
    if (container->owner) {
        const PersonalContainerRow *own = personal_containers_find(
            work, &(PersonalContainerRow){container->owner, .id = container->id});
        return own ? own->version : 1;
    }
    const ContainerRow *shared = containers_row(work, BY_ID(container->id));
    return shared ? shared->version : 1;
}

static void write_version(Work *work, const ContainerId *container, int64_t version)
{
    if (container->owner)
        personal_containers_put(work,
                                &(PersonalContainerRow){container->owner, container->id, version});
    else
        containers_put(work, &(ContainerRow){container->id, version});
}

/* A type that the pack lacks has no slots, so such a container only gives. */
static Box box_open(Work *work, const char *reason, const ContainerId *container)
{
    const ContainerType *type = content_container(work->content, container->type);
    size_t slots = type ? (size_t)type->slots : 0;
    Transaction *transaction = transaction_open(work, reason);
    return (Box){
        .work = work,
        .transaction = transaction,
        .ledger = transaction_ledger(transaction),
        .container = container,
        .version = read_version(work, container),
        .is_gone = furniture_is_gone(work, container->id),
        .contents = container->owner ? transaction_personal_container(transaction, container->id,
                                                                      slots, container->owner)
                                     : transaction_container(transaction, container->id, slots),
    };
}

static Refusal box_answer(const Box *box)
{
    BagStackList stacks = inventory_stacks_view(box->work, holder_stacks(box->contents));
    *(ContainerView *)box->work->reply =
        (ContainerView){box->container->id, box->version, stacks, box->container->owner};
    return ACCEPTED;
}

/* Keeps what a rule did, unless it refused or the container has been demolished. */
static Refusal box_close(Box *box, Refusal refusal)
{
    if (box->is_gone)
        return REFUSE_NO_SUCH_TARGET;
    if (refusal)
        return refusal;
    write_version(box->work, box->container, ++box->version);
    transaction_close(box->transaction);
    return box_answer(box);
}

Refusal inventory_get_container(Work *work)
{
    Box box = box_open(work, "read", work->request);
    return box_answer(&box);
}

Refusal inventory_deposit(Work *work)
{
    const Transfer *transfer = work->request;
    const PartOfStack *part = &transfer->part;
    Box box = box_open(work, "deposit", &transfer->container);
    Character *character = transaction_character(box.transaction, work->subject);
    if (version_is_stale(part->version, character_version(character)))
        return REFUSE_STALE_VERSION;
    Belongings *belongings = character_belongings(character);
    return box_close(&box,
                     bag_put_out(belongings, box.ledger, part->index, part->count, box.contents));
}

Refusal inventory_withdraw(Work *work)
{
    const Transfer *transfer = work->request;
    const PartOfStack *part = &transfer->part;
    Box box = box_open(work, "withdraw", &transfer->container);
    Belongings *belongings = transaction_belongings(box.transaction, work->subject);
    if (version_is_stale(part->version, box.version))
        return REFUSE_STALE_VERSION;
    return box_close(
        &box, bag_take_stack(belongings, box.ledger, box.contents, part->index, part->count));
}

static Refusal arrange(Holder *holder, const Arrangement *order)
{
    static Refusal (*const two_stack_rules[])(Holder *, size_t from, size_t to) = {
        [ARRANGE_SWAP] = arrange_swap,
        [ARRANGE_MOVE] = arrange_move,
        [ARRANGE_MERGE] = arrange_merge,
    };
    if (order->how == ARRANGE_SPLIT)
        return arrange_split(holder, order->from, order->count);
    return two_stack_rules[order->how](holder, order->from, order->to);
}

Refusal inventory_arrange_container(Work *work)
{
    const ContainerArrangement *order = work->request;
    Box box = box_open(work, "rearrange", &order->container);
    if (version_is_stale(order->arrangement.version, box.version))
        return REFUSE_STALE_VERSION;
    return box_close(&box, arrange(box.contents, &order->arrangement));
}

/* PAL-5: the claim is the one that a player would pick the loot up under, so it pays once. */
Refusal inventory_stow_loot(Work *work)
{
    const LootDelivery *delivery = work->request;
    const LootClaim *loot = &delivery->loot;
    if (!content_item(work->content, loot->item))
        return REFUSE_UNKNOWN_ITEM;
    const char *reason = arena_format(work->arena, "loot:%s", loot->claim);
    Box box = box_open(work, reason, &delivery->container);
    Refusal refusal = claim_take(work, loot->claim);
    if (refusal)
        return refusal;
    Holder *found = ledger_source(box.ledger, SOURCE_LOOT, loot->item, loot->count);
    bool fits = ledger_move(box.ledger, found, 0, loot->count, box.contents) == loot->count;
    return box_close(&box, fits ? ACCEPTED : REFUSE_CONTAINER_FULL);
}
