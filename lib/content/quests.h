/* Quests, as the pack describes them. */
#pragma once

#include "content/items.h"

/* QST-3: what an objective counts, or is met by. */
typedef enum {
    OBJECTIVE_KILL,          /* `species`, or NULL for any */
    OBJECTIVE_CAPTURE,       /* the same */
    OBJECTIVE_CRAFT,         /* `item` */
    OBJECTIVE_POSSESS,       /* `item` */
    OBJECTIVE_TALK,          /* `giver` */
    OBJECTIVE_REACH,         /* `region` */
    OBJECTIVE_DELIVER,       /* `item`, and `giver` or `site` */
    OBJECTIVE_CLEAR_DUNGEON, /* `dungeon`, or NULL for any */
    OBJECTIVE_SCRIPT,        /* `signal` */
    OBJECTIVE_BUILD,         /* `piece`, or NULL for any */
    OBJECTIVE_KIND_COUNT,
} ObjectiveKind;

/* The targets that its kind does not use are NULL. */
typedef struct {
    ObjectiveKind kind;
    const Species *species;
    const Item *item;
    const Giver *giver;
    int count;
    const Region *region;
    const BuildSite *site;
    const Dungeon *dungeon;
    const PieceType *piece;
    const char *signal; /* empty where it is not used */
} Objective;

typedef struct {
    const char *key; /* stable within its quest: saved progress names the step by it */
    const char *text;
    CONTENT_LIST(Objective) objectives;
} QuestStep;

typedef struct {
    ItemAmounts items;
    int xp;
} QuestReward;

/* Each may be empty. */
typedef struct {
    const char *offer;    /* the giver's, while the quest is on offer */
    const char *reminder; /* the giver's, while it is active */
    const char *turn_in;  /* the receiver's, once it is ready */
} QuestDialogue;

struct Quest {
    CONTENT_ROW;
    CONTENT_LIST(const Quest *) prerequisites;
    const Giver *giver;    /* NULL: accepted anywhere */
    const Giver *receiver; /* NULL: completes with its last step */
    CONTENT_LIST(QuestStep) steps;
    QuestReward reward;
    QuestDialogue dialogue;
};
