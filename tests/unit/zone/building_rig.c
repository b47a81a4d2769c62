#include "building_rig.h"

#include "messages/social.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/players/player.h"

void rig_join_builder(Rig *rig, uint64_t player, Vec3 position)
{
    rig->services.players[player].account_id = player;
    services_give(rig, player, "wood", STARTING_WOOD);
    rig_join(rig, player, position);
}

void rig_set_mate(Rig *rig, uint64_t player, uint64_t mate)
{
    GroupMate mates[] = {{player}, {mate}};
    TopicView view = {player, .version = (int64_t)++rig->last_id + 1};
    if (mate != 0)
        view.membership = (Membership){9, "Herd", .mates = {mates, COUNT_OF(mates)}};
    rig_request(rig, &sim_topics_changed_method, &(TopicViews){{&view, 1}});
    rig_run(rig, 0.1);
}

const Done *rig_order(Rig *rig, uint64_t player, BuildOrder order)
{
    return rig_await(rig, rig_send(rig, player, COMMAND_BUILD, &order));
}

static uint32_t id_of(const Done *done)
{
    assert_string_equal(done->code, "");
    return done->id;
}

uint32_t rig_place(Rig *rig, uint64_t player, const char *piece, Vec3 position)
{
    return id_of(rig_order(rig, player, (BuildOrder){piece, .position = position}));
}

uint32_t rig_build(Rig *rig, uint32_t structure, const char *piece, Vec3 cell, Side side)
{
    return id_of(
        rig_order(rig, ANN, (BuildOrder){piece, .structure = structure, .cell = cell, side}));
}

Hut rig_build_hut(Rig *rig)
{
    const Vec3 west = {0};
    const Vec3 east = {1, 0, 0};
    rig_join_builder(rig, ANN, (Vec3){0, 0, -3});
    Hut hut = {.foundation = rig_place(rig, ANN, "wood_foundation", west)};
    hut.structure = rig_piece(rig, hut.foundation)->structure->number;
    rig_build(rig, hut.structure, "wood_foundation", east, 0);
    hut.doorway = rig_build(rig, hut.structure, "wood_doorway", west, SIDE_SOUTH);
    hut.door = rig_build(rig, hut.structure, "wood_door", west, SIDE_SOUTH);
    hut.wall = rig_build(rig, hut.structure, "wood_wall", west, SIDE_NORTH);
    rig_build(rig, hut.structure, "wood_window", west, SIDE_WEST);
    for (Side side = SIDE_NORTH; side <= SIDE_SOUTH; side++)
        rig_build(rig, hut.structure, "wood_wall", east, side);
    hut.roof = rig_build(rig, hut.structure, "wood_roof", (Vec3){0, 1, 0}, 0);
    rig_build(rig, hut.structure, "wood_roof", (Vec3){1, 1, 0}, 0);
    hut.chest = rig_place(rig, ANN, "chest", (Vec3){-0.8F, 0, 0.9F});
    hut.workbench = rig_place(rig, ANN, "workbench", (Vec3){3.6F, 0, 0.6F});
    return hut;
}

const Piece *rig_piece(const Rig *rig, uint32_t id)
{
    return building_piece_by_id(zone_building(rig->zone), id);
}

const char *rig_use(Rig *rig, uint64_t player, uint32_t target)
{
    return rig_do(rig, player, COMMAND_INTERACT, &(Target){.target = target});
}

const char *rig_demolish(Rig *rig, uint64_t player, uint32_t target, bool force)
{
    return rig_do(rig, player, COMMAND_DEMOLISH, &(DemolishOrder){target, force});
}

const char *rig_set_access(Rig *rig, uint64_t player, uint32_t target, OpenTo access)
{
    return rig_do(rig, player, COMMAND_SET_ACCESS, &(AccessOrder){target, access});
}

void rig_hurt_piece(Rig *rig, uint64_t player, uint32_t id, double damage)
{
    Attacker attacker = attacker_of(&player_find(rig->zone, player)->actor);
    attacker.fighter.attack = 0;
    AttackData attack = {.min_damage = damage, .max_damage = damage};
    hit_strike_solid(rig->zone, &(Hit){&attacker, .attack = &attack},
                     piece_solid_id(id & ~PIECE_ID_BIT, 0));
}

void rig_restart(Rig *rig)
{
    rig_open(rig, "sandbox", 1);
    for (int tick = 0; rig->zone->is_loading; tick++) {
        assert_true(tick < 1000);
        rig_step(rig);
    }
}

void rig_push(Rig *rig, uint64_t player, Vec3 direction, uint16_t buttons, double seconds)
{
    for (Tick tick = 0; tick < ticks_from_seconds(seconds); tick++) {
        rig_move(rig, player, direction, buttons);
        rig_step(rig);
    }
}

bool is_in_hut(Vec3 point)
{
    return point.x > -1.5F && point.x < 4.5F && fabsf(point.z) < 1.5F && point.y < 3;
}
