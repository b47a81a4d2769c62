/* Tells clients of each break, and its breaker of a streak (SCORE-3). */
#include "sim-node/zone/core/outputs.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/roster.h"

static void on_break(Zone *zone, const ZoneEvent *event)
{
    const EntityState *prop = &event->entity->state;
    const PropType *type = content_prop_by_id(zone->content, prop->type);
    Break news = {prop->id, type->key, prop->position, event->breaker_id};
    output_area_event(zone, prop->position, EVENT_BREAK, &news);

    const ScoreRules *rules = &zone->rules->score;
    Player *breaker = roster_find(zone, event->breaker_id);
    if (breaker && streak_add_break(&breaker->streak, rules, zone->tick))
        player_tell(zone, breaker->id, EVENT_STREAK, &(StreakCue){rules->streak_breaks});
}

const System streaks_system = {.on = {[ZONE_BREAK] = on_break}};
