#include "rules/tactics.h"

double tactics_weight(const TacticsRules *rules, Situation situation, const SpeciesSkill *skill)
{
    double weight = skill->weight;
    const struct {
        bool fits;
        SkillTag tag;
        double weight;
    } changes[] = {
        {situation.last_pick == TAG_BACK, TAG_LONG, weight * rules->long_after_back_factor},
        {situation.last_pick == TAG_LONG, TAG_LONG, weight * rules->long_after_long_factor},
        {situation.target_distance_m > rules->far_m, TAG_LONG,
         weight * rules->long_when_far_factor},
        {situation.target_distance_m <= rules->near_m, TAG_WEAVE,
         weight * rules->weave_when_near_factor},
        {situation.target_is_behind, TAG_BACK, rules->back_when_behind_weight},
    };
    for (size_t index = 0; index < COUNT_OF(changes); index++) {
        if (changes[index].fits)
            return changes[index].tag == skill->tag ? changes[index].weight : weight;
    }
    return weight;
}
