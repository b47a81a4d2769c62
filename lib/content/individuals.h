/* Traits, and the numbers for rolling, breeding and trading creatures. */
#pragma once

#include "content/items.h"

enum { TRAIT_ROW_LIMIT = 512 };

/* IND-2: a trait holds lasting effects on its creature. */
struct TraitType {
    CONTENT_ROW;
    double weight; /* its share of a roll; with 0 it is only given or inherited */
    EffectRefs effects;
};

typedef CONTENT_LIST(double) Weights;

typedef struct {
    bool rolled;                 /* IND-1: wild creatures roll. True in any pack that has traits */
    Weights trait_count_weights; /* of 0, 1, 2 and more traits */
    double hp_per_talent;        /* IND-2: each is a share, for one point */
    double dealt_per_talent;
    double taken_per_talent;
} IndividualRules;

/* BREED-3: either parent may be either species. */
typedef struct {
    const Species *one;
    const Species *other;
    const Species *child;
} ListedPair;

typedef struct {
    ItemAmounts cost; /* BREED-1: of one egg */
    double rest_s;
    int max_eggs;
    double hatch_s; /* BREED-2: by the wall clock */
    CONTENT_LIST(ListedPair) pairs;
    Weights talent_count_weights; /* BREED-4: of inheriting 1, 2 and 3 talents */
    Weights trait_count_weights;  /* and 1, 2 and more traits */
    double new_trait_chance;
} BreedingRules;

typedef struct {
    float reach_m; /* TRADE-1: between the two players */
    double invitation_s;
    int item_kinds; /* TRADE-2: in one offer */
    int creatures;
    double idle_s; /* TRADE-4: a window that is unused for this long is cancelled */
} TradeRules;

/* NULL if the pack lists no child for these two. */
static inline const ListedPair *breeding_listed_pair(const BreedingRules *rules, const Species *one,
                                                     const Species *other)
{
    for (size_t index = 0; index < rules->pairs.count; index++) {
        const ListedPair *pair = &rules->pairs.items[index];
        if ((pair->one == one && pair->other == other) ||
            (pair->one == other && pair->other == one))
            return pair;
    }
    return NULL;
}
