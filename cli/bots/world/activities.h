/* All that a bot of the `world` scenario does. To add to it, write an Activity and list it here and
 * in mind.c. Its first step decides whether it can be done just now. */
#pragma once

#include "cli/bots/world/mind.h"

/* foraging.c */
extern const Activity roam_activity;
extern const Activity harvest_activity;
extern const Activity collect_activity;

/* Orders a walk to there, or to as near as the map goes. */
bool roam_to(Mind *mind, Vec3 goal, bool sprints);

/* Orders a few more, from a node in view that mainly drops it. */
bool harvest_item(Mind *mind, const char *item);

/* self_care.c: orders a meal, a remedy or the spending of stat points, if one is due and at hand.
 */
bool cares_for_itself(Mind *mind);
extern const Activity forage_activity;

/* hunting.c */
extern const Activity fight_activity;
extern const Activity boss_activity;
extern const Activity capture_activity;
extern const Activity summon_activity;
extern const Activity herd_activity;

/* It is not drawn: it answers a wild creature's attack. NULL if the bot should go on as it is. */
const Activity *hunting_response(const Mind *mind, uint32_t attacker);

/* Whether it fights, captures or flees just now. */
bool hunting_is_engaged(const Mind *mind);

/* raising.c */
extern const Activity evolve_activity;
extern const Activity breed_activity;

/* trading.c */
extern const Activity trade_activity;
void trade_note_event(Mind *mind, paddock_record window);

/* It is not drawn: it answers an invitation. NULL if the bot should go on as it is. */
const Activity *trade_response(const Mind *mind);

/* Nor is this: a bot with an open window does nothing else. */
extern const Activity bargain_activity;
bool trade_is_open(const Mind *mind);

/* crafting.c */
extern const Activity craft_activity;
void craft_note_bench(Mind *mind, paddock_record status);

/* housekeeping.c */
extern const Activity store_activity;
extern const Activity drop_activity;
extern const Activity discard_activity;
extern const Activity tidy_activity;
extern const Activity gear_activity;

/* journeys.c */
extern const Activity stone_activity;
extern const Activity dungeon_activity;

/* It is not drawn: a bot in a dungeon does nothing else. */
extern const Activity delve_activity;
bool journey_is_in_dungeon(const Mind *mind);

/* questing.c */
extern const Activity quest_activity;
extern const Activity dex_activity;

/* The item that some open quest step asks the bot to craft, or "". */
const char *quest_wanted_craft(const Mind *mind);

/* scripted.c */
extern const Activity look_activity;
extern const Activity gift_activity;
extern const Activity shop_activity;
extern const Activity fire_activity;
void shop_note_event(Mind *mind, paddock_record script_event);

/* socialising.c */
extern const Activity chat_activity;
extern const Activity group_activity;
/* Accepts an invitation, or invites someone to a group that it has just founded. */
bool acts_on_group_news(Mind *mind);
void group_note_event(Mind *mind, paddock_record standing);

/* building.c */
extern const Activity build_activity;
extern const Activity collapse_activity;

/* wrecking.c */
extern const Activity throw_activity;
extern const Activity smash_activity;
