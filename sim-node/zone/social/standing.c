/* Which topics a player follows, from where, and what their client is told of them. */
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/carryover.h"
#include "sim-node/zone/social/social.h"

DECLARE_SYSTEM(standings);

/* How far back the world's and the group's messages follow a player to their next zone. */
enum { CATCH_UP_LIMIT_MS = 2 * 60 * MS_PER_SECOND };

typedef struct {
    Listener listeners[TOPIC_KIND_COUNT];
    ChatPlaces carried; /* until they arrive */
    uint64_t group_id;  /* as last known, perhaps by the zone before */
    uint64_t followed_group;
    bool has_own_view;
    uint64_t told_group; /* hashes of what the client has, which are 0 for nothing */
    uint64_t told_mates;
    uint64_t told_mute;
} Standing;

static Standing *standing_of(const Player *player)
{
    return COMPONENT(&player->actor.entity, standings);
}

static const TopicView *account_view(const Player *player)
{
    return topic_view(&standing_of(player)->listeners[TOPIC_ACCOUNT]);
}

bool standing_is_known(const Player *player)
{
    return account_view(player) != NULL;
}

bool standing_is_muted(const Zone *zone, const Player *player)
{
    return mute_is_in_force(account_view(player)->mute, zone->unix_ms);
}

bool standing_has_blocked(const Player *player, uint64_t account_id)
{
    BlockedAccountList blocks = account_view(player)->blocks;
    for (size_t index = 0; index < blocks.count; index++) {
        if (blocks.items[index].account_id == account_id)
            return true;
    }
    return false;
}

static void set_group_id(Zone *zone, const Player *player, uint64_t group_id)
{
    Standing *standing = standing_of(player);
    standing->group_id = group_id;
    if (group_id)
        map_put_id(&zone->groups, player->id, &standing->group_id);
    else
        map_remove_id(&zone->groups, player->id);
}

/* The group that they had on arriving is heard from where they arrived, and any later one from
 * where they joined it. */
static void follow_group(Zone *zone, Player *player, const Membership *membership)
{
    Standing *standing = standing_of(player);
    Listener *listener = &standing->listeners[TOPIC_GROUP];
    uint64_t from = standing->has_own_view ? 0 : listener->heard;
    standing->has_own_view = true;
    set_group_id(zone, player, membership->group);
    player->mates = membership->mates;
    text_copy(player->shown.group, sizeof player->shown.group, text_or_empty(membership->name));
    if (membership->group == standing->followed_group &&
        membership->joined_after == listener->floor)
        return;
    topic_unfollow(zone, listener);
    standing->followed_group = membership->group;
    listener->floor = membership->joined_after;
    if (membership->group) {
        topic_follow(zone, listener, topic_subject(TOPIC_GROUP, membership->group));
        listener_seek(zone, listener, from);
    }
}

static void tell_if_changed(Zone *zone, const Player *player, EventKind event, const void *body,
                            uint64_t *told, uint64_t hash)
{
    if (*told != hash)
        player_tell(zone, player->id, event, body);
    *told = hash;
}

static void tell_group(Zone *zone, const Player *player, const TopicView *view)
{
    const Membership *own = &view->membership;
    Invitation shown[INVITATION_LIMIT];
    GroupStanding group = {own->group, own->name, own->rank, {shown, 0}};
    uint64_t hash = own->group ? rng_mix(own->group) + own->rank : 0;
    for (size_t index = 0; index < view->invitations.count; index++) {
        const AccountInvitation *next = &view->invitations.items[index];
        if (standing_has_blocked(player, next->account_id))
            continue;
        shown[group.invitations.count++] = next->invitation;
        hash = rng_mix(rng_mix(hash + next->invitation.group) + next->invitation.from);
    }
    tell_if_changed(zone, player, EVENT_GROUP, &group, &standing_of(player)->told_group, hash);
}

/* BUILD-8: the client judges access to structures by them. */
static void tell_mates(Zone *zone, const Player *player)
{
    uint64_t hash = 0;
    for (size_t index = 0; index < player->mates.count; index++)
        hash += rng_mix(player->mates.items[index].player_id);
    tell_if_changed(zone, player, EVENT_MATES, &(GroupMates){player->mates},
                    &standing_of(player)->told_mates, hash);
}

/* Brings all into line with the player's and the account's views, as far as they have come. */
static void review(Zone *zone, Player *player)
{
    Standing *standing = standing_of(player);
    const TopicView *own = topic_view(&standing->listeners[TOPIC_PLAYER]);
    if (own) {
        follow_group(zone, player, &own->membership);
        tell_mates(zone, player);
    }
    if (!standing_is_known(player))
        return;
    if (own)
        tell_group(zone, player, own);
    Mute mute = standing_is_muted(zone, player) ? account_view(player)->mute : (Mute){0};
    uint64_t hash = mute.reason ? rng_mix_text((uint64_t)mute.expires_at_ms + 1, mute.reason) : 0;
    tell_if_changed(zone, player, EVENT_MUTE, &mute, &standing->told_mute, hash);
    for (TopicKind kind = 0; kind < TOPIC_KIND_COUNT; kind++)
        listener_catch_up(zone, &standing->listeners[kind]);
}

void topics_changed_notice(Zone *zone, const ZoneInput *request)
{
    TopicViewList views = ((const TopicViews *)request->body)->views;
    for (size_t index = 0; index < views.count; index++) {
        bool is_personal = views.items[index].subject < topic_subject(TOPIC_GROUP, 0);
        topic_take_view(zone, &views.items[index], is_personal ? review : NULL);
    }
}

static ChatPlaces places_of(const Zone *zone, Standing *standing)
{
    Listener *listeners = standing->listeners;
    return (ChatPlaces){
        .world = listener_settled(zone, &listeners[TOPIC_WORLD]),
        .group = listener_settled(zone, &listeners[TOPIC_GROUP]),
        .direct = listener_settled(zone, &listeners[TOPIC_PLAYER]),
        .last_direct = listeners[TOPIC_PLAYER].heard,
        .group_id = standing->group_id,
    };
}

/* A client that stays connected may have lost the last presence's last events, so it gets those
 * again, and drops what it has had. A new one gets the direct messages that have waited. */
static void take_places(Zone *zone, const Player *player, ChatPlaces places)
{
    Listener *listeners = standing_of(player)->listeners;
    if (!player->has_played) {
        listener_skip(zone, &listeners[TOPIC_WORLD]);
        listener_skip(zone, &listeners[TOPIC_GROUP]);
        listener_seek(zone, &listeners[TOPIC_PLAYER], places.last_direct);
        return;
    }
    uint64_t oldest = message_id_at(zone->unix_ms - CATCH_UP_LIMIT_MS);
    listener_seek(zone, &listeners[TOPIC_WORLD], places.world > oldest ? places.world : oldest);
    listener_seek(zone, &listeners[TOPIC_GROUP], places.group > oldest ? places.group : oldest);
    listener_seek(zone, &listeners[TOPIC_PLAYER], places.direct);
}

static void begin_following(Zone *zone, Player *player)
{
    Listener *listeners = standing_of(player)->listeners;
    for (TopicKind kind = 0; kind < TOPIC_KIND_COUNT; kind++)
        listeners[kind].player = player;
    topic_follow(zone, &listeners[TOPIC_PLAYER], topic_subject(TOPIC_PLAYER, player->id));
    topic_follow(zone, &listeners[TOPIC_ACCOUNT], topic_subject(TOPIC_ACCOUNT, player->account_id));
    topic_follow(zone, &listeners[TOPIC_WORLD],
                 topic_of_world(world_of_zone(zone->name, &zone->scratch)));
}

static void on_player_arrived(Zone *zone, const ZoneEvent *event)
{
    Player *player = player_of(event->entity);
    Standing *standing = standing_of(player);
    bool is_takeover = standing->listeners[TOPIC_PLAYER].topic != NULL;
    if (!player->account_id)
        return;
    if (!is_takeover)
        begin_following(zone, player);
    take_places(zone, player, is_takeover ? places_of(zone, standing) : standing->carried);
    standing->told_group = standing->told_mates = standing->told_mute = 0;
    review(zone, player);
}

/* PVP-1 holds for the group that they last had, even while the social service is away. */
static void on_player_restoring(Zone *zone, const ZoneEvent *event)
{
    ChatPlaces places = event->carryover->saved->chat;
    standing_of(player_of(event->entity))->carried = places;
    set_group_id(zone, player_of(event->entity), places.group_id);
}

static void on_player_saving(Zone *zone, const ZoneEvent *event)
{
    event->carryover->saved->chat = places_of(zone, standing_of(player_of(event->entity)));
}

static void on_player_left(Zone *zone, const ZoneEvent *event)
{
    Player *player = player_of(event->entity);
    for (TopicKind kind = 0; kind < TOPIC_KIND_COUNT; kind++)
        topic_unfollow(zone, &standing_of(player)->listeners[kind]);
    set_group_id(zone, player, 0);
    player->mates = (GroupMateList){0};
}

static void stop(Zone *zone)
{
    map_free(&zone->groups);
}

const System standings_system = {
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(Standing)},
    .stop = stop,
    .on = {[ZONE_PLAYER_ARRIVED] = on_player_arrived,
           [ZONE_PLAYER_RESTORING] = on_player_restoring,
           [ZONE_PLAYER_SAVING] = on_player_saving,
           [ZONE_PLAYER_LEFT] = on_player_left},
};
