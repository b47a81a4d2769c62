/* Things that stand in a map and are struck or used: nodes, stations, containers and givers. */
#pragma once

#include "content/items.h"
#include "content/skills.h"

/* NODE-3 */
typedef struct {
    const Item *item;
    int chance_percent;
    Pickup pickup;
} NodeDrop;

struct NodeType {
    CONTENT_ROW;
    double hp;
    double multipliers[ATTACK_TYPE_COUNT]; /* NODE-1 */
    CONTENT_LIST(NodeDrop) drops;
    int xp;
    BodySize body;
};

/* CRAFT-1: all for one unit. No item is listed twice among the materials. */
struct Recipe {
    CONTENT_ROW;
    ItemAmounts materials;
    const Item *result;
    int yield;
    double work;
};

struct StationType {
    CONTENT_ROW;
    CONTENT_LIST(const Recipe *) recipes;
    BodySize body;
};

/* BOX-1 */
struct ContainerType {
    CONTENT_ROW;
    int slots;
    double hold_s;
    BodySize body;
};

struct Giver {
    CONTENT_ROW;
    BodySize body;
    const char *greeting; /* when no quest gives it a line */
};

bool station_type_offers(const StationType *station, const Recipe *recipe);
