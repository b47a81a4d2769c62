/* A visit to a station: order one unit, work on it and collect it, or now and then cancel it. A
 * hold does whatever the bench is ready for, so a visit also finishes what an earlier one left. */
#include "cli/bots/world/activities.h"
#include "cli/bots/world/senses.h"
#include "core/text.h"

enum { ENOUGH_SPHERES = 8, CANCEL_PERCENT = 10, PAYS = -1, GETS_BACK = 1 };

static const json_t *materials_of(const Mind *mind, const char *recipe)
{
    return json_object_get(lore_row(mind->lore, "recipes", recipe), "materials");
}

static bool can_afford(const Mind *mind, const char *recipe)
{
    const json_t *materials = materials_of(mind, recipe);
    return materials && senses_can_afford(mind, materials);
}

static bool stake_materials(Mind *mind, int sign)
{
    json_t *change = row_change(materials_of(mind, mind->subject), sign);
    return mind_stake(mind, json_pack("{s:s, s:o}", "recipe", mind->subject, "change", change));
}

/* It takes a recipe to have the key of its result. */
static const char *choose_recipe(const Mind *mind)
{
    const char *wanted = quest_wanted_craft(mind);
    if (can_afford(mind, wanted))
        return wanted;
    if (!senses_owns(mind, "axe") && can_afford(mind, "axe"))
        return "axe";
    bool needs_spheres = senses_count_in_bag(mind, "sphere") < ENOUGH_SPHERES;
    return needs_spheres && can_afford(mind, "sphere") ? "sphere" : NULL;
}

static bool makes_subject(const Mind *mind, const paddock_entity *station)
{
    const json_t *recipes =
        json_object_get(lore_row(mind->lore, "stations", station->type), "recipes");
    for (size_t i = 0; i < json_array_size(recipes); i++) {
        if (text_equal(json_string_value(json_array_get(recipes, i)), mind->subject))
            return true;
    }
    return false;
}

static bool approach_station(Mind *mind)
{
    const char *recipe = choose_recipe(mind);
    return recipe && text_copy(mind->subject, sizeof mind->subject, recipe) &&
           senses_choose(mind, (Search){"station", makes_subject, .near_spawn_too = true}) &&
           mind_approach(mind);
}

static bool hold_at_station(Mind *mind)
{
    mind_interact(mind, "use_station");
    mind->awaits_bench = true;
    return mind_stake(mind, json_object());
}

/* The server sends the bench as it was when the hold acted, ahead of what the hold does to it. */
void craft_note_bench(Mind *mind, paddock_record status)
{
    if (paddock_record_integer(status, "station") != mind->target)
        return;
    mind->awaits_bench = false;
    paddock_record bench = paddock_record_nested(status, "bench");
    int64_t output = paddock_record_integer(bench, "output");
    if (output == 0)
        return;
    const json_t *recipe = lore_row(mind->lore, "recipes", paddock_record_text(bench, "recipe"));
    mind->deed = "collect";
    mind_stake_item(mind, row_text(recipe, "result"), output);
}

static bool bench_has(const Mind *mind, const char *field)
{
    paddock_record bench = paddock_record_nested(senses_view(mind, "bench"), "bench");
    return paddock_record_integer(bench, field) != 0;
}

static bool order_unit(Mind *mind)
{
    if (paddock_record_integer(senses_view(mind, "menu"), "station") != mind->target)
        return true;
    return mind_order(mind, "craft", "craft", "\"station\": \"%u\", \"recipe\": \"%s\"",
                      mind->target, mind->subject) &&
           stake_materials(mind, PAYS);
}

static bool work_or_cancel(Mind *mind)
{
    if (!bench_has(mind, "job"))
        return true;
    if (!text_equal(mind->deed, "craft") || !mind_chances(mind, CANCEL_PERCENT))
        return hold_at_station(mind);
    return mind_order(mind, "cancel_job", "cancel_job", "\"station\": \"%u\"", mind->target) &&
           stake_materials(mind, GETS_BACK);
}

static bool collect_output(Mind *mind)
{
    return bench_has(mind, "output") && hold_at_station(mind);
}

const Activity craft_activity = {
    16, {approach_station, hold_at_station, order_unit, work_or_cancel, collect_output}};
