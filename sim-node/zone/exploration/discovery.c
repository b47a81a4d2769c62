/* MAP-2, MAP-3: regions and travel stones. Finding them is stored, and fast travel leads to a
 * stone. */
#include "content/landmarks.h"
#include "messages/atlas.h"
#include "sim-node/zone/core/placements.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/interaction/hold.h"
#include "sim-node/zone/players/player.h"

#include <stdlib.h>
#include <string.h>

DECLARE_SYSTEM(discovery);

typedef struct {
    bool reported;       /* to the world service (MAP-2) */
    bool reach_reported; /* to quests, since the journal last changed (QST-3) */
    bool is_inside;
} RegionVisit;

typedef struct {
    int64_t journal_version;
    RegionVisit regions[REGION_LIMIT]; /* by the region's index */
} Exploration;

static const float ARRIVED_WITHIN_M = 1;

/* Those of this zone's map. */
typedef ARRAY(const Region *) Regions;

static void take_reply(Zone *zone, const CallReply *reply)
{
    const Novelty *novelty = reply->body;
    if (reply->refusal == ACCEPTED && novelty->is_new)
        player_tell(zone, reply->context.number, EVENT_DISCOVERED, &novelty->discovery);
    ticket_settle_by_reply(zone, reply);
}

/* The call that stores it. Its reply tells the player if it was new, and settles any ticket. */
static ZoneCall discovery_call(Player *player, const Discovery *discovery)
{
    return (ZoneCall){
        .method = &world_discover_method,
        .subject = player->id,
        .body = discovery,
        .payer = &player->actor.entity,
        .on_reply = take_reply,
        .context.number = player->id,
    };
}

/* What a player has come upon since their avatar entered this zone. The world service has the rest,
 * and adds this to it. */
static Exploration *exploration_of(const Player *player)
{
    return COMPONENT(&player->actor.entity, discovery);
}

/* Travel stones: using one activates it (MAP-2), and fast travel leads to it (MAP-3). */

static float reach_m(const Zone *zone, UNUSED const Entity *target)
{
    return zone->rules->interaction.stone_reach_m;
}

static bool activate(Zone *zone, const Use *use)
{
    Discovery discovery = {DISCOVERY_STONE, use->target->type_key};
    ticket_call(zone, use->ticket, discovery_call(use->player, &discovery));
    return false;
}

static const Interactable interactable = {.reach_m = reach_m, .interact.act = activate};

const EntityClass travel_stone_class = {
    .name = "travel_stone",
    .kind = ENTITY_TRAVEL_STONE,
    .size = sizeof(Entity),
    .cap = LANDMARK_LIMIT,
    .interactable = &interactable,
};

/* The stone on this map to which the reply allows a journey, or NULL. The world service has seen to
 * a journey to another map. */
static const TravelStone *permitted_stone(const Zone *zone, const CallReply *reply)
{
    if (reply->refusal != ACCEPTED)
        return NULL;
    const StoneChoice *choice = reply->body;
    const TravelStone *stone = content_stone(zone->content, choice->stone);
    return stone && stone->map == zone->map ? stone : NULL;
}

static Refusal arrive(Zone *zone, Player *player, const TravelStone *stone)
{
    if (!player || !player_is_alive(player))
        return REFUSE_WRONG_STATE;
    actor_place(zone, &player->actor, zone_place_for(zone, &player->actor.entity, stone->arrival),
                stone->yaw);
    return ACCEPTED;
}

/* Only the permission is stored: the move may never have come, or been lost with a sim-node. It is
 * made now if a new command could make it, so that an old op is no way out of a stun or a fight. */
static Refusal arrive_late(Zone *zone, Player *player, const TravelStone *stone)
{
    if (!player)
        return REFUSE_OUTCOME_UNKNOWN;
    Vec3 position = player->actor.entity.state.position;
    if (vec3_horizontal_distance(position, stone->arrival) <= ARRIVED_WITHIN_M)
        return ACCEPTED;
    bool may_travel = player_is_alive(player) && action_permits(&player->actor, MAY_USE) &&
                      !player_is_in_combat(zone, player);
    return may_travel ? arrive(zone, player, stone) : REFUSE_OUTCOME_UNKNOWN;
}

static void take_permission(Zone *zone, const CallReply *reply)
{
    const TravelStone *stone = permitted_stone(zone, reply);
    ticket_settle(zone, reply->context.ticket,
                  stone ? arrive(zone, player_of(reply->payer), stone) : reply->refusal);
}

static void take_recalled_permission(Zone *zone, const CallReply *reply)
{
    const TravelStone *stone = permitted_stone(zone, reply);
    ticket_settle(zone, reply->context.ticket,
                  stone ? arrive_late(zone, player_of(reply->payer), stone) : reply->refusal);
}

Refusal fast_travel_command(Zone *zone, const ZoneCommand *command)
{
    ZoneCall call = {&world_fast_travel_method, command->player->id, .body = command->body};
    call.on_reply = command->recall ? take_recalled_permission : take_permission;
    if (command->recall)
        return command_forward(zone, command, call);
    if (zone->map->is_dungeon)
        return REFUSE_OFF_THE_MAP;
    if (!player_is_alive(command->player))
        return REFUSE_WRONG_STATE;
    if (player_is_in_combat(zone, command->player))
        return REFUSE_IN_COMBAT;
    return command_forward(zone, command, call);
}

/* Sets out those that `previous`, which may be NULL, did not have. */
static void set_out_stones(Zone *zone, const Content *previous)
{
    for (size_t i = 0; i < zone->content->stones.count; i++) {
        const TravelStone *stone = &zone->content->stones.items[i];
        if (stone->map == zone->map && !(previous && content_stone(previous, stone->key)))
            entity_spawn(zone, &travel_stone_class,
                         (EntityOptions){&stone->row, stone->position, stone->yaw, stone->body});
    }
}

/* Tells the services of the regions that players stand in: the world service of each one once
 * (MAP-2), and quests while an open step asks for it (QST-3). A call that finds no room is tried
 * again in the next tick. */

static Regions *regions_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, discovery);
}

static bool awaits_reach(const Content *content, const QuestView *view, const Region *region)
{
    const Quest *quest = view->state == QUEST_ACTIVE ? content_quest(content, view->quest) : NULL;
    if (!quest || (size_t)view->step >= quest->steps.count)
        return false;
    const QuestStep *step = &quest->steps.items[view->step];
    for (size_t i = 0; i < step->objectives.count && i < view->objectives.count; i++) {
        if (step->objectives.items[i].region == region && view->objectives.items[i].progress == 0)
            return true;
    }
    return false;
}

/* False if it must be tried again. */
static bool report_reach(Zone *zone, Player *player, const Region *region)
{
    const JournalView *journal = player->views.journal.view;
    for (size_t i = 0; i < journal->log.quests.count; i++) {
        if (!awaits_reach(zone->content, &journal->log.quests.items[i], region))
            continue;
        ZoneCall call = {&quests_reached_method, player->id, &(RegionEvent){region->key},
                         .payer = &player->actor.entity};
        return call_send(zone, call) == ACCEPTED;
    }
    return true;
}

static void survey(Zone *zone, Player *player)
{
    Exploration *exploration = exploration_of(player);
    bool has_new_journal = exploration->journal_version != player->views.journal.version;
    exploration->journal_version = player->views.journal.version;
    const Regions *regions = regions_of(zone);
    for (size_t i = 0; i < regions->count; i++) {
        const Region *region = regions->items[i];
        RegionVisit *visit = &exploration->regions[region->index];
        visit->reach_reported &= !has_new_journal;
        bool was_inside = visit->is_inside;
        visit->is_inside = region_contains(region, player->actor.entity.state.position);
        if (!visit->is_inside)
            continue;
        if (!was_inside)
            zone_publish(zone,
                         (ZoneEvent){ZONE_REGION_ENTERED, &player->actor.entity, .region = region});
        Discovery discovery = {DISCOVERY_REGION, region->key};
        if (!visit->reported)
            visit->reported = call_send(zone, discovery_call(player, &discovery)) == ACCEPTED;
        if (!visit->reach_reported)
            visit->reach_reported = report_reach(zone, player, region);
    }
}

/* The rows may have moved. Reporting a visit again is harmless. */
static void forget_visits(UNUSED Zone *zone, Entity *player)
{
    Exploration *exploration = exploration_of(player_of(player));
    memset(exploration->regions, 0, sizeof exploration->regions);
}

static void reload(Zone *zone, const Content *previous)
{
    set_out_stones(zone, previous);
    entity_each(zone, &player_class, forget_visits);
    regions_of(zone)->count = 0;
    for (size_t i = 0; i < zone->content->regions.count; i++) {
        const Region *region = &zone->content->regions.items[i];
        if (region->map == zone->map)
            *ARRAY_PUSH(regions_of(zone)) = region;
    }
}

static void tick(Zone *zone)
{
    players_each(zone, survey);
}

static void stop(Zone *zone)
{
    free((void *)regions_of(zone)->items);
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    reload(zone, NULL);
    return true;
}

static bool can_reload(const Zone *zone, const Content *next)
{
    const Content *now = zone->content;
    return landmarks_are_kept(zone, now->stones.items, now->stones.count, next, content_stone);
}

const System discovery_system = {
    .state_size = sizeof(Regions),
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(Exploration)},
    .start = start,
    .tick = {[PHASE_SAVES] = tick},
    .can_reload = can_reload,
    .reload = reload,
    .stop = stop,
};
