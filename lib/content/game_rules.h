/* The numbers of the rules that belong to no one row: a pack's rules.json. */
#pragma once

#include "content/building.h"
#include "content/individuals.h"
#include "content/items.h"
#include "content/partner_rules.h"
#include "content/props.h"

typedef struct {
    double base_stats[STAT_COUNT];
    BodySize body;
    float chest_height_m; /* where aim starts */
    double heal_per_s;
    double heal_delay_s;
    double hit_stun_s;
    double hit_grace_s;
    double combat_s; /* how long a fight counts after its last hit (LEAVE-2) */
    const Skill *unarmed_skill;
    const Skill *throw_skill; /* CAP-1: its projectile captures */
} PlayerRules;

typedef struct {
    double speed_factor;
    double stamina_per_s;
    double min_stamina;
} SprintRules;

typedef struct {
    float speed;
    float sink_speed;
} GlideRules;

typedef struct {
    double stamina;
    double duration_s;
    double invincible_s;
    double reuse_s; /* from its start */
    float speed;
} RollRules;

/* MOVE-6: how characters walk, fall and land. */
typedef struct {
    float gravity; /* positive */
    float max_fall_speed;
    float step_height_m;
    float slope_limit; /* the steepest ground that can be walked up */
    double fall_after_s;
    double land_after_s;
    SprintRules sprint;
    GlideRules glide;
    RollRules roll;
} MovementRules;

/* STA-1, STA-2: it returns after a delay, and a hit that empties it stuns. */
typedef struct {
    double refill_per_s;
    double refill_delay_s;
    double break_stun_s;
} StaminaRules;

typedef struct {
    double same_element_factor; /* DMG-1: if the attacker has the hit's element */
    double weak_point_factor;
    double min_to_player;
    double strong_factor; /* DMG-2: from the stronger element */
    double weak_factor;
    double weak_point_dot; /* DMG-3: how squarely from behind it must be hit */
    double knockback_s;
    double kill_share;   /* LVL-3: the share of the damage that earns credit */
    double max_rewind_s; /* how far back a hit test may look */
    double pvp_factor;   /* PVP-1: of the damage between players */
} DamageRules;

typedef struct {
    const char *key; /* "weapon_1" */
    GearKind kind;
} EquipmentSlot;

/* INV-1, INV-8. At least one slot is a weapon's, and the first of those starts active. */
typedef struct {
    int bag_slots;
    int stack_cap;
    CONTENT_LIST(EquipmentSlot) equipment_slots;
} InventoryRules;

/* INV-1, INV-11: the most that one stack of a bag or container holds. */
static inline int item_stack_cap(const InventoryRules *rules, const Item *item)
{
    if (!item->stackable)
        return 1;
    return item->stack_cap > 0 ? item->stack_cap : rules->stack_cap;
}

/* INV-6: what a player drops lies as one pile, which anyone can take. */
typedef struct {
    float distance_m;
    double hold_s;
    double lifetime_s; /* 0 is for ever */
    int per_player;
} PileRules;

/* INT-6: each kind of target has its reach and its hold. */
typedef struct {
    float pick_ray_m; /* INT-1: the camera's ray, which picks a target */
    float pick_radius_m;
    double pick_interval_s;
    float item_reach_m;
    double item_hold_s;
    float auto_pickup_m;
    float container_reach_m;
    float station_reach_m;
    double station_hold_s;
    double cancel_hold_s;
    float giver_reach_m;
    float site_reach_m;
    float stone_reach_m;
    float dungeon_reach_m;
    float quest_reach_m;
    double menu_idle_s; /* BOX-3, CRAFT-2: before an open container or station is freed */
} InteractionRules;

typedef struct {
    int rolls_per_node; /* NODE-2: s is max HP over this */
    int destruction_rolls;
    float drop_radius_m;
    double drop_delay_s;
    double drop_lifetime_s; /* 0 is for ever */
    double earner_only_s;   /* for which nobody else may take a drop (ITEM-1) */
    double respawn_s;
} HarvestRules;

typedef struct {
    double work_interval_s;
    double menu_after_collect_s;
    double collect_after_work_s; /* CRAFT-6: sooner, a hold joins the work instead */
    double anyone_cancels_s;     /* CRAFT-7: until then only the starter may */
} CraftingRules;

typedef struct {
    int party_size;
    double max_resistance; /* CAP-2: the most that a species takes off the chance */
    /* CAP-4, falling: S is 1, plus 1 for each of these that r is below. */
    CONTENT_LIST(double) segment_thresholds;
    double fill_base; /* CAP-5: a further segment fills while u < fill_base + fill_per_chance * r */
    double fill_per_chance;
    double reveal_intro_s;
    double reveal_segment_s;
    double reveal_gap_s;
    double reveal_outro_s;
} CaptureRules;

/* AI-5, in the order in which they are tried. */
typedef struct {
    double long_after_back_factor;
    double long_after_long_factor;
    float far_m;
    double long_when_far_factor;
    float near_m;
    double weave_when_near_factor;
    double back_when_behind_weight;
} TacticsRules;

/* Not in the client view. */
typedef struct {
    double patrol_min_s;
    double patrol_max_s;
    float patrol_radius_m;
    double select_s; /* AI-2: the pause before each attack */
    float drop_target_m;
    double aim_s;
    float retreat_within_m;
    float retreat_to_m;
    float retreat_speed;
    float chase_margin_m; /* AI-3: it gives up this far past a skill's range */
    double corpse_s;
    double respawn_s;
    float seen_within_m; /* DEX-4: this near, a species enters the dex as seen */
    TacticsRules tactics;
} CreatureRules;

typedef struct {
    double min;
    double max;
} SettingRange;

/* WORLD-3: what a world's owner may choose. */
typedef struct {
    int max_players;
    SettingRange xp_rate;
    SettingRange drop_rate;
    SettingRange capture_rate;
    SettingRange damage_dealt_rate;
    SettingRange damage_taken_rate;
    SettingRange day_s;
} SettingBounds;

typedef struct {
    const GameMap *start_map; /* where a new player appears */
    float interest_radius_m;
    float fog_radius_m;
    double fog_interval_s;
    float stone_arrival_m;
    float safe_radius_m; /* around a map's spawn (AI-8, PVP-1) */
    double day_s;
    float chat_near_m; /* how far `near` carries */
    int chat_burst;    /* messages that a player may send at once */
    double chat_interval_s;
    int max_players; /* of a private world, until its owner says otherwise (WORLD-3) */
    SettingBounds bounds;
} WorldRules;

typedef struct {
    PlayerRules player;
    MovementRules movement;
    StaminaRules stamina;
    DamageRules damage;
    InventoryRules inventory;
    PileRules piles;
    InteractionRules interaction;
    HarvestRules harvest;
    CraftingRules crafting;
    CaptureRules capture;
    PartnerRules partners;
    IndividualRules individuals;
    BreedingRules breeding;
    TradeRules trade;
    CreatureRules creatures;
    PhysicsRules physics;
    ScoreRules score;
    BuildingRules building;
    WorldRules world;
} GameRules;
