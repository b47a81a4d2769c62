/* DUN-1, outside: an entrance starts a run, and beside it stands a portal into each live one. The
 * world service knows which those are, and is asked again for as long as there are any. */
#include "sim-node/zone/core/placements.h"
#include "sim-node/zone/dungeons/dungeons.h"
#include "sim-node/zone/players/player.h"

DECLARE_SYSTEM(entrances);

enum { ASK_INTERVAL_TICKS = TICKS_PER_SECOND };

/* Sets portals well apart round their entrance, however many there are. */
static const float GOLDEN_ANGLE = 2.39996F;

typedef struct {
    bool is_unsure; /* a run may have begun that has no portal */
    bool is_asking;
    Tick ask_at;
} Entrances;

static Entrances *entrances_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, entrances);
}

static Refusal may_enter(const Zone *zone, const Use *use)
{
    return player_is_in_combat(zone, use->player) ? REFUSE_IN_COMBAT : ACCEPTED;
}

static Refusal may_start(const Zone *zone, const Use *use)
{
    const Dungeon *dungeon = content_dungeon_by_id(zone->content, use->target->state.type);
    return (int)use->player->actor.shown.level < dungeon->required_level ? REFUSE_LEVEL_TOO_LOW
                                                                         : may_enter(zone, use);
}

static void take_start_reply(Zone *zone, const CallReply *reply)
{
    entrances_of(zone)->is_unsure |= reply->refusal == ACCEPTED;
    ticket_settle_by_reply(zone, reply);
}

static bool start_run(Zone *zone, const Use *use)
{
    Passage passage = {.dungeon = use->target->type_key};
    passage_ask(zone, use, &world_start_run_method, passage, take_start_reply);
    return false;
}

static const Interactable entrance = {
    .reach_m = passage_reach_m,
    .interact = {.usable = may_start, .act = start_run},
};

const EntityClass entrance_class = {
    .name = "entrance",
    .kind = ENTITY_ENTRANCE,
    .size = sizeof(Entity),
    .cap = DUNGEON_LIMIT,
    .interactable = &entrance,
};

static bool join_run(Zone *zone, const Use *use)
{
    passage_ask(zone, use, &world_join_run_method, (Passage){.run = use->target->durable_id}, NULL);
    return false;
}

static const Interactable way_in = {.reach_m = passage_reach_m,
                                    .interact = {.usable = may_enter, .act = join_run}};

typedef struct {
    Entity entity; /* its durable id is the run's */
    uint32_t mode; /* PORTAL_IN */
    char owner_name[ENTITY_NAME_SIZE];
} WayIn;

const EntityClass way_in_class = {
    .name = "way_in",
    .kind = ENTITY_PORTAL,
    .size = sizeof(WayIn),
    .cap = ZONE_RUN_LIMIT,
    .shown = SHOWN_FIELDS(SHOWN(MODE, WayIn, mode), SHOWN(NAME, WayIn, owner_name)),
    .interactable = &way_in,
};

static void open_portal(Zone *zone, const LiveRun *run)
{
    const Dungeon *dungeon = content_dungeon(zone->content, run->dungeon);
    if (!dungeon || dungeon->entrance.map != zone->map)
        return;
    EntityOptions options = {&dungeon->row, dungeon->entrance.position,
                             .body = dungeon->fitting_body};
    WayIn *way = entity_spawn(zone, &way_in_class, options);
    if (!way)
        return;
    Entity *portal = &way->entity;
    float turn = GOLDEN_ANGLE * (float)(portal->storage.index + 1);
    Vec3 place = entrance_surroundings(&dungeon->entrance, turn);
    entity_move(zone, portal, zone_ground_at(zone, collision_clamp(zone->collision, place, 0)));
    portal->durable_id = run->id;
    way->mode = PORTAL_IN;
    text_copy(way->owner_name, ENTITY_NAME_SIZE, run->owner_name);
}

static void take_runs(Zone *zone, const CallReply *reply)
{
    Entrances *state = entrances_of(zone);
    state->is_asking = false;
    if (reply->refusal != ACCEPTED) {
        state->is_unsure = true;
        return;
    }
    LiveRunList runs = ((const LiveRuns *)reply->body)->runs;
    bool has_portal[ZONE_RUN_LIMIT] = {0};
    uint32_t cursor = 0;
    for (Entity *portal; (portal = entity_next(zone, &way_in_class, &cursor));) {
        size_t index = 0;
        while (index < runs.count && runs.items[index].id != portal->durable_id)
            index++;
        if (index < runs.count)
            has_portal[index] = true;
        else
            entity_remove(zone, portal);
    }
    for (size_t index = 0; index < runs.count; index++) {
        if (!has_portal[index])
            open_portal(zone, &runs.items[index]);
    }
}

static void tick(Zone *zone)
{
    Entrances *state = entrances_of(zone);
    if (state->is_asking || zone->closing || zone->tick < state->ask_at ||
        (!state->is_unsure && entity_count(zone, &way_in_class) == 0))
        return;
    *state = (Entrances){.is_asking = true, .ask_at = zone->tick + ASK_INTERVAL_TICKS};
    call_send(zone,
              (ZoneCall){&world_list_runs_method, .priority = CALL_UPKEEP, .on_reply = take_runs});
}

/* Sets out those that `previous`, which may be NULL, did not have. */
static void reload(Zone *zone, const Content *previous)
{
    for (size_t index = 0; index < zone->content->dungeons.count; index++) {
        const Dungeon *dungeon = &zone->content->dungeons.items[index];
        const DungeonEntrance *place = &dungeon->entrance;
        if (place->map != zone->map || (previous && content_dungeon(previous, dungeon->key)))
            continue;
        entity_spawn(
            zone, &entrance_class,
            (EntityOptions){&dungeon->row, place->position, place->yaw, dungeon->fitting_body});
        entrances_of(zone)->is_unsure = true;
    }
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    reload(zone, NULL);
    return true;
}

float passage_reach_m(const Zone *zone, UNUSED const Entity *target)
{
    return zone->rules->interaction.dungeon_reach_m;
}

void passage_ask(Zone *zone, const Use *use, const Method *method, Passage passage,
                 CallReplyHandler *on_reply)
{
    Entity *entity = &use->player->actor.entity;
    passage.presence = use->player->presence;
    passage.hp = entity->health.hp;
    passage.name = use->player->shown.name;
    ZoneCall call = {
        .method = method,
        .subject = use->player->id,
        .body = &passage,
        .payer = entity,
        .on_reply = on_reply ? on_reply : ticket_settle_by_reply,
    };
    ticket_call(zone, use->ticket, call);
}

static Landmark entrance_of(const Dungeon *dungeon)
{
    const DungeonEntrance *place = &dungeon->entrance;
    return (Landmark){.map = place->map, place->position, place->yaw, dungeon->fitting_body};
}

static bool can_reload(const Zone *zone, const Content *next)
{
    for (size_t index = 0; index < zone->content->dungeons.count; index++) {
        const Dungeon *dungeon = &zone->content->dungeons.items[index];
        Landmark was = entrance_of(dungeon);
        Landmark is = entrance_of(content_dungeon(next, dungeon->key));
        if (!landmark_is_kept(zone, &was, &is))
            return false;
    }
    return true;
}

const System entrances_system = {
    .state_size = sizeof(Entrances),
    .start = start,
    .tick = {[PHASE_UPKEEP] = tick},
    .can_reload = can_reload,
    .reload = reload,
};
