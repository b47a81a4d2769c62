/* The zone's read-only copies of what the services hold for a player. Each change is passed on to
 * its owner alone (NET-1). */
#pragma once

#include "sim-node/zone/core/types.h"
#include "sim-node/zone/core/view_cache.h"

typedef struct {
    ViewCopy character;
    ViewCopy party;
    ViewCopy journal;
    bool is_deferring;
    bool has_untold_party;
    bool has_untold_journal;
} PlayerViews;

static inline bool views_are_complete(const PlayerViews *views)
{
    return views->character.view && views->party.view && views->journal.view;
}

/* For a player who has arrived. The pointers last until the next step. */
const CharacterView *views_character(const Player *player);
const PartyView *views_party(const Player *player);

void views_subscribe(Zone *zone, Player *player);
void views_unsubscribe(Zone *zone, Entity *player);
void views_tell_all(Zone *zone, const Player *player);

/* Between these two, changes to the party and the journal are not passed on, so that a catch does
 * not show before its reveal is over. */
void views_defer(Player *player);
void views_resume(Zone *zone, Player *player);

void views_free(PlayerViews *views);

RequestHandler characters_changed_notice, parties_changed_notice, journals_changed_notice;

/* What a player's character view means for the avatar: stats, level, weapon and bag. */

/* Brings the avatar into line with its latest view. */
void character_apply(Zone *zone, Player *player);

/* Sets attack and defence, without the weapon's share while a prop is carried (HOLD-2). */
void character_arm(Zone *zone, Player *player);

/* With its effects. */
const StatsView *character_stats(const Player *player);

int64_t character_count_in_bag(const Player *player, const Item *item);

/* Whether one more would go into the bag, or be worn at once (INV-9). Inventory has the last word.
 */
bool character_has_room(const Zone *zone, const Player *player, const Item *item);

/* Items that a player's skills use up. The skill goes ahead on the zone's copy of the bag, with the
 * items reserved, and ZONE_SPEND_SETTLED says later whether inventory agreed. */

enum { UNCONFIRMED_SPEND_LIMIT = 2 };

typedef struct {
    ItemAmount reserved[UNCONFIRMED_SPEND_LIMIT]; /* a free one has no item */
} Spending;

/* Points its reservations at the zone's pack. */
void spending_rebind(const Zone *zone, Spending *spending);
