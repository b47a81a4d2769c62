/* Runs a dungeon in its zone: tells the run what happens, and gives the zone up afterwards. */
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/dungeons/dungeons.h"
#include "sim-node/zone/players/player.h"
#include "sim-node/zone/solids/solids.h"

static const double OWNER_PATIENCE_S = 30; /* for the owner to arrive */
static const double EMPTY_S = 2;           /* for the last save of those who have left */

/* INT-6, inside a dungeon: its levers, and the portals that lead out. A lever's `player_id` is the
 * only one who may use it. */

typedef struct {
    Entity entity;
    uint32_t index; /* in the dungeon's list */
    uint32_t mode;  /* of a lever */
} DungeonPart;

static bool is_awaited(const Zone *zone, const Entity *lever)
{
    return run_awaits(&instance_of(zone)->run,
                      (StageEvent){ON_USED, ((const DungeonPart *)lever)->index});
}

static Refusal may_pull(const Zone *zone, const Use *use)
{
    if (use->player->id != instance_of(zone)->owner)
        return REFUSE_NOT_RUN_OWNER;
    return is_awaited(zone, use->target) ? ACCEPTED : REFUSE_NOT_USABLE;
}

static bool pull(Zone *zone, const Use *use)
{
    run_note_lever(&instance_of(zone)->run, ((const DungeonPart *)use->target)->index);
    ticket_settle(zone, use->ticket, ACCEPTED);
    return false;
}

static const Interactable as_lever = {
    .reach_m = passage_reach_m,
    .interact = {.usable = may_pull, .act = pull},
};

const EntityClass lever_class = {
    .name = "lever",
    .kind = ENTITY_LEVER,
    .size = sizeof(DungeonPart),
    .cap = DUNGEON_PART_LIMIT,
    .shown = SHOWN_FIELDS(SHOWN(COUNT, DungeonPart, index), SHOWN(MODE, DungeonPart, mode)),
    .interactable = &as_lever,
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
    .size = sizeof(DungeonPart),
    .cap = DUNGEON_PART_LIMIT,
    .shown = SHOWN_FIELDS(SHOWN(COUNT, DungeonPart, index)),
    .interactable = &way_out,
};

static void set_up(Zone *zone, const EntityClass *class, DungeonPlaces places, uint64_t user)
{
    const Dungeon *dungeon = zone->map->dungeon;
    for (size_t index = 0; index < places.count; index++) {
        EntityOptions options = {&dungeon->row, places.items[index].position,
                                 .body = dungeon->fitting_body};
        DungeonPart *part = entity_spawn(zone, class, options);
        if (!part)
            return;
        part->index = (uint32_t)index;
        part->entity.state.player_id = user;
    }
}

static void set_up_levers_and_portals(Zone *zone)
{
    set_up(zone, &lever_class, zone->map->dungeon->levers, instance_of(zone)->owner);
    set_up(zone, &way_out_class, zone->map->dungeon->portals, 0);
}

static void show_lever(Zone *zone, Entity *entity)
{
    ((DungeonPart *)entity)->mode = is_awaited(zone, entity) ? LEVER_READY : LEVER_IDLE;
}

static void show_levers(Zone *zone)
{
    entity_each(zone, &lever_class, show_lever);
}

/* DUN-6: the monsters of a run's groups. */

bool monsters_spawn(void *context, size_t group)
{
    Zone *zone = context;
    const MonsterGroup *plan = &zone->map->dungeon->groups.items[group];
    for (int index = 0; index < plan->count; index++) {
        Vec3 way = vec3_from_angles(FULL_TURN * (float)index / (float)plan->count, 0);
        Vec3 place = vec3_advance(plan->position, way, plan->radius_m);
        if (zone_is_screened(zone, plan->position, place))
            place = plan->position;
        float yaw = vec3_yaw(vec3_subtract(zone->map->spawn, place));
        Creature *creature = creature_spawn_wild(zone, plan->species, plan->level, place, yaw);
        if (!creature)
            return false;
        instance_of(zone)->groups[group].monsters[index] =
            (Monster){creature->actor.entity.handle, true};
    }
    return true;
}

static void monsters_on_gone(Zone *zone, const ZoneEvent *event)
{
    Instance *instance = instance_of(zone);
    for (size_t group = 0; instance->id != 0 && group < DUNGEON_PART_LIMIT; group++) {
        for (size_t index = 0; index < GROUP_SIZE_LIMIT; index++) {
            Monster *monster = &instance->groups[group].monsters[index];
            if (!monster->is_at_large || entity_get(zone, monster->handle) != event->entity)
                continue;
            monster->is_at_large = false;
            run_note_monster_gone(&instance->run, group, event->kind == ZONE_CAPTURE);
        }
    }
}

/* One that is in a sphere is the sphere's until it is let go. */
static void review(Zone *zone, Run *run, Monster *monster)
{
    Entity *entity = entity_get(zone, monster->handle);
    if (!entity) {
        monster->is_at_large = false;
        run_fail(run, RUN_TARGET_LOST);
    } else if (run->status != RUN_RUNNING && !(entity->state.conditions & CONDITION_HIDDEN)) {
        monster->is_at_large = false;
        entity_remove(zone, entity);
    }
}

/* DUN-7: fails the run if one has vanished, and once the run has ended, takes the rest away. */
static void monsters_review(Zone *zone)
{
    Instance *instance = instance_of(zone);
    for (size_t group = 0; group < zone->map->dungeon->groups.count; group++) {
        for (size_t index = 0; index < GROUP_SIZE_LIMIT; index++) {
            Monster *monster = &instance->groups[group].monsters[index];
            if (monster->is_at_large)
                review(zone, &instance->run, monster);
        }
    }
}

static void note_areas(Zone *zone, Run *run)
{
    EntityList players = players_in_turn(zone);
    for (size_t area = 0; area < run->dungeon->areas.count; area++) {
        const DungeonPlace *place = &run->dungeon->areas.items[area];
        bool is_occupied = false;
        for (size_t index = 0; index < players.count; index++) {
            const Entity *player = players.items[index];
            is_occupied |= player->present && health_is_alive(player) &&
                           vec3_horizontal_distance(player->state.position, place->position) <=
                               place->radius_m;
        }
        if (is_occupied)
            run_note_area(run, area);
    }
}

/* DUN-7: the run fails if its owner dies or leaves. */
static void watch_owner(Zone *zone, Instance *instance)
{
    const Player *owner = player_find(zone, instance->owner);
    if (owner && player_has_arrived(owner)) {
        instance->owner_has_arrived = true;
        if (!player_is_alive(owner))
            run_fail(&instance->run, RUN_OWNER_DOWN);
    } else if (instance->owner_has_arrived || zone_has_waited(zone, 0, OWNER_PATIENCE_S)) {
        run_fail(&instance->run, RUN_OWNER_LEFT);
    }
}

/* DUN-2: a barrier is a solid while its stage seals it. */
static void set_barriers(Zone *zone, PartSet sealed)
{
    Instance *instance = instance_of(zone);
    const Dungeon *dungeon = instance->run.dungeon;
    for (size_t index = 0; index < dungeon->barriers.count; index++) {
        const Obstacle *box = &dungeon->barriers.items[index].obstacle;
        if (sealed & ~instance->sealed & PART_BIT(index))
            instance->barrier_solids[index] = solid_add(zone, box->position, box->size, box->yaw);
        if (~sealed & instance->sealed & PART_BIT(index))
            solid_remove(zone, instance->barrier_solids[index]);
    }
    instance->sealed = sealed;
}

static void take_close_reply(Zone *zone, const CallReply *reply)
{
    instance_of(zone)->is_closing = reply->refusal == ACCEPTED;
    instance_of(zone)->occupied_at = zone->tick;
}

/* Not before everything that was earned here has been answered. */
static void close_when_done(Zone *zone, Instance *instance)
{
    if (entity_count(zone, &player_class) > 0)
        instance->occupied_at = zone->tick;
    bool is_done = zone_has_waited(zone, instance->occupied_at, EMPTY_S) ||
                   zone_has_waited(zone, instance->ended_at, instance->run.dungeon->linger_s);
    if (!is_done || instance->is_closing || zone->calls.changes_under_way > 0)
        return;
    instance->is_closing = true;
    call_send(zone, (ZoneCall){&world_close_run_method, .body = &(RunChoice){instance->id},
                               .priority = CALL_UPKEEP, .on_reply = take_close_reply});
}

static void wind_up(Zone *zone, Instance *instance)
{
    if (instance->ended_at == 0) {
        instance->ended_at = zone->tick;
        instance->occupied_at = zone->tick;
        members_note_end(zone);
    }
    if (!instance->is_result_sent)
        instance->is_result_sent = members_send_result(zone);
    if (instance->is_result_sent && !zone->closing)
        close_when_done(zone, instance);
}

/* GEN-2: a zone that closes with its sim-node takes the run with it, unrecorded, unless the run
 * had ended by then. */
static void tick(Zone *zone)
{
    Instance *instance = instance_of(zone);
    Run *run = &instance->run;
    if (zone->closing && instance->ended_at != 0)
        wind_up(zone, instance);
    if (instance->id == 0 || zone->closing)
        return;
    members_enrol(zone);
    note_areas(zone, run);
    run_advance(run, zone->tick);
    watch_owner(zone, instance);
    monsters_review(zone);
    set_barriers(zone, run->sealed);
    show_levers(zone);
    if (run->status != RUN_RUNNING)
        wind_up(zone, instance);
    members_tell(zone);
}

/* Even if they are back within the tick. */
static void on_player_left(Zone *zone, const ZoneEvent *event)
{
    Instance *instance = instance_of(zone);
    if (instance->id != 0 && event->entity->durable_id == instance->owner)
        run_fail(&instance->run, RUN_OWNER_LEFT);
}

static bool start(Zone *zone, const ZoneOrigin *origin, UNUSED Failure *failure)
{
    Instance *instance = instance_of(zone);
    if (!zone->map->dungeon || origin->run.id == 0)
        return true;
    instance->id = origin->run.id;
    instance->owner = origin->run.owner;
    instance->age_at_start_s = (double)origin->run.age_ms / (double)MS_PER_SECOND;
    run_start(&instance->run, zone->map->dungeon, (RunHost){monsters_spawn, members_reward, zone},
              zone->tick, instance->age_at_start_s);
    set_up_levers_and_portals(zone);
    return true;
}

/* A run is played out under the pack that it began with. */
static bool can_reload(const Zone *zone, UNUSED const Content *next)
{
    return !zone->map->dungeon;
}

const System instance_system = {
    .state_size = sizeof(Instance),
    .start = start,
    .tick = {[PHASE_SAVES] = tick},
    .can_reload = can_reload,
    .on = {[ZONE_KILL] = monsters_on_gone,
           [ZONE_CAPTURE] = monsters_on_gone,
           [ZONE_PLAYER_LEFT] = on_player_left},
};
