/* INT-6, inside a dungeon: its levers, and the portals that lead out. The `count` of each is its
 * place in the dungeon's list, and a lever's `player_id` is the only one who may use it. */
#include "sim-node/zone/dungeons/instance.h"
#include "sim-node/zone/dungeons/passage.h"
#include "sim-node/zone/players/player.h"

static bool is_awaited(const Zone *zone, const Entity *lever)
{
    return run_awaits(&instance_of(zone)->run, (StageEvent){ON_USED, lever->state.count});
}

static Refusal may_pull(const Zone *zone, const Use *use)
{
    if (use->player->id != instance_of(zone)->owner)
        return REFUSE_NOT_RUN_OWNER;
    return is_awaited(zone, use->target) ? ACCEPTED : REFUSE_NOT_USABLE;
}

static bool pull(Zone *zone, const Use *use)
{
    run_note_lever(&instance_of(zone)->run, use->target->state.count);
    ticket_settle(zone, use->ticket, ACCEPTED);
    return false;
}

static const Interactable lever = {
    .reach_m = passage_reach_m,
    .interact = {.usable = may_pull, .act = pull},
};

const EntityClass lever_class = {
    .name = "lever",
    .kind = ENTITY_LEVER,
    .size = sizeof(Entity),
    .cap = DUNGEON_PART_LIMIT,
    .interactable = &lever,
};

static bool leave(Zone *zone, const Use *use)
{
    passage_ask(zone, use, &world_leave_run_method, (Passage){0}, NULL);
    return false;
}

static const Interactable way_out = {.reach_m = passage_reach_m, .interact.act = leave};

const EntityClass way_out_class = {
    .name = "way_out",
    .kind = ENTITY_PORTAL,
    .size = sizeof(Entity),
    .cap = DUNGEON_PART_LIMIT,
    .interactable = &way_out,
};

static void set_up(Zone *zone, const EntityClass *class, DungeonPlaces places, uint64_t user)
{
    const Dungeon *dungeon = zone->map->dungeon;
    for (size_t index = 0; index < places.count; index++) {
        EntityOptions options = {&dungeon->row, places.items[index].position,
                                 .body = dungeon->fitting_body};
        Entity *entity = entity_spawn(zone, class, options);
        if (!entity)
            return;
        entity->state.count = (uint32_t)index;
        entity->state.player_id = user;
    }
}

void fittings_set_up(Zone *zone)
{
    set_up(zone, &lever_class, zone->map->dungeon->levers, instance_of(zone)->owner);
    set_up(zone, &way_out_class, zone->map->dungeon->portals, 0);
}

static void show_lever(Zone *zone, Entity *entity)
{
    entity->state.mode = is_awaited(zone, entity) ? LEVER_READY : LEVER_IDLE;
}

void fittings_show(Zone *zone)
{
    entity_each(zone, &lever_class, show_lever);
}
