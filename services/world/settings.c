/* WORLD-3: a world stores only the settings that were chosen, so the rest follow the pack. */
#include "core/record_field.h"
#include "rules/world_settings.h"
#include "services/world/clock.h"
#include "services/world/worlds.h"
#include "json/record_json.h"

static Refusal read_settings(Work *work, bool is_open, json_t *chosen, WorldSettings *settings,
                             Failure *failure)
{
    *settings = world_settings_default(work->content, is_open);
    if (json_object_size(chosen) == 0)
        return ACCEPTED;
    json_t *whole = record_to_json(&WorldSettings_type, settings);
    json_object_update(whole, chosen);
    Refusal refusal = record_from_json(&WorldSettings_type, whole, UNKNOWN_FIELDS_REFUSED,
                                       work->arena, settings, failure);
    json_decref(whole);
    return refusal;
}

WorldSettings world_settings(Work *work, const WorldRow *world)
{
    WorldSettings settings;
    Failure failure;
    json_t *chosen = text_equal(world->settings, "{}") ? NULL : json_from_text(world->settings);
    if (read_settings(work, world_is_open(world), chosen, &settings, &failure))
        work_fault(work, "a world's settings", failure.text);
    json_decref(chosen);
    world_settings_clamp(work->content, world_is_open(world), &settings, work->arena);
    return settings;
}

/* Only what is changed now must be within today's bounds. */
static Refusal merge(Work *work, const WorldRow *world, json_t *changes, json_t *chosen)
{
    if (!json_is_object(changes))
        return work_refuse(work, REFUSE_WRONG_TYPE, "settings must be an object");
    const char *name = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(changes, next, name, value)
    {
        if (json_is_null(value) && field_named(&WorldSettings_type, name)) {
            json_object_del(chosen, name);
            json_object_del(changes, name);
        }
    }
    WorldSettings wanted;
    Failure failure;
    Refusal refusal = read_settings(work, world_is_open(world), changes, &wanted, &failure);
    if (refusal)
        return work_refuse(work, refusal, "%s", failure.text);
    const char *problem =
        world_settings_clamp(work->content, world_is_open(world), &wanted, work->arena);
    if (problem)
        return work_refuse(work, REFUSE_OUT_OF_RANGE, "%s", problem);
    json_object_update(chosen, changes);
    return ACCEPTED;
}

Refusal world_apply_settings(Work *work, WorldRow *world, const char *changes)
{
    if (text_is_empty(changes))
        return ACCEPTED;
    json_t *parsed = json_from_text(changes);
    json_t *chosen = json_from_text(world->settings);
    bool names_xp_rate = json_object_get(parsed, "xp_rate") != NULL;
    Refusal refusal = merge(work, world, parsed, chosen);
    if (!refusal)
        world->settings = json_canonical_text(chosen, work->arena);
    json_decref(parsed);
    json_decref(chosen);
    if (!refusal && names_xp_rate) {
        WorldSettings settings = world_settings(work, world);
        work_send_in(work, world->world, &inventory_set_world_settings_method, world_number(world),
                     &settings);
    }
    return refusal;
}

Refusal world_change_settings(Work *work)
{
    const SettingsChange *change = work->request;
    WorldRow *world;
    Refusal refusal = world_find_owned(work, change->world, &world);
    if (refusal)
        return refusal;
    double old_day_s = world_settings(work, world).day_s;
    refusal = world_apply_settings(work, world, change->settings);
    if (refusal)
        return refusal;
    clock_follow_settings(work, world, old_day_s);
    return world_store_and_describe(work, world);
}
