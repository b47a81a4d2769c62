#include "sim-node/zone/players/player.h"

#include "sim-node/zone/actors/status.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/carryover.h"

#include <stdlib.h>

DECLARE_SYSTEM(players);

typedef struct {
    PlayerSave save;
    Tick left_at;
} RecentLeave;

typedef ARRAY(RecentLeave) RecentLeaves;

typedef struct {
    Map by_id;
    RecentLeaves recent_leaves;
} Players;

/* Far longer than a join takes to get here from the world service. */
enum { MEMORY_TICKS = 60 * TICKS_PER_SECOND };

static void release(Entity *entity)
{
    views_free(&player_of(entity)->views);
    whereabouts_free(&player_of(entity)->arrival);
}

static bool rebind(Zone *zone, Entity *entity)
{
    Player *player = player_of(entity);
    spending_rebind(zone, &player->spending);
    player->actor.chest_height_m = zone->rules->player.chest_height_m;
    if (views_character(player))
        character_apply(zone, player);
    return actor_rebind(zone, &player->actor);
}

static bool can_reload(UNUSED const Zone *zone, const Entity *entity, const Content *next)
{
    return body_size_equal(entity->body, next->rules.player.body);
}

const EntityClass player_class = {
    .name = "player",
    .kind = ENTITY_PLAYER,
    .size = sizeof(Player),
    .cap = ZONE_PLAYER_LIMIT,
    .shown = SHOWN_FIELDS(
        ACTOR_SHOWN, SHOWN(WEAPON, Player, shown.weapon), SHOWN(STANCE, Player, shown.stance),
        SHOWN(AIM_PITCH, Player, shown.aim_pitch), SHOWN(XP, Player, shown.xp),
        SHOWN(GEAR, Player, shown.gear), SHOWN(STATS, Player, shown.stats),
        SHOWN(PARTNER, Player, shown.partner), SHOWN(SUMMONING, Player, shown.summoning),
        SHOWN(PARTNER_SKILL, Player, shown.partner_skill), SHOWN(CARRIED, Player, shown.carried),
        SHOWN(NAME, Player, shown.name), SHOWN(GROUP, Player, shown.group)),
    .on_remove = views_unsubscribe,
    .release = release,
    .rebind = rebind,
    .traits = TRAIT_HITTABLE | TRAIT_RESERVED_SLOTS,
    .can_reload = can_reload,
    .hash = actor_hash,
};

void player_tell(Zone *zone, uint64_t player_id, EventKind event, const void *body)
{
    const Player *player = player_find(zone, player_id);
    if (player && player_has_arrived(player))
        output_event(zone, player_id, event, body);
}

void players_tell(Zone *zone, EventKind event, const void *body)
{
    ZoneOutput output = {ZONE_OUTPUT_EVENT, .event = event,
                         .body = record_clone(event_type(event)->record, body, &zone->scratch)};
    uint32_t cursor = 0;
    for (const Player *player; (player = entity_next(zone, &player_class, &cursor));) {
        output.player_id = player->id;
        if (player_has_arrived(player))
            output_add(zone, output, NULL);
    }
}

void player_notify(Zone *zone, uint64_t player_id, Refusal reason)
{
    player_tell(zone, player_id, EVENT_NOTICE, &(Notice){refusal_code(reason)});
}

Refusal player_find_target(Zone *zone, Player *player, uint32_t id, Entity **target)
{
    Refusal refusal = ACCEPTED;
    if (id & PIECE_ID_BIT)
        zone_publish(zone, (ZoneEvent){ZONE_TARGET_WANTED, &player->actor.entity,
                                       .wanted = {&id, &refusal}});
    *target = entity_find(zone, id);
    return refusal == ACCEPTED && !*target ? REFUSE_NO_SUCH_TARGET : refusal;
}

/* A saved place may lie outside a map that has since shrunk. */
static void take_place(Zone *zone, Player *player)
{
    const Whereabouts *arrival = &player->arrival;
    if (arrival->has_position && game_map_contains(zone->map, arrival->position))
        actor_place(zone, &player->actor, arrival->position, arrival->yaw);
    else
        actor_place(zone, &player->actor, zone->map->spawn, zone->map->spawn_yaw);
}

/* Effects come first, as they may raise the maximum of HP or stamina. */
static void come_to_life(Zone *zone, Player *player)
{
    Entity *entity = &player->actor.entity;
    Carryover carryover = carryover_read(zone, player, player->arrival.carryover);
    status_restore(zone, &player->actor, carryover.status);
    double max_hp = entity->health.max_hp;
    health_init(entity, player->arrival.has_hp ? player->arrival.hp : max_hp, max_hp);
    stamina_fill(&player->actor);
    stamina_spend(zone, &player->actor, player->arrival.stamina_missing);
    player->last_checkpoint =
        (LastCheckpoint){player->arrival.checkpoint_map, player->arrival.checkpoint};
    if (!health_is_alive(entity))
        action_enter(zone, &player->actor, ACTION_DEAD);
    entity_set_present(zone, entity, true);
    carryover_restore(zone, player, carryover);
    status_review(zone, &player->actor);
}

void player_arrive(Zone *zone, Player *player)
{
    const Entity *entity = &player->actor.entity;
    if (!player_has_arrived(player) || player->arrival.placed)
        take_place(zone, player);
    if (!player_has_arrived(player))
        come_to_life(zone, player);
    Joined joined = {
        .player_id = player->id,
        .entity = entity->state.id,
        .zone = zone->name,
        .map = zone->map->key,
        .position = entity->state.position,
        .tick = zone->tick,
        .content = zone->content->hash,
    };
    player_tell(zone, player->id, EVENT_JOINED, &joined);
    views_tell_all(zone, player);
    zone_publish(zone, (ZoneEvent){ZONE_PLAYER_ARRIVED, .entity = &player->actor.entity});
}

static Whereabouts whereabouts_of(Zone *zone, const Player *player, bool has_left)
{
    if (!player_has_arrived(player))
        return player->arrival;
    const Entity *entity = &player->actor.entity;
    return (Whereabouts){
        .has_position = true,
        .position = entity->state.position,
        .yaw = entity->state.yaw,
        .has_hp = true,
        .hp = entity->health.hp,
        .stamina_missing = player->actor.stamina.max - player->actor.stamina.value,
        .checkpoint_map = player->last_checkpoint.map,
        .checkpoint = player->last_checkpoint.point,
        .carryover = carryover_write(zone, player, has_left),
    };
}

PlayerSave player_save(Zone *zone, const Player *player, bool has_left)
{
    return (PlayerSave){player->id, player->presence, whereabouts_of(zone, player, has_left),
                        has_left};
}

static Players *state_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, players);
}

/* A player can leave and enter again before their departure is stored, and is then handed an older
 * save. The zone remembers how they left, so that coming straight back undoes no wound or death. */

/* The join's own, unless its player's previous presence has just ended here. It borrows its
 * carryover. */
static Whereabouts rejoin_whereabouts(const Zone *zone, const JoinZone *join)
{
    const RecentLeaves *leaves = &state_of(zone)->recent_leaves;
    const Whereabouts *stored = &join->whereabouts;
    for (size_t index = 0; index < leaves->count; index++) {
        const PlayerSave *save = &leaves->items[index].save;
        if (save->player_id != join->player_id || save->presence != join->presence - 1)
            continue;
        Whereabouts latest = save->whereabouts;
        if (stored->placed) {
            latest.placed = true;
            latest.has_position = stored->has_position;
            latest.position = stored->position;
            latest.yaw = stored->yaw;
        }
        return latest;
    }
    return *stored;
}

/* Each player has one entry at most. */
static void on_player_left(Zone *zone, const ZoneEvent *event)
{
    RecentLeaves *leaves = &state_of(zone)->recent_leaves;
    PlayerSave save = *event->last_save;
    size_t kept = 0;
    for (size_t index = 0; index < leaves->count; index++) {
        RecentLeave *leave = &leaves->items[index];
        if (leave->save.player_id != save.player_id && zone->tick - leave->left_at < MEMORY_TICKS)
            leaves->items[kept++] = *leave;
        else
            whereabouts_free(&leave->save.whereabouts);
    }
    leaves->count = kept;
    save.whereabouts = whereabouts_copy(&save.whereabouts);
    *ARRAY_PUSH(leaves) = (RecentLeave){save, zone->tick};
}

static void forget_leaves(Zone *zone)
{
    RecentLeaves *leaves = &state_of(zone)->recent_leaves;
    for (size_t index = 0; index < leaves->count; index++)
        whereabouts_free(&leaves->items[index].save.whereabouts);
    free(leaves->items);
}

Player *player_find(const Zone *zone, uint64_t player_id)
{
    return map_get_id(&state_of(zone)->by_id, player_id);
}

EntityList players_in_turn(const Zone *zone)
{
    return actors_active(zone, ACTIVE_PLAYERS);
}

void players_each(Zone *zone, PlayerVisitor *visit)
{
    EntityList players = players_in_turn(zone);
    size_t cursor = 0;
    for (Entity *player; (player = actors_next_present(players, &cursor));)
        visit(zone, player_of(player));
}

static Player *add_player(Zone *zone, uint64_t player_id)
{
    const PlayerRules *rules = &zone->rules->player;
    EntityOptions options = {.position = zone->map->spawn, .body = rules->body};
    Player *player = entity_spawn(zone, &player_class, options);
    if (!player)
        return NULL;
    Entity *entity = &player->actor.entity;
    entity_set_present(zone, entity, false);
    player->id = player_id;
    entity->durable_id = player_id;
    entity->state.player_id = player_id;
    actor_init(zone, &player->actor, FACTION_PLAYER);
    player->actor.chest_height_m = rules->chest_height_m;
    map_put_id(&state_of(zone)->by_id, player_id, player);
    views_subscribe(zone, player);
    return player;
}

static void end_presence(Zone *zone, Player *player)
{
    zone_publish(zone, (ZoneEvent){ZONE_PRESENCE_ENDED, .entity = &player->actor.entity});
}

/* Casts are cancelled first, so that their cooldowns are in the save. */
static void remove_player(Zone *zone, Player *player)
{
    end_presence(zone, player);
    if (player->actor.cast.skill)
        action_enter(zone, &player->actor, ACTION_NORMAL);
    zone_publish(zone, (ZoneEvent){ZONE_PLAYER_LEAVING, .entity = &player->actor.entity});
    PlayerSave save = player_save(zone, player, true);
    zone_publish(zone, (ZoneEvent){ZONE_PLAYER_LEFT, &player->actor.entity, .last_save = &save});
    map_remove_id(&state_of(zone)->by_id, player->id);
    entity_remove(zone, &player->actor.entity);
}

/* LEAVE-2: quitting is no way out of a fight. The stay is not prolonged, by hits or by repeats. */
static void let_leave(Zone *zone, Player *player, bool at_once)
{
    if (at_once || (player->leaves_at == 0 && !player_is_in_combat(zone, player))) {
        remove_player(zone, player);
    } else if (player->leaves_at == 0) {
        end_presence(zone, player);
        player->leaves_at = zone_tick_after(zone, zone->rules->player.combat_s);
    }
}

void player_evict(Zone *zone, Player *player)
{
    let_leave(zone, player, zone->closing);
    output_eviction(zone, player->id, player->presence);
}

static Refusal admit(Zone *zone, const JoinZone *join)
{
    if (zone->closing)
        return REFUSE_ZONE_UNAVAILABLE;
    Player *player = player_find(zone, join->player_id);
    if (player && join->presence <= player->presence)
        return join->presence == player->presence ? ACCEPTED : REFUSE_STALE_PRESENCE;
    if (player)
        end_presence(zone, player);
    else if (join->has_played || entity_count(zone, &player_class) < zone->capacity)
        player = add_player(zone, join->player_id);
    if (!player)
        return REFUSE_ZONE_FULL;

    output_forget_events(zone, player->id);
    player->account_id = join->account_id;
    player->presence = join->presence;
    player->has_played = join->has_played;
    player->leaves_at = 0;
    whereabouts_free(&player->arrival);
    Whereabouts latest = rejoin_whereabouts(zone, join);
    player->arrival = whereabouts_copy(&latest);
    text_copy(player->shown.name, ENTITY_NAME_SIZE, text_or_empty(join->name));
    if (player_has_arrived(player))
        player_arrive(zone, player);
    return ACCEPTED;
}

void join_request(Zone *zone, const ZoneInput *request)
{
    Refusal refusal = admit(zone, request->body);
    if (refusal == ACCEPTED)
        output_answer(zone, request->request_id, request->method, NULL);
    else
        output_refusal(zone, request->request_id, refusal);
}

void leave_request(Zone *zone, const ZoneInput *request)
{
    const LeaveZone *leave = request->body;
    Player *player = player_find(zone, leave->player_id);
    if (player && player->presence <= leave->presence)
        let_leave(zone, player, leave->at_once);
}

static void remove_if_due(Zone *zone, Entity *entity)
{
    Player *player = player_of(entity);
    if (player->leaves_at != 0 && zone->tick >= player->leaves_at)
        remove_player(zone, player);
}

/* The order rotates, and every other tick runs backward: rotation alone would let a player beat the
 * next one in line on all ticks but one. */
static void draw_turn_order(Zone *zone)
{
    size_t capacity = entity_count(zone, &player_class);
    Entity **arrived = ARENA_ARRAY(&zone->scratch, Entity *, capacity);
    size_t count = 0;
    uint32_t cursor = 0;
    for (Entity *entity; (entity = entity_next(zone, &player_class, &cursor));) {
        if (entity->present)
            arrived[count++] = entity;
    }
    Entity **order = ARENA_ARRAY(&zone->scratch, Entity *, count);
    for (size_t turn = 0; turn < count; turn++) {
        size_t place = zone->tick % 2 ? count - 1 - turn : turn;
        order[turn] = arrived[(place + zone->tick / 2) % count];
    }
    actors_set_active(zone, ACTIVE_PLAYERS, (EntityList){order, count});
}

static void tick(Zone *zone)
{
    entity_each(zone, &player_class, remove_if_due);
    draw_turn_order(zone);
}

static void evict_entity(Zone *zone, Entity *entity)
{
    player_evict(zone, player_of(entity));
}

static void on_closing(Zone *zone, UNUSED const ZoneEvent *event)
{
    entity_each(zone, &player_class, evict_entity);
}

static void stop(Zone *zone)
{
    map_free(&state_of(zone)->by_id);
    forget_leaves(zone);
}

void announce_notice(Zone *zone, const ZoneInput *request)
{
    const Announcement *announcement = request->body;
    if (text_is_empty(announcement->zone) || text_equal(announcement->zone, zone->name))
        players_tell(zone, EVENT_ANNOUNCEMENT, announcement);
}

const System players_system = {
    .state_size = sizeof(Players),
    .tick = {[PHASE_PRESENCE] = tick},
    .stop = stop,
    .on = {[ZONE_PLAYER_LEFT] = on_player_left, [ZONE_CLOSING] = on_closing},
};
