/* Two players' commands and moves, and an admin's spawns, removals and effects, and the social
 * service's pushes, in a real zone. */
#include "messages/social.h"
#include "tests/fuzz/harness/default_pack.h"
#include "tests/fuzz/harness/fuzz.h"
#include "tests/fuzz/harness/records.h"
#include "tests/fuzz/targets/sandbox.h"

enum { COMMAND, MOVE, SPAWN, REMOVE, REJOIN, APPLY, CURE, SET_METER, TOPICS };

enum {
    TICK_LIMIT = 6 * TICKS_PER_SECOND,
    MOVE_TICK_LIMIT = 2 * TICKS_PER_SECOND,
    SEED_TARGETS = 9, /* the ids that the furniture and the players get */
};

/* Bits of the byte that a player's step begins with. */
enum { BY_BEN = 1, AS_RECALL = 2, WITH_OLD_OP = 4 };

static uint64_t player_chosen(uint8_t choices)
{
    return choices & BY_BEN ? BEN : ANN;
}

static void give_command(void *state, Reader *body)
{
    Rig *rig = state;
    uint8_t choices = reader_u8(body);
    CommandFrame frame = {.kind = reader_u8(body), .recall = choices & AS_RECALL};
    frame.op = choices & WITH_OLD_OP ? rig->last_id : ++rig->last_id;
    frame.body = body->rest;
    if (record_check(&CommandFrame_type, &frame, NULL) == ACCEPTED)
        rig_send_frame(rig, player_chosen(choices), frame);
}

/* Only this step passes time. */
static void move_for_a_while(void *state, Reader *body)
{
    Rig *rig = state;
    uint64_t player = player_chosen(reader_u8(body));
    int ticks = reader_u8(body) % MOVE_TICK_LIMIT;
    PlayerInput input = {.move_x = (int8_t)reader_u8(body)};
    input.move_z = (int8_t)reader_u8(body);
    input.buttons = reader_u16(body);
    input.aim_yaw = reader_u16(body);
    input.aim_pitch = (int16_t)reader_u16(body);
    for (; ticks >= 0 && zone_tick(rig->zone) < TICK_LIMIT; ticks--) {
        input.sequence = ++rig->sequences[player];
        *ARRAY_PUSH(&rig->inputs) = (ZoneInput){ZONE_INPUT_MOVE, player, .move = input};
        rig_step(rig);
    }
}

static void ask(Rig *rig, const Method *method, Bytes encoded)
{
    const void *request = checked_decode(method->request, encoded, &rig->arena);
    if (request && rig->services.fixture_count + rig->inputs.count < RIG_LIST_LIMIT / 2)
        rig_request(rig, method, request);
}

static void spawn_entity(void *state, Reader *body)
{
    ask(state, &sim_spawn_method, body->rest);
}

static void remove_entity(void *state, Reader *body)
{
    ask(state, &sim_remove_entity_method, body->rest);
}

static void apply_effect(void *state, Reader *body)
{
    ask(state, &sim_apply_effect_method, body->rest);
}

static void cure_effect(void *state, Reader *body)
{
    ask(state, &sim_cure_effect_method, body->rest);
}

static void set_meter(void *state, Reader *body)
{
    ask(state, &sim_set_meter_method, body->rest);
}

static void change_topics(void *state, Reader *body)
{
    ask(state, &sim_topics_changed_method, body->rest);
}

static void rejoin(void *state, Reader *body)
{
    Rig *rig = state;
    if (zone_tick(rig->zone) >= TICK_LIMIT)
        return;
    uint64_t player = player_chosen(reader_u8(body));
    rig_leave(rig, player);
    rig_join(rig, player, (Vec3){0});
}

static Rig *open_scene(void)
{
    static const char *const items[] = {"sphere", "wood", "stone", "shell", "berry", "treat"};
    Rig *rig = sandbox_create();
    rig_open(rig, "sandbox", 1);
    rig->services.players[ANN].weapon = "axe";
    rig->services.players[BEN].weapon = "shotgun";
    for (uint64_t player = ANN; player <= BEN; player++) {
        for (size_t index = 0; index < COUNT_OF(items); index++)
            services_give(rig, player, items[index], 20);
        services_give_pal(rig, player);
        rig->services.players[player].pals->level = 5; /* at which a sprout evolves */
        rig->services.players[player].account_id = player;
    }
    rig_join(rig, ANN, (Vec3){0});
    rig_join(rig, BEN, (Vec3){0.8F, 0, -0.5F});
    sandbox_furnish(rig);
    rig_run(rig, 0.1);
    return rig;
}

static bool take_script(Bytes script)
{
    static FuzzStep *const steps[] = {
        [COMMAND] = give_command, [MOVE] = move_for_a_while, [SPAWN] = spawn_entity,
        [REMOVE] = remove_entity, [REJOIN] = rejoin,         [APPLY] = apply_effect,
        [CURE] = cure_effect,     [SET_METER] = set_meter,   [TOPICS] = change_topics,
    };
    Rig *rig = open_scene();
    steps_run(script, steps, COUNT_OF(steps), rig);
    bool was_answered = rig_count_events(rig, ANN, EVENT_DONE) > 0;
    sandbox_destroy(rig);
    return was_answered;
}

static void seed_command(Seeds *seeds, uint8_t kind, const void *body, uint8_t ticks)
{
    seed_record_step(seeds, COMMAND, BYTES_OF(0, kind), command_type(kind)->record, body);
    seed_step(seeds, MOVE, BYTES_OF(0, ticks, 0, 0, 0, 0, 0, 0, 0, 0));
}

static void seed_finish_with_release(Seeds *seeds)
{
    seed_command(seeds, COMMAND_RELEASE, NULL, 1);
    seed_finish(seeds);
}

static void seed_status(Seeds *seeds, uint32_t id)
{
    seed_record_step(seeds, APPLY, NO_BYTES, &EffectOrder_type, &(EffectOrder){id, {"burn"}});
    seed_record_step(seeds, APPLY, NO_BYTES, &EffectOrder_type, &(EffectOrder){id, {"poison"}});
    seed_record_step(seeds, SET_METER, NO_BYTES, &MeterOrder_type,
                     &(MeterOrder){id, {"hunger", 0}});
    seed_command(seeds, COMMAND_USE_ITEM, &(StackChoice){.index = 4}, 20);
    seed_command(seeds, COMMAND_SUMMON, &(SummonOrder){0}, 40);
    seed_command(seeds, COMMAND_USE_ITEM, &(StackChoice){.index = 5}, 40);
    seed_record_step(seeds, CURE, NO_BYTES, &EffectOrder_type, &(EffectOrder){id, {"burn"}});
    seed_step(seeds, REJOIN, BYTES_OF(0));
    seed_finish_with_release(seeds);
}

static void seed_chat(Seeds *seeds)
{
    AccountMessage posted = {{CHAT_GROUP, BEN, "Ben", "Hello", .id = 9}, BEN};
    TopicView views[] = {
        {ANN, 2, .membership = {7, "Herd", RANK_LEADER}},
        {topic_subject(TOPIC_GROUP, 7), 2, 9, .posted = posted},
        {topic_subject(TOPIC_WORLD, 0), 2, .last_id = 9},
        {topic_subject(TOPIC_ACCOUNT, BEN), 2, .blocks = {&(BlockedAccount){ANN}, 1}},
    };
    seed_record_step(seeds, TOPICS, NO_BYTES, &TopicViews_type,
                     &(TopicViews){{views, COUNT_OF(views)}});
    for (ChatChannel channel = 0; channel < CHAT_CHANNEL_COUNT; channel++)
        seed_command(
            seeds, COMMAND_SAY,
            &(Say){channel, "H\xC3\xA9 \xF0\x9F\x90\x91", channel == CHAT_DIRECT ? BEN : 0}, 2);
    seed_step(seeds, REJOIN, BYTES_OF(0));
    seed_finish_with_release(seeds);
}

static void seed_building(Seeds *seeds)
{
    for (uint32_t id = PIECE_ID_BIT + 1; id <= PIECE_ID_BIT + SANDBOX_HUT_SIZE; id++) {
        for (size_t index = 0; index < SANDBOX_HUT_SIZE; index++)
            seed_command(seeds, COMMAND_BUILD, &sandbox_hut[index], 1);
        seed_command(seeds, COMMAND_SET_ACCESS, &(AccessOrder){id, id % 3}, 1);
        seed_command(seeds, COMMAND_INTERACT, &(Target){.target = id}, 30);
        seed_command(seeds, COMMAND_ATTACK, &(Aim){.yaw = -2.8F, .pitch = -0.2F}, 30);
        seed_command(seeds, COMMAND_REPAIR, &(RepairOrder){id}, 1);
        seed_command(seeds, COMMAND_DEMOLISH, &(DemolishOrder){id, id % 2}, 10);
        seed_record_step(seeds, REMOVE, NO_BYTES, &EntityChoice_type, &(EntityChoice){id});
        seed_finish_with_release(seeds);
    }
}

static void seed_command_of_bens(Seeds *seeds, uint8_t kind, const void *body)
{
    seed_record_step(seeds, COMMAND, BYTES_OF(BY_BEN, kind), command_type(kind)->record, body);
}

/* The players are the first two entities, and their creatures have the first two ids. */
static void seed_creatures(Seeds *seeds)
{
    const TradeOffer offer = {{&(ItemCount){"wood", 3}, 1}, {&(PalChoice){ANN}, 1}};
    for (int ending = 0; ending < 3; ending++) {
        seed_command(seeds, COMMAND_TRADE, &(TradeTarget){BEN}, 1);
        seed_command_of_bens(seeds, COMMAND_TRADE, &(TradeTarget){ANN});
        seed_command(seeds, COMMAND_CLOSE_MENU, NULL, 1);
        seed_command(seeds, COMMAND_TRADE_OFFER, &offer, 2);
        seed_command(seeds, COMMAND_TRADE_ACCEPT, &(TradeAcceptance){2}, 1);
        if (ending == 1)
            seed_command(seeds, COMMAND_SUMMON, &(SummonOrder){0}, 40);
        if (ending == 2)
            seed_step(seeds, REJOIN, BYTES_OF(0));
        seed_command_of_bens(seeds, COMMAND_TRADE_ACCEPT, &(TradeAcceptance){2});
        seed_command(seeds, COMMAND_CLOSE_MENU, NULL, 3);
        seed_finish_with_release(seeds);
    }
    SpawnRequest individual = {ENTITY_CREATURE,
                               "ember",
                               {3, 0, 3},
                               .level = 9,
                               .sex = GIVEN_MALE,
                               .talents = {1, 50, 100},
                               .traits = {&(PalTrait){"mending"}, 1}};
    seed_record_step(seeds, SPAWN, NO_BYTES, &SpawnRequest_type, &individual);
    seed_record_step(seeds, SPAWN, NO_BYTES, &SpawnRequest_type,
                     &(SpawnRequest){ENTITY_STATION, "nest", .position = {-1, 0, -2}});
    seed_command(seeds, COMMAND_SUMMON, &(SummonOrder){0}, 40);
    seed_command(seeds, COMMAND_EVOLVE, &(EvolutionOrder){ANN, .into = "bramble"}, 3);
    seed_command(seeds, COMMAND_BREED, &(BreedOrder){SEED_TARGETS + 2, BEN, CAL}, 3);
    seed_finish_with_release(seeds);
}

static void seed_scripted(Seeds *seeds)
{
    const ScriptCommand commands[] = {
        {"claim_gift", NULL},
        {"buy", "{\"item\":\"sphere\",\"count\":2}"},
        {"sell", "{\"item\":\"wood\"}"},
    };
    for (size_t type = 0; type < default_pack()->objects.count; type++) {
        SpawnRequest object = {ENTITY_OBJECT, default_pack()->objects.items[type].key,
                               .position = {0, 0, 1}};
        seed_record_step(seeds, SPAWN, NO_BYTES, &SpawnRequest_type, &object);
        for (size_t index = 0; index < COUNT_OF(commands); index++)
            seed_command(seeds, COMMAND_SCRIPT, &commands[index], 3);
        seed_command(seeds, COMMAND_INTERACT, &(Target){.target = SEED_TARGETS + 1}, 50);
        seed_finish_with_release(seeds);
    }
}

static void sow_scripts(Seeds *seeds)
{
    seed_scripted(seeds);
    seed_creatures(seeds);
    seed_building(seeds);
    seed_chat(seeds);
    for (uint8_t kind = 1; command_type(kind); kind++) {
        seed_command(seeds, kind, sample_least(command_type(kind)->record, &seeds->arena), 30);
        seed_finish_with_release(seeds);
    }
    for (uint32_t id = 1; id <= SEED_TARGETS; id++) {
        seed_command(seeds, COMMAND_INTERACT, &(Target){.target = id}, 20);
        seed_command(seeds, COMMAND_CRAFT, &(CraftOrder){id, "sphere", 2}, 2);
        seed_command(seeds, COMMAND_DEPOSIT, sample_least(&PartOfStack_type, &seeds->arena), 2);
        seed_command(seeds, COMMAND_SUMMON, &(SummonOrder){0}, 40);
        seed_command(seeds, COMMAND_ORDER_WORK, &(WorkOrder){"wood", id, true}, 10);
        seed_command(seeds, COMMAND_TAKE, &(TakeOrder){id}, 30);
        seed_command(seeds, COMMAND_THROW, &(Aim){.pitch = -0.5F}, 30);
        seed_record_step(seeds, REMOVE, NO_BYTES, &EntityChoice_type, &(EntityChoice){id});
        seed_finish_with_release(seeds);
        seed_status(seeds, id);
    }
    seed_record_step(seeds, SPAWN, NO_BYTES, &SpawnRequest_type,
                     &(SpawnRequest){ENTITY_CREATURE, "barrowhorn", {3, 0, 3}, .hp = 50});
    seed_command(seeds, COMMAND_USE_SKILL, &(SkillUse){"axe", {.yaw = 1}}, 50);
    seed_step(seeds, REJOIN, BYTES_OF(BY_BEN));
    seed_finish_with_release(seeds);
}

static const FuzzParser parsers[] = {{'c', take_script, sow_scripts}};

FUZZ_TARGET(commands, parsers);
