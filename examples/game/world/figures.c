/* Chooses an entity's model and colour, and dresses it. */

#include "pack.h"
#include "world/models.h"
#include "world/world.h"

#define BODILESS_RADIUS_M 0.18F /* of items and projectiles */

enum { STATION_RUNNING = 1, STATION_HAS_OUTPUT = 2, SITE_BUILT = 2 };
enum { OBJECT_LIT = 2 }; /* as the scripts of the fire pit and the beacon have it */

/* By element, content key or kind. */
static const struct {
    const char *key;
    Colour colour;
} tints[] = {
    {"grass", 0xb4e05a},      {"neutral", 0xf2eee4},    {"fire", 0xf07438},
    {"electric", 0xf6dc3c},   {"water", 0x4c9ae8},      {"ice", 0xb4ecf4},
    {"dark", 0x5a4478},       {"dragon", 0xb45ac8},     {"ground", 0xa87c4c},
    {"wood", 0xa06a38},       {"stone", 0xb4b6ba},      {"ore", 0xd88444},
    {"iron", 0xd0d8e4},       {"crystal", 0x7ce4f4},    {"gem", 0xf04c8c},
    {"sphere", BLUE},         {"player", 0x3c82dc},     {"giver", 0xc8503c},
    {"entrance", 0x241c30},   {"portal", 0x9a62d8},     {"berry", 0xd8305c},
    {"berry_bush", 0xd8305c}, {"salve", 0x8ce0b4},      {"skitter", 0xd8a868},
    {"hunger", 0xc07c28},     {"burn", 0xe8602c},       {"poison", 0x9a52c8},
    {"chill", 0x48a8d8},      {"wood_panel", 0xb0804c}, {"stone_panel", 0xb4b6ba},
};

static Colour tint_for(const char *key, Colour otherwise)
{
    for (size_t i = 0; i < COUNT_OF(tints); i++) {
        if (same(tints[i].key, key))
            return tints[i].colour;
    }
    return otherwise;
}

static Colour parse_colour(const char *text, Colour otherwise)
{
    return *text == '#' ? (Colour)SDL_strtoul(text + 1, NULL, 16) & WHITE : otherwise;
}

Colour row_colour(const Game *game, const char *table, const char *key, Colour otherwise)
{
    const char *own = pack_text(game, "%s/%s/client/colour", table, key);
    const char *element = pack_text(game, "%s/%s/element", table, key);
    if (!*element)
        element = pack_text(game, "%s/%s/elements/0", table, key);
    return parse_colour(own, tint_for(key, tint_for(element, otherwise)));
}

static Colour tint_of(const Game *game, const paddock_entity *entity)
{
    if (same(entity->kind, "station") && entity->mode == STATION_RUNNING)
        return RED;
    if (same(entity->kind, "station") && entity->mode == STATION_HAS_OUTPUT)
        return GREEN;
    Colour usual =
        row_colour(game, pack_table_of(entity), entity->type, tint_for(entity->kind, GOLD));
    /* Another client wrote it, so it may be any JSON. */
    const char *look = paddock_find_data(game->client, entity->id, "look");
    return *look ? parse_colour(paddock_json_text(game->client, look, "colour"), usual) : usual;
}

static const char *variant_of(const Game *game, const paddock_entity *entity)
{
    if (same(entity->kind, "site") && entity->mode == SITE_BUILT)
        return "built";
    if (same(entity->kind, "projectile") &&
        same(entity->type, pack_text(game, "rules/player/throw_skill")))
        return "sphere";
    return entity->type;
}

static const Part *model_of(const Game *game, const paddock_entity *entity)
{
    if (same(entity->kind, "creature"))
        return creature_model_find(entity->type,
                                   pack_text(game, "species/%s/temper", entity->type));
    return model_find(entity->kind, variant_of(game, entity));
}

/* Every part but a cone counts as an upright cylinder. */
bool figure_contains(const Game *game, const paddock_entity *entity, paddock_vec3 point,
                     float margin)
{
    float east = point.x - entity->position.x;
    float north = point.z - entity->position.z;
    float x = east * cosf(entity->yaw) - north * sinf(entity->yaw);
    float z = east * sinf(entity->yaw) + north * cosf(entity->yaw);
    for (const Part *part = model_of(game, entity); part->colour; part++) {
        float half_height = part->half_size.y * entity->height;
        float above = point.y - entity->position.y - part->centre.y * entity->height;
        float radius = fmaxf(part->half_size.x, part->half_size.z) * entity->radius;
        if (part->shape == CONE)
            radius *= SDL_clamp((1 - above / half_height) / 2, 0, 1);
        float aside =
            hypotf(x - part->centre.x * entity->radius, z - part->centre.z * entity->radius);
        if (fabsf(above) < half_height + margin && aside < radius + margin)
            return true;
    }
    return false;
}

static void draw_parts(const Part *parts, Pose pose, Colour tint)
{
    for (const Part *part = parts; part->colour; part++) {
        paddock_vec3 centre = part->centre;
        centre.z += part->stride * pose.stride + part->thrust * pose.thrust;
        shape_draw(part->shape, centre, part->half_size,
                   part->colour == TINT ? tint : part->colour);
    }
}

void figure_draw(const Game *game, const paddock_entity *entity, Pose pose)
{
    float radius = entity->radius > 0 ? entity->radius : BODILESS_RADIUS_M;
    glScalef(radius, entity->height > 0 ? entity->height : 2 * radius, radius);
    draw_parts(model_of(game, entity), pose, tint_of(game, entity));
    if (same(entity->kind, "object") && entity->mode == OBJECT_LIT)
        draw_parts(model_find("flames", entity->type), pose, GOLD);
    if (!same(entity->kind, "player"))
        return;

    const struct {
        const char *model;
        bool shows;
    } gear[] = {
        {"head", *entity->gear.head},
        {"body", *entity->gear.body},
        {"shield", *entity->gear.shield},
        {"weapon", *entity->weapon && !entity->weapon_hidden && !entity->carried},
        {"glider", same(entity->action, "glide")},
    };
    for (size_t i = 0; i < COUNT_OF(gear); i++) {
        if (gear[i].shows)
            draw_parts(model_find("gear", gear[i].model), pose, GREY);
    }
}
