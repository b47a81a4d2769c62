#include "content/format/notation.h"
#include "messages/crafting.h"
#include "messages/inventory.h"
#include "messages/quests.h"

enum {
    MATERIAL_LIMIT = 16,
    STATION_RECIPE_LIMIT = 4096,
    YIELD_LIMIT = ITEM_COUNT_LIMIT / CRAFT_UNIT_LIMIT, /* a whole job's output is one ItemCount */
};

typedef double AttackMultipliers[ATTACK_TYPE_COUNT];

static const ShapeField multiplier_fields[] = {
    INDEXED_FIELD(ATTACK_NORMAL, "normal", "For ordinary attacks.", FACTOR, DEFAULT(1)),
    INDEXED_FIELD(ATTACK_CHOP, "chop", "For chopping.", FACTOR, DEFAULT(1)),
    INDEXED_FIELD(ATTACK_MINE, "mine", "For mining.", FACTOR, DEFAULT(1)),
};

static const Shape multipliers_shape = {SHAPE(AttackMultipliers, multiplier_fields)};

static const ShapeField node_fields[] = {
    FIELD(NodeType, hp, "When whole.", AMOUNT, POSITIVE),
    FIELD(NodeType, multipliers, "By attack type (NODE-1).", OBJECT(multipliers_shape),
          DEFAULT({})),
    FIELD(NodeType, drops, "Each is tested alone.", DROP_LIST),
    FIELD(NodeType, xp, "For whoever destroys it (NODE-4).", XP, OPTIONAL),
    FIELD(NodeType, body, "What can be hit.", OBJECT(body_shape)),
    SOLID_FIELD(NodeType),
};

const Shape node_shape = {ROW_SHAPE(NodeType, node_fields)};

static const ShapeField recipe_fields[] = {
    FIELD(Recipe, materials, "For one unit (CRAFT-1).", OBJECT(item_amount_shape),
          LIST_OF_SOME(MATERIAL_LIMIT), UNIQUE_BY(item)),
    FIELD(Recipe, result, "What it makes.", REFERENCE(Item)),
    FIELD(Recipe, yield, "How many each unit makes.", INTEGER(1, YIELD_LIMIT), DEFAULT(1)),
    FIELD(Recipe, work, "For one unit.", AMOUNT, POSITIVE),
};

const Shape recipe_shape = {ROW_SHAPE(Recipe, recipe_fields)};

static const ShapeField station_fields[] = {
    FIELD(StationType, recipes, "Its menu.", REFERENCE(Recipe), LIST_OF_ANY(STATION_RECIPE_LIMIT)),
    FIELD(StationType, breeds, "Creatures can be paired at it (BREED-1).", FLAG, OPTIONAL),
    FIELD(StationType, body, "Its size.", OBJECT(body_shape)),
    SOLID_FIELD(StationType),
};

static void station_check(Loader *loader, void *object)
{
    const StationType *station = object;
    if (station->recipes.count == 0 && !station->breeds)
        loader_error_at(loader, "recipes", "needs at least one, unless the station breeds");
}

const Shape station_shape = {ROW_SHAPE(StationType, station_fields), .check = station_check};

static const ShapeField container_fields[] = {
    FIELD(ContainerType, slots, "Stacks that it holds (BOX-1).", INTEGER(1, BAG_SLOT_LIMIT)),
    FIELD(ContainerType, hold_s, "To open it.", SECONDS),
    FIELD(ContainerType, body, "Its size.", OBJECT(body_shape)),
    SOLID_FIELD(ContainerType),
};

const Shape container_shape = {ROW_SHAPE(ContainerType, container_fields)};

static const ShapeField giver_fields[] = {
    FIELD(Giver, body, "Its size.", OBJECT(body_shape)),
    SOLID_FIELD(Giver),
    FIELD(Giver, greeting, "What it says when no quest gives it a line.", WORDS(0, LINE_LIMIT),
          OPTIONAL),
};

const Shape giver_shape = {ROW_SHAPE(Giver, giver_fields)};
