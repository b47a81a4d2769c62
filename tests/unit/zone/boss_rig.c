#include "boss_rig.h"

BossState rig_boss_state(const Rig *rig, uint32_t boss)
{
    return rig_entity(rig, boss)->boss;
}

BossTraits *rig_boss_traits(Rig *rig)
{
    return (BossTraits *)content_species(rig->content, "barrowhorn")->boss;
}

void assert_stage_lasts(Rig *rig, uint32_t boss, BossStage stage, double seconds)
{
    assert_int_equal(rig_boss_state(rig, boss).stage, stage);
    Tick ticks = 0;
    for (; rig_boss_state(rig, boss).stage == stage && ticks < ticks_from_seconds(2 * seconds);
         ticks++)
        rig_step(rig);
    assert_in_range(ticks, ticks_from_seconds(seconds) - 2, ticks_from_seconds(seconds));
}

uint32_t rig_rouse_boss(Rig *rig, Vec3 place, double hp)
{
    rig_join(rig, ANN, place);
    uint32_t boss = rig_spawn(rig, ENTITY_CREATURE, "barrowhorn", (Vec3){0}, hp);
    assert_stage_lasts(rig, boss, BOSS_WAKING, 3.8);
    return boss;
}

Pattern *rig_keep_pattern(Rig *rig, const char *key)
{
    BossTraits *traits = rig_boss_traits(rig);
    Pattern *pattern = (Pattern *)content_pattern(rig->content, key);
    pattern->min_range_m = 0;
    pattern->max_range_m = traits->arena_m;
    pattern->min_phase = 1;
    const Pattern **only = ARENA_ARRAY(&rig->arena, const Pattern *, 1);
    *only = pattern;
    traits->patterns.items = only;
    traits->patterns.count = 1;
    return pattern;
}
