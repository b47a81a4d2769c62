/* The pals service: owned creatures. The subject is the player; one who has none has version 1. */
#pragma once

#include "messages/individual.h"
#include "messages/method.h"

enum {
    PARTY_LIMIT = 16,
    PAL_BOX_LIMIT = 4096,
    PAL_PAGE_LIMIT = 512,
    EGG_LIMIT = 64,
    COST_LIMIT = 16,       /* kinds of item, for an evolution or an egg */
    TRADE_ITEM_LIMIT = 32, /* kinds of item in an offer */
    TRADE_PAL_LIMIT = 16,
};

/* `name` is empty until its owner gives it one. */
RECORD(PalView,
       (1, ID, id),
       (2, TEXT, species, PACK_KEY),
       (3, INT, level),
       (4, LONG, xp),
       (5, TEXT, name, .optional = true, .max = PLAYER_NAME_LIMIT),
       (6, REAL, hp_lost, .optional = true),
       (7, LONG, revives_at_ms, .optional = true, .doc = "Unix time; only while it is dead."),
       (8, ENUM(Sex), sex),
       (9, NESTED(Talents), talents),
       (10, LIST(PalTrait), traits, .max = PAL_TRAIT_LIMIT),
       (11, LONG, rests_until_ms, .optional = true,
        .doc = "Unix time; only while it rests after breeding."),
       (12, BOOL, reserved, .optional = true,
        .doc = "While a trade, an evolution or a breeding of it is being stored."));

/* BREED-2: it says nothing of the child, which will have the same id. */
RECORD(EggView,
       (1, ID, id),
       (2, LONG, hatches_at_ms, .doc = "Unix time. After that it is waiting for room."));

/* `out` is the summoned one's id. */
RECORD(PartyView,
       (1, ID, player_id),
       (2, LONG, version),
       (3, LIST(PalView), pals, .max = PARTY_LIMIT),
       (4, INT, selected, .doc = "An index into pals; 0 while that is empty."),
       (5, ID, out, .optional = true),
       (6, LIST(EggView), eggs, .optional = true, .max = EGG_LIMIT,
        .doc = "Left out if there are none."),
       (7, BOOL, has_births, .optional = true,
        .doc = "Eggs have hatched that the player has yet to be told of in the game."));

RECORD(PartyViews,
       (1, LIST(PartyView), views, .max = ZONE_PLAYER_LIMIT));

METHOD(pals, get, METHOD_QUERY, Nothing, PartyView);
METHOD(pals, refresh, METHOD_QUERY, HeldVersions, PartyViews);

/* To subscribers after a commit, ahead of the commit's replies. */
METHOD(sim, parties_changed, METHOD_NOTICE, PartyViews, Nothing);

/* From a sim-node, once a roll has succeeded. The claim names the wild creature, which one player
 * gets: in their party, or else in their box. */
RECORD(CaptureClaim,
       (1, TEXT, claim, .min = 1, .max = CLAIM_LIMIT),
       (2, TEXT, species, .min = 1, .max = KEY_LIMIT),
       (3, INT, level, .min = 1),
       (4, NESTED(GivenIndividual), individual, .optional = true));

METHOD(pals, capture, METHOD_OP, CaptureClaim, PalView);

/* From an admin, or in a transaction. It is plain unless this says more. */
RECORD(PalGift,
       (1, TEXT, species, .min = 1, PACK_KEY),
       (2, INT, level, .optional = true, .min = 1, .schema = "{\"default\": 1}"),
       (3, ENUM(GivenSex), sex, GIVEN_SEX),
       (4, NESTED(GivenTalents), talents, GIVEN_TALENTS),
       (5, LIST(PalTrait), traits, GIVEN_TRAITS));

/* From a sim-node. A save is ignored if one of a later presence, or number in it, has been made. */
RECORD(PalCondition,
       (1, ID, pal),
       (2, REAL, hp_lost),
       (3, LONG, revives_at_ms));

RECORD(PartyCondition,
       (1, LONG, presence),
       (2, LONG, number),
       (3, ID, out),
       (4, LIST(PalCondition), pals, .max = PARTY_LIMIT));

BACKGROUND_METHOD(pals, save_condition, METHOD_WRITE, PartyCondition, Nothing);

/* From inventory, which has paid the kill's claim. */
RECORD(PalXp,
       (1, ID, pal),
       (2, INT, xp));

BACKGROUND_METHOD(pals, gain_xp, METHOD_EFFECT, PalXp, Nothing);

/* From the owner. A step counts from the member `from`, or failing that from the selection. */
RECORD(PalStep,
       (1, INT, step, .min = -1, .max = 1),
       (2, ID, from, .optional = true));

RECORD(PalChoice,
       (1, ID, pal));

RECORD(PalNaming,
       (1, ID, pal),
       (2, TEXT, name, .max = PLAYER_NAME_LIMIT, .doc = "Empty takes the name away."));

METHOD(pals, select, METHOD_OP, PalStep, PartyView);
METHOD(pals, deposit, METHOD_OP, PalChoice, PartyView);
METHOD(pals, withdraw, METHOD_OP, PalChoice, PartyView);
METHOD(pals, release, METHOD_OP, PalChoice, PartyView);
METHOD(pals, rename, METHOD_OP, PalNaming, PartyView);

/* Creatures of the party or the box, in the order asked for, or else REFUSE_NO_SUCH_PAL. */
RECORD(PalChoices,
       (1, LIST(PalChoice), pals, .max = TRADE_PAL_LIMIT));

RECORD(PalViews,
       (1, LIST(PalView), pals, .max = EGG_LIMIT));

METHOD(pals, find, METHOD_QUERY, PalChoices, PalViews);

/* From an admin or a script. The replies have no names, so that they never need erasing. */
RECORD(TalentSetting,
       (1, ID, pal),
       (2, NESTED(Talents), talents));

RECORD(TraitSetting,
       (1, ID, pal),
       (2, LIST(PalTrait), traits, .max = PAL_TRAIT_LIMIT));

METHOD(pals, set_talents, METHOD_OP, TalentSetting, PalChoice);
METHOD(pals, set_traits, METHOD_OP, TraitSetting, PalChoice);

/* The next three come from a sim-node, and are answered once inventory has moved their items. */

RECORD(EvolutionOrder,
       (1, ID, pal),
       (2, TEXT, into, .optional = true, .max = KEY_LIMIT,
        .doc = "A species. Left out, the first that the creature's level allows."),
       (3, TEXT, run, .optional = true, .internal = true, .max = CLAIM_LIMIT,
        .doc = "It only makes one request differ from another."));

RECORD(EvolvedPal,
       (1, NESTED(PalView), pal),
       (2, TEXT, from, PACK_KEY));

METHOD(pals, evolve, METHOD_OP, EvolutionOrder, EvolvedPal);

RECORD(Pairing,
       (1, ID, mother),
       (2, ID, father));

METHOD(pals, breed, METHOD_OP, Pairing, EggView);

/* What one player gives, with each creature as the other was shown it. */
RECORD(TradeSide,
       (1, ID, player_id, .min = 1),
       (2, LIST(ItemCount), items, .optional = true, .max = TRADE_ITEM_LIMIT),
       (3, LIST(PalView), pals, .optional = true, .max = TRADE_PAL_LIMIT));

/* The subject is either player. */
RECORD(TradeOrder,
       (1, NESTED(TradeSide), one),
       (2, NESTED(TradeSide), other));

RECORD(TradeReceipt,
       (1, ID, trade_id));

METHOD(pals, trade, METHOD_OP, TradeOrder, TradeReceipt);

/* From a sim-node whose view `has_births`. Only one op ever gets each child, without its name. */
METHOD(pals, take_births, METHOD_OP, Nothing, PalViews);

/* The storage box. */
typedef enum {
    BOX_BY_ID,
    BOX_BY_SPECIES,
    BOX_BY_LEVEL,
    BOX_BY_SEX,
    BOX_BY_HP,
    BOX_BY_ATTACK,
    BOX_BY_DEFENCE,
    BOX_BY_TALENTS,
    BOX_BY_TRAITS,
} BoxOrder;

static const char *const BoxOrder_names[] = {
    "id", "species", "level", "sex", "hp", "attack", "defence", "talents", "traits", NULL,
};

#define LEAST_TALENT .optional = true, .max = TALENT_LIMIT, .doc = "The least of that talent."

RECORD(PalBoxParameters,
       (1, ID, cursor, PAGE_CURSOR),
       (2, INT, limit, PAGE_SIZE_UP_TO(PAL_PAGE_LIMIT, 50)),
       (3, ENUM(BoxOrder), sort, .optional = true,
        .doc = "Species go in the pack's order, and females first. Level, a talent, the sum of "
               "the talents and the number of traits go from the highest down. Ties go by id."),
       (4, BOOL, reverse, .optional = true, .doc = "Turns the whole order round."),
       (5, TEXT, species, .optional = true, PACK_KEY),
       (6, ENUM(GivenSex), sex, .optional = true),
       (7, TEXT, traits, .optional = true, .max = PAL_TRAIT_LIMIT *(KEY_LIMIT + 1),
        .doc = "Keys with commas between. A creature must have them all."),
       (8, INT, min_level, .optional = true),
       (9, INT, max_level, .optional = true),
       (10, INT, min_hp, LEAST_TALENT),
       (11, INT, min_attack, LEAST_TALENT),
       (12, INT, min_defence, LEAST_TALENT));

RECORD(PalBoxPage,
       (1, LIST(PalView), pals, .max = PAL_PAGE_LIMIT),
       (2, INT, total, .doc = "In the whole box."),
       (3, INT, capacity),
       (4, ID, next_cursor, NEXT_CURSOR),
       (5, INT, matches, .doc = "How many of those the filters let through."));

METHOD(pals, list_box, METHOD_QUERY, PalBoxParameters, PalBoxPage);
