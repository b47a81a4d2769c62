/* Individual creatures: their traits, and evolving and breeding them. */

#include "client/src/boundary.h"
#include "client/src/client.h"
#include "rules/individual.h"

bool paddock_next_trait(const paddock_client *client, uint32_t entity, size_t *cursor,
                        paddock_trait *trait)
{
    const EntityState *seen = presence_find_state(client, entity);
    while (seen && *cursor < PAL_TRAIT_LIMIT) {
        const TraitType *row =
            content_trait_by_id(client->pack->content, seen->individual.traits[(*cursor)++]);
        if (!row)
            continue;
        paddock_trait ours = {.key = row->key};
        SIZED_WRITE(trait, &ours);
        return true;
    }
    return false;
}

/* NULL also before the first join. */
static const Species *species_named(const paddock_client *client, const char *key)
{
    return client->pack ? content_species(client->pack->content, text_or_empty(key)) : NULL;
}

static bool bag_holds(const paddock_client *client, ItemAmount amount)
{
    const InventoryView *inventory = inbox_view(&client->inbox, EVENT_INVENTORY);
    int64_t held = 0;
    for (size_t i = 0; inventory && i < inventory->bag.count; i++) {
        if (text_equal(inventory->bag.items[i].item, amount.item->key))
            held += inventory->bag.items[i].count;
    }
    return held >= amount.count;
}

bool paddock_next_evolution(const paddock_client *client, const char *species, size_t *cursor,
                            paddock_evolution *evolution)
{
    const Species *from = species_named(client, species);
    if (!from || *cursor >= from->evolutions.count)
        return false;
    const Evolution *row = &from->evolutions.items[(*cursor)++];
    paddock_item_count *cost =
        ARENA_ARRAY(&client->context->scratch, paddock_item_count, row->cost.count);
    paddock_evolution ours = {
        .into = row->into->key,
        .level = row->level,
        .cost = cost,
        .cost_count = row->cost.count,
        .affordable = true,
    };
    for (size_t i = 0; i < row->cost.count; i++) {
        cost[i] = (paddock_item_count){row->cost.items[i].item->key, row->cost.items[i].count};
        ours.affordable &= bag_holds(client, row->cost.items[i]);
    }
    SIZED_WRITE(evolution, &ours);
    return true;
}

const char *paddock_child_species(const paddock_client *client, const char *mother,
                                  const char *father)
{
    if (!client->pack)
        return "";
    const Species *child = breeding_child(client->pack->content, species_named(client, mother),
                                          species_named(client, father));
    return child ? child->key : "";
}

paddock_request paddock_evolve(paddock_client *client, uint64_t pal, const char *into)
{
    return command_send(client, COMMAND_EVOLVE, &(EvolutionOrder){pal, .into = into});
}

paddock_request paddock_breed(paddock_client *client, uint32_t station, uint64_t mother,
                              uint64_t father)
{
    return command_send(client, COMMAND_BREED, &(BreedOrder){station, mother, father});
}
