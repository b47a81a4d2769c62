#include "content/format/notation.h"
#include "messages/inventory.h"
#include "messages/pals.h"

enum {
    SEGMENT_THRESHOLD_LIMIT = 15,
    ROLL_LIMIT = 100,
    PLAYER_PILE_LIMIT = 256,
    WORLD_PLAYER_LIMIT = 1000,
    RATE_LIMIT = 100,
};

static const ShapeField player_fields[] = {
    FIELD(PlayerRules, base_stats, "At level 1, without gear (STAT-1).", OBJECT(base_stats_shape)),
    FIELD(PlayerRules, body, "What collides and can be hit.", OBJECT(body_shape)),
    FIELD(PlayerRules, chest_height_m, "Where aim starts.", METRES),
    FIELD(PlayerRules, heal_per_s, "HP regained (STAT-5).", AMOUNT),
    FIELD(PlayerRules, heal_delay_s, "Unhurt for this long first.", SECONDS),
    FIELD(PlayerRules, hit_stun_s, "After a damaging hit (MOVE-5).", SECONDS),
    FIELD(PlayerRules, hit_grace_s, "Further hits are ignored for this long.", SECONDS),
    FIELD(PlayerRules, combat_s, "How long a hit bars travel, and a quitter stays (LEAVE-2).",
          SECONDS, DEFAULT(10), SERVER_ONLY),
    FIELD(PlayerRules, unarmed_skill, "Used with no weapon (STAT-4).", REFERENCE(Skill)),
    FIELD(PlayerRules, throw_skill, "Throws a sphere (CAP-1).", REFERENCE(Skill)),
};

static const Shape player_shape = {SHAPE(PlayerRules, player_fields)};

static const ShapeField sprint_fields[] = {
    FIELD(SprintRules, speed_factor, "Times the final run speed.", NUMBER(1, 10)),
    FIELD(SprintRules, stamina_per_s, "Spent while it lasts.", AMOUNT),
    FIELD(SprintRules, min_stamina, "It ends below this.", AMOUNT),
};

static const Shape sprint_shape = {SHAPE(SprintRules, sprint_fields)};

static const ShapeField glide_fields[] = {
    FIELD(GlideRules, speed, "Metres a second, along the aim.", SPEED),
    FIELD(GlideRules, sink_speed, "Metres a second, downward.", SPEED, POSITIVE),
};

static const Shape glide_shape = {SHAPE(GlideRules, glide_fields)};

static const ShapeField roll_fields[] = {
    FIELD(RollRules, stamina, "What it costs.", AMOUNT),
    FIELD(RollRules, duration_s, "How long it lasts.", SECONDS, POSITIVE),
    FIELD(RollRules, invincible_s, "From its start.", SECONDS),
    FIELD(RollRules, reuse_s, "From one start to the next.", SECONDS),
    FIELD(RollRules, speed, "Metres a second.", SPEED),
};

static const Shape roll_shape = {SHAPE(RollRules, roll_fields)};

static const ShapeField movement_fields[] = {
    FIELD(MovementRules, gravity, "Metres a second squared (MOVE-6).", SPEED, POSITIVE),
    FIELD(MovementRules, max_fall_speed, "Metres a second.", SPEED, POSITIVE),
    FIELD(MovementRules, step_height_m, "Ledges up to this are walked over.", METRES),
    NAMED_FIELD(MovementRules, slope_limit, "slope_limit_degrees", "The steepest walk.",
                DEGREES(0, 89)),
    FIELD(MovementRules, fall_after_s, "Airborne for this long is falling.", SECONDS),
    FIELD(MovementRules, land_after_s, "Grounded for this long ends a fall.", SECONDS),
    FIELD(MovementRules, sprint, "Running faster, for stamina (MOVE-1).", OBJECT(sprint_shape)),
    FIELD(MovementRules, glide, "Under the glider (MOVE-3).", OBJECT(glide_shape)),
    FIELD(MovementRules, roll, "The dodge (MOVE-4).", OBJECT(roll_shape)),
};

static const Shape movement_shape = {SHAPE(MovementRules, movement_fields)};

static const ShapeField stamina_fields[] = {
    FIELD(StaminaRules, refill_per_s, "Stamina regained (STA-1).", AMOUNT),
    FIELD(StaminaRules, refill_delay_s, "Counted from its last drop.", SECONDS),
    FIELD(StaminaRules, break_stun_s, "When damage empties it (STA-2).", SECONDS),
};

static const Shape stamina_shape = {SHAPE(StaminaRules, stamina_fields)};

static const ShapeField damage_fields[] = {
    FIELD(DamageRules, same_element_factor, "For the attacker's own element (DMG-1).", FACTOR),
    FIELD(DamageRules, weak_point_factor, "On a weak point.", FACTOR),
    FIELD(DamageRules, min_to_player, "Defence leaves at least this.", AMOUNT),
    FIELD(DamageRules, strong_factor, "From the stronger element (DMG-2).", FACTOR),
    FIELD(DamageRules, weak_factor, "From the weaker element.", FACTOR),
    FIELD(DamageRules, weak_point_dot, "Below this a hit is from behind (DMG-3).", NUMBER(-1, 1)),
    FIELD(DamageRules, knockback_s, "How long the slide takes (DMG-4).", SECONDS, POSITIVE),
    FIELD(DamageRules, kill_share, "Of the damage, to earn a kill (LVL-3).", FRACTION),
    FIELD(DamageRules, max_rewind_s, "How far back a hit test may look.", NUMBER(0, 0.2)),
    FIELD(DamageRules, pvp_factor, "Between players and their partners (PVP-1).", FACTOR,
          DEFAULT(0.5)),
};

static const Shape damage_shape = {SHAPE(DamageRules, damage_fields)};

static const ShapeField slot_fields[] = {
    FIELD(EquipmentSlot, key, "Names the slot in REST and saved data. Never change one.", KEY),
    FIELD(EquipmentSlot, kind, "The gear that it takes.", CHOICE(GearKind_names)),
};

static void slot_check(Loader *loader, void *object)
{
    const EquipmentSlot *slot = object;
    if (slot->kind == GEAR_NONE)
        loader_error_at(loader, "kind", "must be a kind of gear");
}

static const Shape slot_shape = {SHAPE(EquipmentSlot, slot_fields), .check = slot_check};

static const ShapeField inventory_fields[] = {
    FIELD(InventoryRules, bag_slots, "Stacks in a bag (INV-1).", INTEGER(1, BAG_SLOT_LIMIT)),
    FIELD(InventoryRules, stack_cap, "Items in a stack.", INTEGER(1, USUAL_COUNT_LIMIT)),
    FIELD(InventoryRules, equipment_slots, "In the order that they fill (INV-8).",
          OBJECT(slot_shape), LIST_OF_SOME(EQUIPMENT_SLOT_LIMIT), UNIQUE_BY(key)),
};

static void inventory_check(Loader *loader, void *object)
{
    const InventoryRules *rules = object;
    for (size_t i = 0; i < rules->equipment_slots.count; i++) {
        if (rules->equipment_slots.items[i].kind == GEAR_WEAPON)
            return;
    }
    loader_error_at(loader, "equipment_slots", "needs a slot for a weapon");
}

static const Shape inventory_shape = {SHAPE(InventoryRules, inventory_fields),
                                      .check = inventory_check};

static const ShapeField pile_fields[] = {
    FIELD(PileRules, distance_m, "How far ahead a drop lands (INV-6).", METRES),
    FIELD(PileRules, hold_s, "To pick one up; 0 is at once.", SECONDS),
    FIELD(PileRules, lifetime_s, "0 is for ever.", SECONDS),
    FIELD(PileRules, per_player, "Past this a drop is refused.", INTEGER(0, PLAYER_PILE_LIMIT)),
};

static const Shape piles_shape = {SHAPE(PileRules, pile_fields)};

static const ShapeField interaction_fields[] = {
    FIELD(InteractionRules, pick_ray_m, "The camera ray that picks a target (INT-1).", METRES),
    FIELD(InteractionRules, pick_radius_m, "How near that ray must pass.", METRES),
    FIELD(InteractionRules, pick_interval_s, "Between picks.", SECONDS),
    FIELD(InteractionRules, item_reach_m, "To pick an item up (INT-6).", METRES),
    FIELD(InteractionRules, item_hold_s, "For an item that takes a hold (ITEM-1).", SECONDS),
    FIELD(InteractionRules, auto_pickup_m, "Loot this near is taken unasked.", METRES),
    FIELD(InteractionRules, container_reach_m, "To open a container.", METRES),
    FIELD(InteractionRules, station_reach_m, "To use a station.", METRES),
    FIELD(InteractionRules, station_hold_s, "To use a station.", SECONDS),
    FIELD(InteractionRules, cancel_hold_s, "To cancel a job.", SECONDS),
    FIELD(InteractionRules, giver_reach_m, "To talk to a giver.", METRES),
    FIELD(InteractionRules, site_reach_m, "To deliver to a build site.", METRES),
    FIELD(InteractionRules, stone_reach_m, "To activate a travel stone.", METRES),
    FIELD(InteractionRules, dungeon_reach_m, "To use an entrance, a lever or a portal.", METRES),
    FIELD(InteractionRules, quest_reach_m, "To accept or turn in (QST-1, QST-4).", METRES),
    FIELD(InteractionRules, menu_idle_s, "An unused menu closes (CRAFT-2).", SECONDS, POSITIVE),
};

static const Shape interaction_shape = {SHAPE(InteractionRules, interaction_fields)};

static const ShapeField harvest_fields[] = {
    FIELD(HarvestRules, rolls_per_node, "Spread over its HP (NODE-2).", INTEGER(1, ROLL_LIMIT)),
    FIELD(HarvestRules, destruction_rolls, "Added by the last hit.", INTEGER(0, ROLL_LIMIT)),
    FIELD(HarvestRules, drop_radius_m, "Drops land within it (NODE-3).", METRES),
    FIELD(HarvestRules, drop_delay_s, "Before a drop can be taken.", SECONDS),
    FIELD(HarvestRules, drop_lifetime_s, "0 is for ever.", SECONDS),
    FIELD(HarvestRules, earner_only_s, "Until then only its earner may take a drop (ITEM-1).",
          SECONDS, DEFAULT(10), SERVER_ONLY),
    FIELD(HarvestRules, respawn_s, "Before a node returns (NODE-4).", SECONDS),
};

static const Shape harvest_shape = {SHAPE(HarvestRules, harvest_fields)};

static const ShapeField crafting_fields[] = {
    FIELD(CraftingRules, work_interval_s, "Between strokes of work (CRAFT-4).", SECONDS, POSITIVE),
    FIELD(CraftingRules, menu_after_collect_s, "No menu opens this soon (CRAFT-2).", SECONDS),
    FIELD(CraftingRules, collect_after_work_s, "No collecting this soon (CRAFT-6).", SECONDS),
    FIELD(CraftingRules, anyone_cancels_s, "Then anyone may cancel a job (CRAFT-7).", SECONDS),
};

static const Shape crafting_shape = {SHAPE(CraftingRules, crafting_fields)};

static const ShapeField capture_fields[] = {
    FIELD(CaptureRules, party_size, "Creatures in a party (PAL-1).", INTEGER(1, PARTY_LIMIT)),
    FIELD(CaptureRules, max_resistance, "Caps a species' resistance (CAP-2).", FRACTION),
    FIELD(CaptureRules, segment_thresholds, "Odds below each add a segment (CAP-4).", FRACTION,
          LIST_OF_ANY(SEGMENT_THRESHOLD_LIMIT)),
    FIELD(CaptureRules, fill_base, "A failure's chance to fill a segment (CAP-5).", FRACTION),
    FIELD(CaptureRules, fill_per_chance, "Times the odds, added to that.", FRACTION),
    FIELD(CaptureRules, reveal_intro_s, "Before the segments (CAP-6).", SECONDS),
    FIELD(CaptureRules, reveal_segment_s, "For each filled segment.", SECONDS),
    FIELD(CaptureRules, reveal_gap_s, "Between two segments.", SECONDS),
    FIELD(CaptureRules, reveal_outro_s, "After the segments.", SECONDS),
};

static void capture_check(Loader *loader, void *object)
{
    const CaptureRules *rules = object;
    for (size_t i = 1; i < rules->segment_thresholds.count; i++) {
        if (rules->segment_thresholds.items[i] >= rules->segment_thresholds.items[i - 1]) {
            loader_error_at(loader, "segment_thresholds", "must each be below the one before");
            return;
        }
    }
}

static const Shape capture_shape = {SHAPE(CaptureRules, capture_fields), .check = capture_check};

static const ShapeField tactics_fields[] = {
    FIELD(TacticsRules, long_after_back_factor, "For long skills, after a back one.", AMOUNT),
    FIELD(TacticsRules, long_after_long_factor, "Else for long skills, after a long one.", AMOUNT),
    FIELD(TacticsRules, far_m, "A target beyond this is far.", METRES),
    FIELD(TacticsRules, long_when_far_factor, "Else for long skills, if it is far.", AMOUNT),
    FIELD(TacticsRules, near_m, "A target within this is near.", METRES),
    FIELD(TacticsRules, weave_when_near_factor, "Else for weave skills, if it is near.", AMOUNT),
    FIELD(TacticsRules, back_when_behind_weight, "Else of back skills, if it is behind.", AMOUNT),
};

static const Shape tactics_shape = {SHAPE(TacticsRules, tactics_fields)};

static const ShapeField creature_fields[] = {
    FIELD(CreatureRules, patrol_min_s, "The shortest time between strolls (AI-1).", SECONDS),
    FIELD(CreatureRules, patrol_max_s, "The longest.", SECONDS),
    FIELD(CreatureRules, patrol_radius_m, "How far a stroll goes.", METRES),
    FIELD(CreatureRules, select_s, "The pause before each attack (AI-2).", SECONDS),
    FIELD(CreatureRules, drop_target_m, "A target further off is forgotten.", METRES),
    FIELD(CreatureRules, aim_s, "The pause after picking a skill.", SECONDS),
    FIELD(CreatureRules, retreat_within_m, "Nearer than this, it backs off.", METRES),
    FIELD(CreatureRules, retreat_to_m, "How far from the target it backs off to.", METRES),
    FIELD(CreatureRules, retreat_speed, "Metres a second.", SPEED, POSITIVE),
    FIELD(CreatureRules, chase_margin_m, "It gives up this far past its range (AI-3).", METRES),
    FIELD(CreatureRules, corpse_s, "How long a corpse stays (DIE-2).", SECONDS),
    FIELD(CreatureRules, respawn_s, "After a death or capture (AI-7).", SECONDS),
    FIELD(CreatureRules, seen_within_m, "A species this near counts as seen (DEX-4).", SIGHT_METRES,
          DEFAULT(15)),
    FIELD(CreatureRules, tactics, "How tags change weights (AI-5).", OBJECT(tactics_shape)),
};

static void creatures_check(Loader *loader, void *object)
{
    const CreatureRules *rules = object;
    CHECK_NOT_BELOW(loader, rules, patrol_max_s, patrol_min_s);
}

static const Shape creatures_shape = {SHAPE(CreatureRules, creature_fields),
                                      .check = creatures_check};

/* Every world starts with rates of 1, so a range always holds that. */
static const ShapeField rate_range_fields[] = {
    FIELD(SettingRange, min, "The lowest.", FRACTION, DEFAULT(0)),
    FIELD(SettingRange, max, "The highest.", NUMBER(1, RATE_LIMIT), DEFAULT(20)),
};

static const Shape rate_range_shape = {.name = "RateRange",
                                       .size = sizeof(SettingRange),
                                       .fields = rate_range_fields,
                                       .field_count = COUNT_OF(rate_range_fields)};

static const ShapeField day_range_fields[] = {
    FIELD(SettingRange, min, "The shortest day.", SECONDS, .min = 1, DEFAULT(10)),
    FIELD(SettingRange, max, "The longest day.", SECONDS, .min = 1, DEFAULT(86400)),
};

static void day_range_check(Loader *loader, void *object)
{
    const SettingRange *range = object;
    CHECK_NOT_BELOW(loader, range, max, min);
}

static const Shape day_range_shape = {SHAPE(SettingRange, day_range_fields),
                                      .check = day_range_check};

#define RATE_RANGE OBJECT(rate_range_shape), DEFAULT({})

static const ShapeField bounds_fields[] = {
    FIELD(SettingBounds, max_players, "The highest max_players.", INTEGER(1, WORLD_PLAYER_LIMIT),
          DEFAULT(256)),
    FIELD(SettingBounds, xp_rate, "Times all XP but an admin's.", RATE_RANGE),
    FIELD(SettingBounds, drop_rate, "Times the drops of nodes and creatures.", RATE_RANGE),
    FIELD(SettingBounds, capture_rate, "Times the odds of a capture.", RATE_RANGE),
    FIELD(SettingBounds, damage_dealt_rate, "Times what players and partners deal.", RATE_RANGE),
    FIELD(SettingBounds, damage_taken_rate, "Times what players and partners take.", RATE_RANGE),
    FIELD(SettingBounds, day_s, "The pack's own day_s is always allowed.", OBJECT(day_range_shape),
          DEFAULT({})),
};

static const Shape bounds_shape = {SHAPE(SettingBounds, bounds_fields)};

static const ShapeField world_fields[] = {
    FIELD(WorldRules, start_map, "Where a new player appears.", REFERENCE(GameMap)),
    FIELD(WorldRules, interest_radius_m, "How far a player sees entities.", METRES, .min = 1),
    FIELD(WorldRules, fog_radius_m, "How far around a player fog lifts (MAP-1).", METRES),
    FIELD(WorldRules, fog_interval_s, "How often it does.", SECONDS, POSITIVE),
    FIELD(WorldRules, stone_arrival_m, "How far in front of a stone travel ends (MAP-3).", METRES),
    FIELD(WorldRules, safe_radius_m, "No unprovoked attack is this near a spawn (AI-8, PVP-1).",
          METRES, DEFAULT(30)),
    FIELD(WorldRules, day_s, "How long 24 hours take (CLOCK-1).", SECONDS, .min = 1, DEFAULT(1440)),
    FIELD(WorldRules, chat_near_m, "How far `near` carries (CHAT-1).", METRES, DEFAULT(40)),
    FIELD(WorldRules, chat_burst, "Messages that a player may send at once (CHAT-3).",
          INTEGER(1, 100), DEFAULT(5)),
    FIELD(WorldRules, chat_interval_s, "Then one in this time.", NUMBER(0.1, 3600), DEFAULT(1)),
    FIELD(WorldRules, max_players, "Who may play at once in a new private world (WORLD-3).",
          INTEGER(1, WORLD_PLAYER_LIMIT), DEFAULT(32)),
    FIELD(WorldRules, bounds, "What a world's settings may be (WORLD-3).", OBJECT(bounds_shape),
          DEFAULT({})),
};

static void world_check(Loader *loader, void *object)
{
    const WorldRules *rules = object;
    if (rules->max_players > rules->bounds.max_players)
        loader_error_at(loader, "max_players", "must not be above bounds.max_players");
}

static const Shape world_shape = {SHAPE(WorldRules, world_fields), .check = world_check};

static const ShapeField rules_fields[] = {
    FIELD(GameRules, player, "The player's character.", OBJECT(player_shape)),
    FIELD(GameRules, movement, "Walking and falling.", OBJECT(movement_shape)),
    FIELD(GameRules, stamina, "For players and creatures.", OBJECT(stamina_shape)),
    FIELD(GameRules, damage, "The damage formula.", OBJECT(damage_shape)),
    FIELD(GameRules, inventory, "The bag and equipment.", OBJECT(inventory_shape)),
    FIELD(GameRules, piles, "What players drop.", OBJECT(piles_shape)),
    FIELD(GameRules, interaction, "Reach and hold times.", OBJECT(interaction_shape)),
    FIELD(GameRules, harvest, "Nodes and their drops.", OBJECT(harvest_shape)),
    FIELD(GameRules, crafting, "Work at stations.", OBJECT(crafting_shape)),
    FIELD(GameRules, capture, "Odds, the reveal and the party.", OBJECT(capture_shape)),
    FIELD(GameRules, partners, "Owned creatures.", OBJECT(partner_rules_shape)),
    FIELD(GameRules, individuals, "Talents and traits.", OBJECT(individual_rules_shape),
          DEFAULT({})),
    FIELD(GameRules, breeding, "Eggs and inheritance.", OBJECT(breeding_rules_shape), DEFAULT({})),
    FIELD(GameRules, trade, "Between two players.", OBJECT(trade_rules_shape), DEFAULT({})),
    FIELD(GameRules, creatures, "Wild behaviour.", OBJECT(creatures_shape), SERVER_ONLY),
    FIELD(GameRules, physics, "Props, shards, blasts and dents.", OBJECT(physics_rules_shape)),
    FIELD(GameRules, score, "Its counter and streaks.", OBJECT(score_rules_shape)),
    FIELD(GameRules, building, "Reach, claims and limits.", OBJECT(building_rules_shape),
          DEFAULT({})),
    FIELD(GameRules, world, "Zones.", OBJECT(world_shape)),
};

const Shape rules_shape = {SHAPE(GameRules, rules_fields)};

void rules_finish(Loader *loader, Content *content)
{
    content->rules.individuals.rolled |= content->traits.count > 0;
    const Skill *skill = content->rules.player.throw_skill;
    loader_enter_section(loader, SECTION_RULES);
    if (skill && !(skill->projectile && skill->projectile->captures))
        loader_error_at(loader, "player.throw_skill", "\"%s\" needs a projectile that captures",
                        skill->key);
}
