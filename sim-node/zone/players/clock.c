#include "sim-node/zone/players/clock.h"

#include "rules/day.h"
#include "rules/world_settings.h"
#include "sim-node/zone/core/settings.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"

DECLARE_SYSTEM(clock);

/* Clients count ticks from the last reading. They get a new one once that is this far out, be it
 * because the hour was set or because ticks were skipped. */
static const double DRIFT_LIMIT_S = 0.5;

typedef struct {
    ClockSetting setting;
    HourReading told;
} Clock;

static Clock *clock_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, clock);
}

double zone_hour(const Zone *zone)
{
    return day_hour_at(zone_settings(zone)->day_s,
                       zone->unix_ms + clock_of(zone)->setting.offset_ms);
}

int64_t zone_day(const Zone *zone)
{
    double seconds = (double)(zone->unix_ms + clock_of(zone)->setting.offset_ms) / MS_PER_SECOND;
    return llround(seconds / zone_settings(zone)->day_s - zone_hour(zone) / HOURS_PER_DAY);
}

void clock_set_notice(Zone *zone, const ZoneInput *request)
{
    const ClockSetting *setting = request->body;
    if (setting->version > clock_of(zone)->setting.version)
        clock_of(zone)->setting = *setting;
}

static bool is_out_of_date(const Zone *zone, const HourReading *told)
{
    double day_s = zone_settings(zone)->day_s;
    if (!world_settings_equal(&told->settings, zone_settings(zone)))
        return true;
    double shown =
        day_hour_after(day_s, told->time.hour, ticks_to_seconds(zone->tick - told->tick));
    double error = fabs(remainder(shown - zone_hour(zone), HOURS_PER_DAY));
    return error * day_s / HOURS_PER_DAY > DRIFT_LIMIT_S;
}

static HourReading read_clock(const Zone *zone)
{
    return (HourReading){
        zone->tick, {zone_hour(zone), zone_settings(zone)->day_s}, *zone_settings(zone)};
}

static void tick(Zone *zone)
{
    if (!is_out_of_date(zone, &clock_of(zone)->told))
        return;
    clock_of(zone)->told = read_clock(zone);
    players_tell(zone, EVENT_CLOCK, &clock_of(zone)->told);
}

static void on_player_arrived(Zone *zone, const ZoneEvent *event)
{
    HourReading reading = read_clock(zone);
    player_tell(zone, event->entity->durable_id, EVENT_CLOCK, &reading);
}

const System clock_system = {
    .state_size = sizeof(Clock),
    .tick = {[PHASE_SPAWNING] = tick},
    .on = {[ZONE_PLAYER_ARRIVED] = on_player_arrived},
};
