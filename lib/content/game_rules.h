/* The numbers of the rules that belong to no one row: a pack's rules.json. */
#pragma once

#include "content/building.h"
#include "content/individuals.h"
#include "content/items.h"
#include "content/partner_rules.h"
#include "content/props.h"

typedef struct {
    double base_stats[STAT_COUNT]; /* STAT-1 */
    BodySize body;
    float chest_height_m; /* where aim starts */
    double heal_per_s;    /* STAT-5 */
    double heal_delay_s;
    double hit_stun_s; /* MOVE-5 */
    double hit_grace_s;
    double combat_s;            /* how long a fight counts after its last hit (LEAVE-2) */
    const Skill *unarmed_skill; /* STAT-4 */
    const Skill *throw_skill;   /* CAP-1: its projectile captures */
} PlayerRules;

/* MOVE-1 */
typedef struct {
    double speed_factor;
    double stamina_per_s;
    double min_stamina;
} SprintRules;

/* MOVE-3 */
typedef struct {
    float speed;
    float sink_speed;
} GlideRules;

/* MOVE-4 */
typedef struct {
    double stamina;
    double duration_s;
    double invincible_s;
    double reuse_s; /* from its start */
    float speed;
} RollRules;

/* MOVE-6 */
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

/* STA-1, STA-2 */
typedef struct {
    double refill_per_s;
    double refill_delay_s;
    double break_stun_s;
} StaminaRules;

typedef struct {
    double same_element_factor; /* DMG-1 */
    double weak_point_factor;
    double min_to_player;
    double strong_factor; /* DMG-2 */
    double weak_factor;
    double weak_point_dot; /* DMG-3 */
    double knockback_s;    /* DMG-4 */
    double kill_share;     /* LVL-3: the share of the damage that earns credit */
    double max_rewind_s;   /* how far back a hit test may look */
    double pvp_factor;     /* PVP-1 */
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

/* INV-6 */
typedef struct {
    float distance_m;
    double hold_s;
    double lifetime_s; /* 0 is for ever */
    int per_player;
} PileRules;

/* INT-6 */
typedef struct {
    float pick_ray_m; /* INT-1 */
    float pick_radius_m;
    double pick_interval_s;
    float item_reach_m;
    double item_hold_s;
    float auto_pickup_m; /* ITEM-1 */
    float container_reach_m;
    float station_reach_m;
    double station_hold_s;
    double cancel_hold_s;
    float giver_reach_m;
    float site_reach_m;
    float stone_reach_m;
    float dungeon_reach_m;
    float quest_reach_m; /* QST-1, QST-4 */
    double menu_idle_s;  /* BOX-3, CRAFT-2 */
} InteractionRules;

typedef struct {
    int rolls_per_node; /* NODE-2: s is max HP over this */
    int destruction_rolls;
    float drop_radius_m; /* NODE-3 */
    double drop_delay_s;
    double drop_lifetime_s; /* 0 is for ever */
    double earner_only_s;   /* for which nobody else may take a drop (ITEM-1) */
    double respawn_s;       /* NODE-4 */
} HarvestRules;

typedef struct {
    double work_interval_s;      /* CRAFT-4 */
    double menu_after_collect_s; /* CRAFT-2 */
    double collect_after_work_s; /* CRAFT-6 */
    double anyone_cancels_s;     /* CRAFT-7 */
} CraftingRules;

typedef struct {
    int party_size;        /* PAL-1 */
    double max_resistance; /* CAP-2 */
    /* CAP-4, falling: S is 1, plus 1 for each of these that r is below. */
    CONTENT_LIST(double) segment_thresholds;
    double fill_base; /* CAP-5: a further segment fills while u < fill_base + fill_per_chance * r */
    double fill_per_chance;
    double reveal_intro_s; /* CAP-6 */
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
    double patrol_min_s; /* AI-1 */
    double patrol_max_s;
    float patrol_radius_m;
    double select_s; /* AI-2 */
    float drop_target_m;
    double aim_s;
    float retreat_within_m;
    float retreat_to_m;
    float retreat_speed;
    float chase_margin_m; /* AI-3 */
    double corpse_s;      /* DIE-2 */
    double respawn_s;     /* AI-7 */
    float seen_within_m;  /* DEX-4 */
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
    float fog_radius_m; /* MAP-1 */
    double fog_interval_s;
    float stone_arrival_m; /* MAP-3 */
    float safe_radius_m;   /* around a map's spawn (AI-8, PVP-1) */
    double day_s;          /* CLOCK-1 */
    float chat_near_m;     /* how far `near` carries */
    int chat_burst;        /* messages that a player may send at once */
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
