#include "content/format/notation.h"
#include "messages/pals.h"

static const ShapeField worker_fields[] = {
    FIELD(WorkerRules, search_m, "How far off its node and its store may be (PAL-5).", METRES),
    FIELD(WorkerRules, node_reach_m, "It strikes from within this.", METRES, POSITIVE),
    FIELD(WorkerRules, strike_min_s, "The shortest spell of striking.", SECONDS),
    FIELD(WorkerRules, strike_max_s, "The longest.", SECONDS),
    FIELD(WorkerRules, blow_interval_s, "Between two blows.", SECONDS, POSITIVE),
    FIELD(WorkerRules, blow_damage, "Of one blow, at level 1.", AMOUNT),
    FIELD(WorkerRules, load, "Items that it carries at once.", INTEGER(1, WORKER_LOAD_LIMIT)),
    FIELD(WorkerRules, lift_m, "It lifts drops within this.", METRES),
    FIELD(WorkerRules, store_reach_m, "It unloads from within this.", METRES, POSITIVE),
    FIELD(WorkerRules, unload_s, "How long that takes.", SECONDS),
    FIELD(WorkerRules, hurry_factor, "Multiplies its speed when it is hurried.", NUMBER(1, 100)),
};

static void worker_check(Loader *loader, void *object)
{
    const WorkerRules *rules = object;
    CHECK_NOT_BELOW(loader, rules, strike_max_s, strike_min_s);
}

static const Shape worker_shape = {SHAPE(WorkerRules, worker_fields), .check = worker_check};

static const ShapeField partner_fields[] = {
    FIELD(PartnerRules, box_size, "Creatures in a storage box (PAL-1).", INTEGER(0, PAL_BOX_LIMIT)),
    FIELD(PartnerRules, summon_s, "To summon or recall (PAL-2).", SECONDS),
    FIELD(PartnerRules, beside_m, "How far from its owner a partner appears.", METRES),
    FIELD(PartnerRules, revive_s, "Before a dead partner can come out again (DIE-2).", SECONDS),
    FIELD(PartnerRules, guard_m, "It attacks what is this near to its owner (PAL-3).", METRES),
    FIELD(PartnerRules, teleport_m, "Further from its owner, it teleports.", METRES),
    FIELD(PartnerRules, follow_m, "Further from its owner, it follows.", METRES),
    FIELD(PartnerRules, follow_speed, "Metres a second.", SPEED, POSITIVE),
    FIELD(PartnerRules, wander_m, "It strolls within this of its owner.", METRES),
    FIELD(PartnerRules, wander_min_s, "The shortest time between strolls.", SECONDS),
    FIELD(PartnerRules, wander_max_s, "The longest.", SECONDS),
    FIELD(PartnerRules, call_m, "How near it comes for its skill (PAL-4).", METRES, POSITIVE),
    FIELD(PartnerRules, work, "Gathering for a store (PAL-5).", OBJECT(worker_shape)),
};

static void partner_check(Loader *loader, void *object)
{
    const PartnerRules *rules = object;
    CHECK_NOT_BELOW(loader, rules, wander_max_s, wander_min_s);
    if (rules->follow_m < rules->wander_m || rules->follow_m > rules->teleport_m)
        loader_error_at(loader, "follow_m", "must be from wander_m to teleport_m");
}

const Shape partner_rules_shape = {SHAPE(PartnerRules, partner_fields), .check = partner_check};
