#include "cli/bots/world/senses.h"

#include "core/text.h"

/* Each distance is stretched by up to this factor before the least is taken. */
static const double WHIM = 2;

static bool is_fit(const Mind *mind, const Search *search, const paddock_entity *entity)
{
    return text_equal(entity->kind, search->kind) && !entity->dead && !entity->hidden &&
           !entity->owner && !entity->carrier && (!search->suits || search->suits(mind, entity));
}

bool senses_is_someone_else(const Mind *mind, const paddock_entity *player)
{
    return player->id != mind->actor->character.entity;
}

bool senses_choose(Mind *mind, Search search)
{
    const paddock_client *client = mind->actor->client;
    paddock_map map = {.size = sizeof map};
    paddock_get_map(client, &map);
    float reserve_m = search.near_spawn_too ? 0 : SPAWN_RESERVE_RADIUS;
    float range_m = search.range_m > 0 ? search.range_m : INFINITY;
    double least = INFINITY;
    paddock_entity entity = {.size = sizeof entity};
    for (size_t cursor = 0; paddock_next_entity(client, &cursor, &entity);) {
        Vec3 place = vec3_of(entity.latest_position);
        float distance = vec3_distance(actor_position(mind->actor), place);
        if (distance >= fmin(least, range_m) || !is_fit(mind, &search, &entity) ||
            vec3_horizontal_distance(vec3_of(map.spawn), place) < reserve_m)
            continue;
        double felt = distance * rng_between(mind->rng, 1, WHIM);
        if (felt < least) {
            least = felt;
            mind->target = entity.id;
        }
    }
    return least < INFINITY;
}

paddock_entity senses_target(const Mind *mind)
{
    paddock_entity target = {.size = sizeof target};
    paddock_find_entity(mind->actor->client, mind->target, &target);
    return target;
}

paddock_record senses_view(const Mind *mind, const char *name)
{
    return paddock_view(mind->actor->client, name);
}

paddock_record senses_pick(Mind *mind, const char *view, const char *list)
{
    paddock_record record = senses_view(mind, view);
    size_t count = paddock_record_count(record, list);
    return paddock_record_item(record, list, count > 0 ? mind_pick(mind, count) : 0);
}

bool senses_can_afford(const Mind *mind, const json_t *amounts)
{
    for (size_t i = 0; i < json_array_size(amounts); i++) {
        const json_t *amount = json_array_get(amounts, i);
        if (senses_count_in_bag(mind, row_text(amount, "item")) <
            (int64_t)row_number(amount, "count"))
            return false;
    }
    return true;
}

int64_t senses_count_in_bag(const Mind *mind, const char *item)
{
    return actor_count_in_bag(mind->actor, item);
}

bool senses_owns(const Mind *mind, const char *item)
{
    paddock_record inventory = senses_view(mind, "inventory");
    for (size_t i = 0; i < paddock_record_count(inventory, "equipment"); i++) {
        paddock_record worn = paddock_record_item(inventory, "equipment", i);
        if (text_equal(paddock_record_text(worn, "item"), item))
            return true;
    }
    return senses_count_in_bag(mind, item) > 0;
}
