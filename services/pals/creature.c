#include "services/pals/creature.h"

#include <string.h>

PalTraitList traits_split(Arena *arena, const char *text)
{
    size_t most = 1;
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        most++;
    PalTraitList traits = {ARENA_ARRAY(arena, PalTrait, most), 0};
    char *rest = NULL;
    for (char *key = strtok_r(arena_copy_text(arena, text), ",", &rest); key;
         key = strtok_r(NULL, ",", &rest))
        traits.items[traits.count++].trait = key;
    return traits;
}

bool traits_include(PalTraitList traits, PalTraitList wanted)
{
    size_t found = 0;
    for (size_t which = 0; which < wanted.count; which++) {
        for (size_t index = 0; index < traits.count; index++)
            found += text_equal(traits.items[index].trait, wanted.items[which].trait);
    }
    return found == wanted.count;
}

void creature_set_traits(Work *work, CreatureRow *creature, PalTraitList traits)
{
    creature->traits = "";
    for (size_t index = 0; index < traits.count; index++)
        creature->traits = arena_format(work->arena, "%s%s%s", creature->traits,
                                        index > 0 ? "," : "", traits.items[index].trait);
}

void creature_set_talents(CreatureRow *creature, Talents talents)
{
    creature->hp_talent = talents.hp;
    creature->attack_talent = talents.attack;
    creature->defence_talent = talents.defence;
}

CreatureRow creature_new(Work *work, const char *species, int level, GivenIndividual given)
{
    CreatureRow creature = {
        .id = work_new_id(work), .species = species, .level = level, .name = ""};
    Individual individual = individual_as_given(work->content, creature.id, given);
    creature.sex = individual.sex;
    creature_set_talents(&creature, individual.talents);
    creature_set_traits(work, &creature,
                        individual_traits(work->content, &individual, work->arena));
    return creature;
}

PalView creature_view(Work *work, const CreatureRow *creature)
{
    return (PalView){
        .id = creature->id,
        .species = creature->species,
        .level = creature->level,
        .xp = creature->xp,
        .name = creature->name,
        .hp_lost = creature->hp_lost,
        .revives_at_ms = creature->revives_at_ms,
        .sex = creature->sex,
        .talents = {creature->hp_talent, creature->attack_talent, creature->defence_talent},
        .traits = traits_split(work->arena, creature->traits),
        .rests_until_ms = creature->rests_until_ms,
        .reserved = creature->reserved_by != 0,
    };
}

Individual creature_individual(Work *work, const CreatureRow *creature)
{
    PalView pal = creature_view(work, creature);
    return individual_of(work->content, pal.sex, pal.talents, pal.traits);
}
