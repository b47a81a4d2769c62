#include "sim-node/zone/core/settings.h"

#include "rules/world_settings.h"
#include "sim-node/zone/core/system.h"

DECLARE_SYSTEM(settings);

typedef struct {
    WorldSettings current;
    bool was_sent;
} Settings;

static Settings *settings_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, settings);
}

const WorldSettings *zone_settings(const Zone *zone)
{
    return &settings_of(zone)->current;
}

bool zone_allows_pvp(const Zone *zone)
{
    return zone->map->pvp || zone_settings(zone)->pvp;
}

double zone_damage_rate(const Zone *zone, uint64_t player_id, const Entity *target)
{
    const WorldSettings *settings = zone_settings(zone);
    Faction faction = target->health.fighter.faction;
    bool is_taken = faction == FACTION_PLAYER || faction == FACTION_OWNED;
    bool is_dealt = player_id != 0 && !(is_taken && target->state.player_id == player_id);
    return (is_dealt ? settings->damage_dealt_rate : 1) *
           (is_taken ? settings->damage_taken_rate : 1);
}

void settings_set_notice(Zone *zone, const ZoneInput *request)
{
    *settings_of(zone) = (Settings){*(const WorldSettings *)request->body, .was_sent = true};
}

static void follow_pack(Zone *zone, UNUSED const Content *previous)
{
    if (!settings_of(zone)->was_sent)
        settings_of(zone)->current = world_settings_default(zone->content, true);
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    follow_pack(zone, NULL);
    return true;
}

const System settings_system = {
    .state_size = sizeof(Settings), .start = start, .reload = follow_pack};
