/* AI-5: how the state of a fight changes the weights of a creature's tagged skills. */
#pragma once

#include "content/game_rules.h"
#include "content/species.h"

typedef struct {
    SkillTag last_pick;
    float target_distance_m;
    bool target_is_behind;
} Situation;

/* Only the first rule that fits the situation applies, and it concerns one tag. */
double tactics_weight(const TacticsRules *rules, Situation situation, const SpeciesSkill *skill);
