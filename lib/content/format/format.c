#include "content/format/notation.h"
#include "messages/inventory.h"
#include "messages/quests.h"

/* A player's whole quest log, and their whole dex, must each fit in one event. */
enum {
    ROW_LIMIT = 4096,
    QUEST_ROW_LIMIT = 1024,
    SPECIES_ROW_LIMIT = 2048,
    PROP_ROW_LIMIT = 256,
    MAP_ROW_LIMIT = 256,
    NAME_LIMIT = 128,
};

_Static_assert((int)ROW_LIMIT <= OWED_LIMIT, "a player can be owed every item");
_Static_assert((int)QUEST_ROW_LIMIT <= QUEST_LIMIT, "a log can hold every quest");
_Static_assert((int)SPECIES_ROW_LIMIT <= SPECIES_LIMIT, "a dex can hold every species");
_Static_assert((int)DUNGEON_LIMIT <= DUNGEON_RECORD_LIMIT, "a player can have every record");

#define SECTION(member, of) .name = #member, .shape = &(of), .offset = offsetof(Content, member)

const Section pack_sections[SECTION_COUNT] = {
    [TABLE_OF_Element] = {SECTION(elements, element_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_Item] = {SECTION(items, item_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_Skill] = {SECTION(skills, skill_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_Pattern] = {SECTION(patterns, pattern_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_Species] = {SECTION(species, species_shape), .row_limit = SPECIES_ROW_LIMIT},
    [TABLE_OF_TraitType] = {SECTION(traits, trait_shape), .row_limit = TRAIT_ROW_LIMIT},
    [TABLE_OF_NodeType] = {SECTION(nodes, node_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_Recipe] = {SECTION(recipes, recipe_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_StationType] = {SECTION(stations, station_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_ContainerType] = {SECTION(containers, container_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_PropType] = {SECTION(props, prop_shape), .row_limit = PROP_ROW_LIMIT},
    [TABLE_OF_Giver] = {SECTION(givers, giver_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_Quest] = {SECTION(quests, quest_shape), .row_limit = QUEST_ROW_LIMIT},
    [TABLE_OF_Region] = {SECTION(regions, region_shape), .row_limit = REGION_LIMIT},
    [TABLE_OF_TravelStone] = {SECTION(stones, stone_shape), .row_limit = LANDMARK_LIMIT},
    [TABLE_OF_BuildSite] = {SECTION(sites, site_shape), .row_limit = LANDMARK_LIMIT},
    [TABLE_OF_Dungeon] = {SECTION(dungeons, dungeon_shape), .row_limit = DUNGEON_LIMIT},
    [TABLE_OF_Attribute] = {SECTION(attributes, attribute_shape), .row_limit = ATTRIBUTE_LIMIT},
    [TABLE_OF_Effect] = {SECTION(effects, effect_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_DataKey] = {SECTION(data, data_key_shape), .row_limit = DATA_KEY_LIMIT},
    [TABLE_OF_ObjectType] = {SECTION(objects, object_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_BuildMaterial] = {SECTION(materials, material_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_PieceType] = {SECTION(pieces, piece_shape), .row_limit = ROW_LIMIT},
    [TABLE_OF_GameMap] = {SECTION(maps, map_shape), .row_limit = MAP_ROW_LIMIT,
                          .file_per_row = true},
    [SECTION_RULES] = {SECTION(rules, rules_shape)},
    [SECTION_LEVELS] = {SECTION(levels, levels_shape)},
};

static const ShapeField row_fields[] = {
    FIELD(ContentRow, id, "Names the row on the wire. Never reuse one.",
          INTEGER(1, CONTENT_ID_LIMIT)),
    FIELD(ContentRow, key, "Names the row in the pack, REST and saved data. Never change one.",
          KEY),
    FIELD(ContentRow, name, "What players read.", WORDS(1, NAME_LIMIT)),
    FIELD(ContentRow, client, "Passed on to clients unread.", CLIENT_OBJECT),
};

const Shape row_shape = {SHAPE(ContentRow, row_fields)};

static const ShapeField body_fields[] = {
    FIELD(BodySize, radius_m, "Of an upright cylinder.", METRES, POSITIVE),
    FIELD(BodySize, height_m, "Up from the feet or base.", METRES, POSITIVE),
};

const Shape body_shape = {SHAPE(BodySize, body_fields)};
