/* A content pack: every number and name of one game, loaded from JSON and checked. Once loaded it
 * never changes, but for the geometry of held_maps.h, so any thread may read it. row.h has the
 * conventions. */
#pragma once

#include "content/building.h"
#include "content/dungeons.h"
#include "content/effects.h"
#include "content/fixtures.h"
#include "content/game_rules.h"
#include "content/items.h"
#include "content/landmarks.h"
#include "content/levels.h"
#include "content/maps.h"
#include "content/props.h"
#include "content/quests.h"
#include "content/scripts.h"
#include "content/skills.h"
#include "content/species.h"
#include "core/failure.h"

/* Each row: the struct, the lookup's name, and the table's. From the first row come
 *
 *     content->elements.items[i], content->elements.count     in the pack's order
 *     const Element *content_element(content, "fire")         NULL if there is none
 *     const Element *content_element_by_id(content, 2)        the same
 */
#define CONTENT_TABLES(CONTENT_TABLE)                   \
    CONTENT_TABLE(Element, element, elements)           \
    CONTENT_TABLE(Item, item, items)                    \
    CONTENT_TABLE(Skill, skill, skills)                 \
    CONTENT_TABLE(Pattern, pattern, patterns)           \
    CONTENT_TABLE(Species, species, species)            \
    CONTENT_TABLE(TraitType, trait, traits)             \
    CONTENT_TABLE(NodeType, node, nodes)                \
    CONTENT_TABLE(Recipe, recipe, recipes)              \
    CONTENT_TABLE(StationType, station, stations)       \
    CONTENT_TABLE(ContainerType, container, containers) \
    CONTENT_TABLE(PropType, prop, props)                \
    CONTENT_TABLE(Giver, giver, givers)                 \
    CONTENT_TABLE(Quest, quest, quests)                 \
    CONTENT_TABLE(Region, region, regions)              \
    CONTENT_TABLE(TravelStone, stone, stones)           \
    CONTENT_TABLE(BuildSite, site, sites)               \
    CONTENT_TABLE(Dungeon, dungeon, dungeons)           \
    CONTENT_TABLE(Attribute, attribute, attributes)     \
    CONTENT_TABLE(Effect, effect, effects)              \
    CONTENT_TABLE(DataKey, data_key, data)              \
    CONTENT_TABLE(ObjectType, object, objects)          \
    CONTENT_TABLE(BuildMaterial, material, materials)   \
    CONTENT_TABLE(PieceType, piece, pieces)             \
    CONTENT_TABLE(GameMap, map, maps)

enum {
    CONTENT_HASH_SIZE = 33, /* 32 hex digits and a NUL */
    CONTENT_ID_LIMIT = 65535,
    CONTENT_FILE_SIZE_LIMIT = 32 << 20,
    CONTENT_PACK_SIZE_LIMIT = 64 << 20, /* all files together, and the client view */
};

typedef struct Content {
    GameRules rules;
    Levels levels;
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name cannot be in parentheses */
#define CONTENT_TABLE(Type, row, table) CONTENT_LIST(Type) table;
    CONTENT_TABLES(CONTENT_TABLE)
#undef CONTENT_TABLE

    CONTENT_LIST(ScriptFile) scripts; /* in the order of their names; a client has none */
    const Effect *overweight;         /* ATTR-5: the effect with that key, or NULL */

    /* Of what the pack says, however its files are laid out. A client view carries its pack's. */
    char hash[CONTENT_HASH_SIZE];

    /* What a gateway serves: see PackUse for which packs have them. */
    Bytes bundle;            /* the whole client view, one JSON document */
    const char *bundle_etag; /* with its quotes */
    Bytes manifest;          /* of its parts: see manifest.h */
    const char *manifest_etag;
} Content;

/* NULL for a pack with any error. `failure` has the first, and says how many more there are.
 * This and content_load_reporting are in the library content_pack, which clients do without. */
Content *content_load(const char *directory, Failure *failure);

/* Gets one line for each error: "items.json: axe.weight: must be from 0 to 1000000". */
typedef void ContentErrorHandler(const char *line, void *context);

/* As content_load, but reports every error. */
Content *content_load_reporting(const char *directory, ContentErrorHandler *on_error,
                                void *context);

/* The bytes of a chunk that the manifest names, or NULL. */
const Bytes *content_chunk(const Content *content, const char *name);

/* A built-in stat's name, or an attribute's key. */
const char *content_stat_key(const Content *content, int stat);

/* Takes NULL too. */
void content_free(Content *content);

#define CONTENT_TABLE(Type, row, table)                                 \
    const Type *content_##row(const Content *content, const char *key); \
    const Type *content_##row##_by_id(const Content *content, uint32_t id);
CONTENT_TABLES(CONTENT_TABLE)
#undef CONTENT_TABLE
