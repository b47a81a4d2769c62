#include "rules/prompt.h"

#include "messages/containers.h"
#include "rules/craft.h"
#include "rules/pickup.h"

typedef Prompt Prompter(const Content *content, const EntityState *target);

static Prompt item_prompt(const Content *content, const EntityState *target)
{
    return (Prompt){
        .action = target->mode == PICKUP_AUTO ? NULL : "pick_up",
        .reach_m = content->rules.interaction.item_reach_m,
        .hold_s = pickup_hold_s(&content->rules, target->mode),
    };
}

static Prompt container_prompt(const Content *content, const EntityState *target)
{
    const ContainerType *type = content_container_by_id(content, target->type);
    if (!type)
        return (Prompt){0};
    const char *action = target->mode == CONTAINER_PERSONAL ? "open_personal" : "open";
    return (Prompt){action, content->rules.interaction.container_reach_m, .hold_s = type->hold_s};
}

static Prompt station_prompt(const Content *content, const EntityState *target)
{
    static const char *const actions[] = {
        [CRAFT_MODE_RUNNING] = "work",
        [CRAFT_MODE_OUTPUT] = "collect",
        [CRAFT_MODE_IDLE] = "craft",
    };
    const InteractionRules *rules = &content->rules.interaction;
    const StationType *type = content_station_by_id(content, target->type);
    if (type && type->breeds && type->recipes.count == 0)
        return (Prompt){"breed", .reach_m = rules->station_reach_m};
    return (Prompt){
        .action = target->mode < COUNT_OF(actions) ? actions[target->mode] : NULL,
        .reach_m = rules->station_reach_m,
        .hold_s = rules->station_hold_s,
        .has_cancel = target->mode == CRAFT_MODE_RUNNING,
        .cancel_hold_s = rules->cancel_hold_s,
    };
}

#define INSTANT_PROMPT(kind, verb, reach)                                                 \
    static Prompt kind##_prompt(const Content *content, UNUSED const EntityState *target) \
    {                                                                                     \
        return (Prompt){verb, .reach_m = content->rules.interaction.reach};               \
    }

INSTANT_PROMPT(giver, "talk", giver_reach_m)
INSTANT_PROMPT(site, "deliver", site_reach_m)
INSTANT_PROMPT(stone, "activate", stone_reach_m)
INSTANT_PROMPT(entrance, "enter", dungeon_reach_m)

static Prompt lever_prompt(const Content *content, const EntityState *target)
{
    return (Prompt){target->mode == LEVER_READY ? "pull" : NULL,
                    .reach_m = content->rules.interaction.dungeon_reach_m};
}

static Prompt portal_prompt(const Content *content, const EntityState *target)
{
    return (Prompt){target->mode == PORTAL_IN ? "join" : "leave",
                    .reach_m = content->rules.interaction.dungeon_reach_m};
}

static Prompt object_prompt(UNUSED const Content *content, const EntityState *target)
{
    const ShownUse *use = &target->use;
    return (Prompt){*target->prompt ? target->prompt : NULL, use->reach_m, use->hold_s,
                    use->has_cancel, use->cancel_hold_s};
}

/* BUILD-7: a door's `mode` is 1 while it is open, and furniture is used as what it is. */
static Prompt piece_prompt(const Content *content, const EntityState *target)
{
    const PieceType *type = content_piece_by_id(content, target->type);
    const BuildingRules *rules = &content->rules.building;
    if (type && type->container)
        return container_prompt(content, &(EntityState){.type = type->container->id});
    if (type && type->station)
        return station_prompt(content,
                              &(EntityState){.type = type->station->id, .mode = target->mode});
    if (!type || type->shape != PIECE_DOOR)
        return (Prompt){0};
    return (Prompt){target->mode ? "shut" : "open", rules->door_reach_m,
                    .hold_s = rules->door_hold_s};
}

static Prompter *const prompters[ENTITY_KIND_COUNT] = {
    [ENTITY_ITEM] = item_prompt,         [ENTITY_CONTAINER] = container_prompt,
    [ENTITY_STATION] = station_prompt,   [ENTITY_GIVER] = giver_prompt,
    [ENTITY_SITE] = site_prompt,         [ENTITY_TRAVEL_STONE] = stone_prompt,
    [ENTITY_ENTRANCE] = entrance_prompt, [ENTITY_LEVER] = lever_prompt,
    [ENTITY_PORTAL] = portal_prompt,     [ENTITY_OBJECT] = object_prompt,
    [ENTITY_PIECE] = piece_prompt,
};

Prompt prompt_of(const Content *content, const EntityState *target)
{
    Prompter *prompter = target->kind < ENTITY_KIND_COUNT ? prompters[target->kind] : NULL;
    return prompter ? prompter(content, target) : (Prompt){0};
}

void target_search_consider(TargetSearch *search, const EntityState *entity, BodySize body)
{
    Prompt prompt = prompt_of(search->content, entity);
    bool is_anothers = entity->player_id != 0 && entity->player_id != search->player_id;
    if (!prompt.action || is_anothers ||
        vec3_distance(search->feet, entity->position) > prompt.reach_m)
        return;
    float radius = search->content->rules.interaction.pick_radius_m;
    HitBody hit_body = {entity->position, body};
    float fraction = hit_ball_contact(search->ray_start, search->ray_end, radius, hit_body);
    if (isfinite(fraction) && (search->target == 0 || fraction < search->fraction)) {
        search->target = entity->id;
        search->fraction = fraction;
    }
}
