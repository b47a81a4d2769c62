/* What an admin asks of a loaded zone, which the envelope's fence names. */
#pragma once

#include "messages/individual.h"
#include "messages/method.h"
#include "messages/status.h"

RECORD(SpawnRequest,
       (1, ENUM(EntityKind), kind,
        .schema = "{\"type\": \"string\", \"enum\": [\"creature\", \"node\", \"prop\", "
                  "\"station\", \"container\", \"object\"]}"),
       (2, TEXT, type, .min = 1, PACK_KEY),
       (3, VEC3, position),
       (4, REAL, hp, .optional = true, .min = 0.001, .max = 1e9,
        .doc = "Left out, it is whole. More than a creature's maximum raises that."),
       (5, INT, level, .optional = true, .min = 1,
        .doc = "1 if left out. It and the rest are for a creature."),
       (6, ENUM(GivenSex), sex, GIVEN_SEX),
       (7, NESTED(GivenTalents), talents, GIVEN_TALENTS),
       (8, LIST(PalTrait), traits, GIVEN_TRAITS));

RECORD(Spawned,
       (1, ENTITY, id));

METHOD(sim, spawn, METHOD_OP, SpawnRequest, Spawned);

/* How the placement of something that an admin spawned begins. */
#define SPAWNED_PREFIX "spawned:"

RECORD(EntityChoice,
       (1, ENTITY, id));

METHOD(sim, remove_entity, METHOD_OP, EntityChoice, EntityChoice);

/* The bodies of the admin's routes, and the same with the character that their path names. */
RECORD(EffectChoice,
       (1, TEXT, effect, .min = 1, PACK_KEY));

RECORD(MeterSetting,
       (1, TEXT, meter, .min = 1, PACK_KEY),
       (2, REAL, value));

RECORD(EffectOrder,
       (1, ENTITY, id),
       (2, NESTED(EffectChoice), choice));

RECORD(MeterOrder,
       (1, ENTITY, id),
       (2, NESTED(MeterSetting), setting));

METHOD(sim, get_status, METHOD_QUERY, EntityChoice, StatusView);
METHOD(sim, apply_effect, METHOD_OP, EffectOrder, StatusView);
METHOD(sim, cure_effect, METHOD_OP, EffectOrder, StatusView);
METHOD(sim, set_meter, METHOD_OP, MeterOrder, StatusView);

/* From the zone. Subject: a station or container that an admin spawned. */
METHOD(world, remove_fixture, METHOD_OP, Nothing, Nothing);

RECORD(EntitySummary,
       (1, ENTITY, id),
       (2, ENUM(EntityKind), kind),
       (3, TEXT, type, .max = KEY_LIMIT),
       (4, VEC3, position),
       (5, REAL, hp, .optional = true, .shown_with = "max_hp",
        .doc = "0 for the dead. Left out, as max_hp is, for what has no health."),
       (6, ID, player_id, .optional = true),
       (7, TEXT, name, .optional = true, .max = PLAYER_NAME_LIMIT),
       (8, REAL, max_hp, .optional = true),
       (9, INT, level, .optional = true, .doc = "Only a creature has it and the rest."),
       (10, ENUM(Sex), sex, .optional = true, .shown_with = "level"),
       (11, NESTED(Talents), talents, .optional = true, .shown_with = "level"),
       (12, LIST(PalTrait), traits, .optional = true, .shown_with = "level",
        .max = PAL_TRAIT_LIMIT));

/* `kinds` has a bit for each EntityKind. It, and `limit`, are 0 for all. */
RECORD(EntityQuery,
       (1, ID, after),
       (2, INT, limit, .max = ZONE_ENTITY_LIMIT),
       (3, UINT, kinds));

RECORD(EntityParameters,
       (1, ID, cursor, PAGE_CURSOR),
       (2, INT, limit, PAGE_SIZE_UP_TO(ZONE_ENTITY_LIMIT, 10000)),
       (3, TEXT, kinds, .optional = true, .max = 256,
        .doc = "Some entity kinds, with commas between.",
        .schema = "{\"examples\": [\"player,creature\"]}"));

/* By rising id. */
RECORD(EntityListing,
       (1, LIST(EntitySummary), entities, .max = ZONE_ENTITY_LIMIT),
       (2, ENTITY, next_cursor, NEXT_CURSOR));

METHOD(sim, list_entities, METHOD_QUERY, EntityQuery, EntityListing);

RECORD(ZoneSaved,
       (1, UINT, tick, .doc = "The tick whose state was stored."));

/* Answers once the zone and its players, as they are now or later, have been stored. */
METHOD(sim, save, METHOD_WRITE, Nothing, ZoneSaved);
