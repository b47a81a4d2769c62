/* Inventory's half of a quest delivery. */
#include "services/inventory/handlers.h"

#include "messages/parcels.h"

/* QST-3: from the bag alone, and as much of each as it has. */
Refusal inventory_take_parcels(Work *work)
{
    Parcels *taken = record_clone(&Parcels_type, work->request, work->arena);
    Transaction *transaction = transaction_open(work, "deliver");
    Holder *bag = transaction_belongings(transaction, work->subject)->bag;
    Ledger *ledger = transaction_ledger(transaction);
    for (size_t i = 0; i < taken->parcels.count; i++) {
        Parcel *parcel = &taken->parcels.items[i];
        ledger_set_reason(ledger, arena_format(work->arena, "deliver:%s", parcel->quest));
        parcel->count = (int32_t)ledger_move_item(ledger, bag, parcel->item, parcel->count,
                                                  ledger_sink(ledger, SINK_QUEST));
    }
    transaction_close(transaction);
    work_send(work, &quests_parcels_taken_method, work->subject, taken);
    return ACCEPTED;
}
