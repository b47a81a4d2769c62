#include "content/format/notation.h"
#include "messages/dex.h"
#include "messages/pals.h"

enum {
    SPECIES_SKILL_LIMIT = 16,
    IMMUNITY_LIMIT = 64,
    EVOLUTION_LIMIT = 8,
    BREEDING_RANK_LIMIT = 1000000,
};

static const char *const SkillTag_names[] = {"none", "long", "weave", "back", NULL};

static const ShapeField skill_fields[] = {
    FIELD(SpeciesSkill, skill, "Which skill.", REFERENCE(Skill)),
    FIELD(SpeciesSkill, weight, "Its share of the roulette (AI-4).", AMOUNT, DEFAULT(1)),
    FIELD(SpeciesSkill, tag, "Which tactics change that weight (AI-5).", CHOICE(SkillTag_names),
          DEFAULT("none")),
};

static const Shape species_skill_shape = {SHAPE(SpeciesSkill, skill_fields)};

static const ShapeField odds_fields[] = {
    FIELD(CaptureOdds, base, "The chance at full HP (CAP-2).", FRACTION),
    FIELD(CaptureOdds, threshold, "The share of HP at which it is certain.", FRACTION, POSITIVE),
    FIELD(CaptureOdds, resistance, "The share taken off any chance.", FRACTION, OPTIONAL),
};

static const Shape odds_shape = {SHAPE(CaptureOdds, odds_fields)};

static const ShapeField tier_fields[] = {
    FIELD(DexTier, kills, "At least this many.", INTEGER(0, ITEM_COUNT_LIMIT), OPTIONAL),
    FIELD(DexTier, captures, "And at least this many.", INTEGER(0, ITEM_COUNT_LIMIT), OPTIONAL),
    FIELD(DexTier, reward, "Paid once, when claimed.", OBJECT(quest_reward_shape)),
};

static void tier_check(Loader *loader, void *object)
{
    const DexTier *tier = object;
    if (tier->kills == 0 && tier->captures == 0)
        loader_error(loader, "must ask for at least one kill or capture");
}

static const Shape tier_shape = {SHAPE(DexTier, tier_fields), .check = tier_check};

static const ShapeField evolution_fields[] = {
    FIELD(Evolution, into, "The species that it becomes.", REFERENCE(Species)),
    FIELD(Evolution, level, "The least that it needs.", INTEGER(1, LEVEL_LIMIT), DEFAULT(1)),
    FIELD(Evolution, cost, "From its owner's bag.", COST_LIST),
};

static const Shape evolution_shape = {SHAPE(Evolution, evolution_fields)};

static const char *const Temper_names[] = {"neutral", "hostile", "timid", NULL};

static const ShapeField species_fields[] = {
    FIELD(Species, elements, "For DMG-1.", REFERENCE(Element), LIST_OF_ANY(DEX_ELEMENT_LIMIT)),
    FIELD(Species, hp, "At level 1.", AMOUNT, POSITIVE),
    FIELD(Species, stamina, "Max stamina.", AMOUNT, POSITIVE),
    FIELD(Species, speed, "Metres a second (AI-1).", SPEED),
    FIELD(Species, body, "What can be hit.", OBJECT(body_shape)),
    FIELD(Species, weak_point, "Hits from behind do more (DMG-3).", FLAG, OPTIONAL),
    FIELD(Species, knock_factor, "Scales knockback (DMG-4).", FACTOR, DEFAULT(1)),
    FIELD(Species, immune, "What never takes hold on it (FX-4).", REFERENCE(Effect),
          LIST_OF_ANY(IMMUNITY_LIMIT)),
    FIELD(Species, temper, "What it does on seeing a player (AI-8).", CHOICE(Temper_names),
          DEFAULT("neutral")),
    FIELD(Species, sight_m, "How far a hostile or timid one sees.", SIGHT_METRES, DEFAULT(12)),
    FIELD(Species, drops, "Rolled for each player who earns the kill (LOOT-1).", DROP_LIST),
    FIELD(Species, capture, "Left out, it cannot be captured.", OBJECT(odds_shape), OPTIONAL),
    FIELD(Species, skills, "What it fights with.", OBJECT(species_skill_shape),
          LIST_OF_ANY(SPECIES_SKILL_LIMIT), UNIQUE_BY(skill)),
    FIELD(Species, boss, "Makes it a boss, which is never knocked back.", PART(boss_shape)),
    FIELD(Species, partner_skill, "What it casts on its owner's word (PAL-4).", REFERENCE(Skill),
          OPTIONAL),
    FIELD(Species, attaches, "It rides on its owner for that.", FLAG, OPTIONAL),
    FIELD(Species, description, "Shown in the dex once it is discovered (DEX-2).",
          WORDS(0, DEX_TEXT_LIMIT), OPTIONAL, SERVER_ONLY),
    FIELD(Species, dex_tiers, "Saved claims go by place, so add to the end (DEX-3).",
          OBJECT(tier_shape), LIST_OF_ANY(DEX_TIER_LIMIT)),
    FIELD(Species, evolutions, "What an owned one can become (EVO-1).", OBJECT(evolution_shape),
          LIST_OF_ANY(EVOLUTION_LIMIT), UNIQUE_BY(into)),
    FIELD(Species, breeding_rank, "A mixed pair gives the rank nearest its mean (BREED-3).",
          INTEGER(1, BREEDING_RANK_LIMIT), OPTIONAL),
};

static void species_check(Loader *loader, void *object)
{
    Species *species = object;
    species->capturable = species->capture.threshold > 0;
    if (species->boss)
        species->knock_factor = 0;
    if (species->boss && species->temper != TEMPER_NEUTRAL)
        loader_error_at(loader, "temper", "is not for a boss, which wakes by its wake_within_m");
    for (size_t i = 0; i < species->evolutions.count; i++) {
        if (species->evolutions.items[i].into == species)
            loader_error_at(loader, "evolutions", "cannot name the species itself");
    }
}

const Shape species_shape = {ROW_SHAPE(Species, species_fields), .check = species_check};
