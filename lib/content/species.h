/* Kinds of creature. */
#pragma once

#include "content/bosses.h"
#include "content/items.h"
#include "content/quests.h"
#include "content/skills.h"

/* AI-5: tactics change the weights of tagged skills. */
typedef enum {
    TAG_NONE,
    TAG_LONG,
    TAG_WEAVE,
    TAG_BACK,
} SkillTag;

/* AI-4: it picks among those that are ready, by weight. */
typedef struct {
    const Skill *skill;
    double weight;
    SkillTag tag;
} SpeciesSkill;

/* CAP-2's B, T and R. */
typedef struct {
    double base;
    double threshold;
    double resistance;
} CaptureOdds;

/* DEX-3: both minimums must be met. */
typedef struct {
    int kills;
    int captures;
    QuestReward reward;
} DexTier;

/* AI-8: a hostile creature attacks players on sight, and a timid one flees. */
typedef enum {
    TEMPER_NEUTRAL,
    TEMPER_HOSTILE,
    TEMPER_TIMID,
} Temper;

/* EVO-1: what a species can become, from which level, and for what. */
typedef struct {
    const Species *into;
    int level;
    ItemAmounts cost;
} Evolution;

struct Species {
    CONTENT_ROW;
    ElementRefs elements;
    double hp; /* at level 1 */
    double stamina;
    float speed;
    BodySize body;
    bool weak_point; /* DMG-3: its back */
    double knock_factor;
    EffectRefs immune;
    Temper temper;
    float sight_m;
    Drops drops;
    CaptureOdds capture;
    CONTENT_LIST(SpeciesSkill) skills;
    const Skill *partner_skill; /* PAL-4; or NULL */
    bool attaches;
    bool capturable;
    int breeding_rank;       /* BREED-3: decides the child of a mixed pair; or 0 */
    const BossTraits *boss;  /* or NULL. A boss fights with patterns, not skills */
    const char *description; /* not in the client view (DEX-2) */
    CONTENT_LIST(DexTier) dex_tiers;
    CONTENT_LIST(Evolution) evolutions;
};
