/* PVP-1 */
#include "partner_rig.h"

#include "messages/social.h"
#include "sim-node/zone/actors/status.h"

static const Vec3 FAR_OUT = {60, 0, 0}; /* from the spawn */
static const double CLUB_ON_PLAYER = 10 + 10 - 5;

static void allow_pvp(Rig *rig)
{
    ((GameMap *)content_map(rig->content, "sandbox"))->pvp = true;
}

/* Ann clubs Ben, who stands a metre further along X. Gives the damage. */
static double club_at(Rig *rig, float x)
{
    rig->services.players[ANN].weapon = "club";
    rig_open(rig, "sandbox", 1);
    rig_join(rig, ANN, (Vec3){x, 0, 0});
    rig_join(rig, BEN, (Vec3){x + 1, 0, 0});
    rig_attack(rig, ANN, rig_avatar(rig, BEN)->id);
    assert_near(rig_avatar(rig, ANN)->hp, 300);
    return 300 - rig_avatar(rig, BEN)->hp;
}

static void
players_hurt_each_other_for_half_only_on_such_a_map_and_away_from_its_spawn(void **state)
{
    Rig *rig = *state;
    assert_near(club_at(rig, FAR_OUT.x), 0);
    allow_pvp(rig);
    assert_near(club_at(rig, FAR_OUT.x), CLUB_ON_PLAYER / 2);
    assert_near(club_at(rig, -30.5F), 0);
    assert_near(club_at(rig, 29.5F), 0);
    assert_near(club_at(rig, 30.5F), CLUB_ON_PLAYER / 2);
}

/* Ben runs across Ann's aim, and is dead ahead six ticks before her shot arrives. */
static bool shot_hits_a_runner(Rig *rig, double claimed_ago)
{
    enum { RUN_UP_TICKS = 10, LAG_TICKS = 6 };
    rig_open(rig, "sandbox", 1);
    rig_join(rig, ANN, FAR_OUT);
    rig_join(rig, BEN, (Vec3){FAR_OUT.x - 2, 0, 10});
    for (int tick = 1; tick <= RUN_UP_TICKS + TICKS_PER_SECOND; tick++) {
        if (tick == RUN_UP_TICKS + LAG_TICKS)
            rig_send(rig, ANN, COMMAND_ATTACK,
                     &(Aim){.view_tick = zone_tick(rig->zone) + 1 - claimed_ago});
        rig_move(rig, BEN, (Vec3){1, 0, 0}, 0);
        rig_step(rig);
    }
    return rig_count_hits_by(rig, rig_avatar(rig, ANN)->id) > 0;
}

static void a_player_is_hit_where_the_attacker_saw_them(void **state)
{
    Rig *rig = *state;
    allow_pvp(rig);
    ((SkillRays *)content_skill(rig->content, "shotgun")->rays)->half_angle = 0;
    rig->services.players[ANN].weapon = "shotgun";
    services_give(rig, ANN, "shell", 2);
    assert_true(shot_hits_a_runner(rig, 6));
    assert_false(shot_hits_a_runner(rig, 0));
}

static void a_partner_joins_in_once_a_blow_has_fallen_and_can_be_hurt_by_rivals_only(void **state)
{
    Rig *rig = *state;
    allow_pvp(rig);
    services_give_pal_of(rig, ANN, "dabbler");
    rig_join(rig, ANN, FAR_OUT);
    rig_summon(rig, ANN);
    const EntityState *dabbler = rig_partner(rig, ANN);
    rig_attack(rig, ANN, dabbler->id);
    assert_near(dabbler->hp, dabbler->max_hp);

    rig_join(rig, BEN, (Vec3){FAR_OUT.x, 0, -6});
    rig_run(rig, 8);
    assert_int_equal(rig_count_hits_by(rig, dabbler->id), 0);
    rig_join(rig, BEN, vec3_add(dabbler->position, (Vec3){0, 0, -1}));
    rig_attack(rig, BEN, dabbler->id);
    assert_true(dabbler->hp < dabbler->max_hp);
    rig_run(rig, 8);
    assert_true(rig_count_hits_by(rig, dabbler->id) > 0);
}

static void a_rivals_effect_does_half_and_their_healing_is_not_shared(void **state)
{
    Rig *rig = *state;
    allow_pvp(rig);
    rig->services.players[ANN].weapon = "herb_staff";
    rig_join(rig, ANN, FAR_OUT);
    rig_join(rig, BEN, (Vec3){FAR_OUT.x - 1, 0, 0});
    Actor *ben = actor_of(entity_find(rig->zone, rig_avatar(rig, BEN)->id));
    EffectSource ann = {rig_avatar(rig, ANN)->id, ANN};
    status_apply(rig->zone, ben, content_effect(rig->content, "burn"), ann);
    assert_string_equal(rig_do(rig, ANN, COMMAND_ATTACK, &(Aim){0}), "");
    assert_int_equal(rig_avatar(rig, BEN)->effects.items[1].effect, 0);
    assert_int_not_equal(rig_avatar(rig, ANN)->effects.items[0].effect, 0);
    while (rig_avatar(rig, BEN)->effects.items[0].effect)
        rig_step(rig);
    assert_near(rig_avatar(rig, BEN)->hp, 300 - 24 / 2.0);
}

static void a_barrel_hurts_a_rival_unless_it_was_shot_from_near_the_spawn(void **state)
{
    Rig *rig = *state;
    allow_pvp(rig);
    rig->services.players[ANN].weapon = "shotgun";
    services_give(rig, ANN, "shell", 20);
    for (int is_safe = 0; is_safe <= 1; is_safe++) {
        rig_open(rig, "sandbox", 1);
        rig_join(rig, ANN, (Vec3){is_safe ? 29.5F : 30.5F, 0, 0});
        rig_join(rig, BEN, (Vec3){35, 0, 3});
        uint32_t barrel = rig_spawn(rig, ENTITY_PROP, "barrel", (Vec3){35, 0, 0}, 0);
        for (int shot = 0; shot < 10 && rig_entity(rig, barrel); shot++) {
            Aim aim = rig_aim(rig, ANN, barrel);
            aim.pitch = -0.1F;
            rig_do(rig, ANN, COMMAND_ATTACK, &aim);
            rig_run(rig, 1);
        }
        assert_null(rig_entity(rig, barrel));
        assert_int_equal(rig_avatar(rig, BEN)->hp == 300, is_safe);
    }
}

static void a_rivals_effect_takes_nothing_near_the_spawn_or_on_a_map_without_pvp(void **state)
{
    Rig *rig = *state;
    for (int has_pvp = 0; has_pvp <= 1; has_pvp++) {
        if (has_pvp)
            allow_pvp(rig);
        rig_open(rig, "sandbox", 1);
        rig_join(rig, BEN, has_pvp ? (Vec3){29, 0, 0} : FAR_OUT);
        Actor *ben = actor_of(entity_find(rig->zone, rig_avatar(rig, BEN)->id));
        status_apply(rig->zone, ben, content_effect(rig->content, "burn"),
                     (EffectSource){.player_id = ANN});
        rig_run(rig, 3);
        assert_near(rig_avatar(rig, BEN)->hp, 300);
    }
}

static void put_in_group(Rig *rig, uint64_t player, uint64_t group)
{
    TopicView view = {player, (int64_t)++rig->last_id + 1, .membership.group = group};
    rig_request(rig, &sim_topics_changed_method, &(TopicViews){{&view, 1}});
    rig_step(rig);
}

static bool hurts_ben(Rig *rig)
{
    rig_run(rig, 2);
    float before = rig_avatar(rig, BEN)->hp;
    assert_string_equal(rig_attack(rig, ANN, rig_avatar(rig, BEN)->id), "");
    return rig_avatar(rig, BEN)->hp < before;
}

static void members_of_one_group_never_hurt_each_other_even_with_social_away(void **state)
{
    Rig *rig = *state;
    allow_pvp(rig);
    rig->services.players[ANN].account_id = ANN;
    rig->services.players[BEN].account_id = BEN;
    assert_true(club_at(rig, FAR_OUT.x) > 0);
    put_in_group(rig, ANN, 7);
    put_in_group(rig, BEN, 8);
    assert_true(hurts_ben(rig));
    put_in_group(rig, BEN, 7);
    assert_false(hurts_ben(rig));

    rig_close(rig);
    rig->services.withheld = "social";
    rig_open(rig, "sandbox", 1);
    rig_rejoin(rig, ANN);
    rig_rejoin(rig, BEN);
    assert_false(hurts_ben(rig));
    put_in_group(rig, BEN, 0);
    assert_true(hurts_ben(rig));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(players_hurt_each_other_for_half_only_on_such_a_map_and_away_from_its_spawn),
        ZONE_TEST(members_of_one_group_never_hurt_each_other_even_with_social_away),
        ZONE_TEST(a_player_is_hit_where_the_attacker_saw_them),
        ZONE_TEST(a_partner_joins_in_once_a_blow_has_fallen_and_can_be_hurt_by_rivals_only),
        ZONE_TEST(a_rivals_effect_does_half_and_their_healing_is_not_shared),
        ZONE_TEST(a_barrel_hurts_a_rival_unless_it_was_shot_from_near_the_spawn),
        ZONE_TEST(a_rivals_effect_takes_nothing_near_the_spawn_or_on_a_map_without_pvp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
