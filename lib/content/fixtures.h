/* Things that stand in a map and are struck or used: nodes, stations, containers and givers. */
#pragma once

#include "content/items.h"
#include "content/skills.h"

struct NodeType {
    CONTENT_ROW;
    double hp;
    double multipliers[ATTACK_TYPE_COUNT]; /* NODE-1: of damage */
    Drops drops;
    int xp;
    BodySize body;
    bool solid; /* SOLID-1, as in the types below */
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
    bool breeds; /* BREED-1: creatures can be paired at it */
    BodySize body;
    bool solid;
};

struct ContainerType {
    CONTENT_ROW;
    int slots;
    double hold_s;
    BodySize body;
    bool solid;
};

struct Giver {
    CONTENT_ROW;
    BodySize body;
    bool solid;
    const char *greeting; /* when no quest gives it a line */
};

bool station_type_offers(const StationType *station, const Recipe *recipe);
