/* Groups and chat, as a zone has them. The social service stores them, and the game never waits for
 * it: a player arrives without their topics, and has no chat until those have come. */
#pragma once

#include "messages/social.h"
#include "sim-node/zone/players/player.h"

/* chat.c: what players say. */

/* CHAT-1: whether it has 1 to 300 code points, and no control or direction-override character. */
bool chat_text_is_valid(Bytes text);

/* standing.c: each player's group, mute and blocks, and what they hear of the stored channels. */

/* Whether their mute and blocks are known. */
bool standing_is_known(const Player *player);

bool standing_is_muted(const Zone *zone, const Player *player);
bool standing_has_blocked(const Player *player, uint64_t account_id);

RequestHandler topics_changed_notice;

/* topics.c: the topics that the zone follows, and CHAT-1's once and in order. */

typedef struct Topic Topic;

/* One player's place in one topic. A zeroed one follows none. Each place is a message's id. */
typedef struct {
    Player *player;
    Topic *topic;
    uint64_t heard;  /* up to here, all has been told or hidden */
    uint64_t floor;  /* nothing up to here is theirs to hear */
    uint64_t marked; /* what `heard` was at `marked_at` */
    uint64_t settled;
    Tick marked_at;
} Listener;

void topic_follow(Zone *zone, Listener *listener, uint64_t subject);
void topic_unfollow(Zone *zone, Listener *listener);

/* The latest, without `posted`; NULL until one has come. */
const TopicView *topic_view(const Listener *listener);

/* Has the listener hear what follows this id. */
void listener_seek(Zone *zone, Listener *listener, uint64_t id);

/* The same for what is said from now on. */
void listener_skip(Zone *zone, Listener *listener);

/* Fetches whatever it lacks, if its player can hear. */
void listener_catch_up(Zone *zone, const Listener *listener);

/* A place that was told some seconds ago, and so has reached a client that is still there. */
uint64_t listener_settled(const Zone *zone, Listener *listener);

/* Takes a view, tells its message, and then visits each who follows the topic. */
void topic_take_view(Zone *zone, const TopicView *view, PlayerVisitor *visit);
