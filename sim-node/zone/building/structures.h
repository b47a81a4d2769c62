/* The zone's structures, as the rest of it reads them. Their changes are the ZONE_PIECE events. */
#pragma once

#include "building/building.h"
#include "sim-node/zone/core/zone_state.h"

/* It is whole once the zone no longer `is_loading`, and no player arrives before that. */
const Building *zone_building(const Zone *zone);

/* Whether some stored pieces do not stand, as the pack has no place for them. */
bool structures_left_any_out(const Zone *zone);

/* BUILD-8: lets the entity be used by just those who may use the piece. */
void entity_follow_access(Entity *entity, const Piece *piece);

/* Whether nothing waits to be stored. */
bool structures_are_settled(const Zone *zone);

/* An admin's. The first two are those of core/admin.h, for pieces as well. */
RequestHandler list_entities_and_pieces_request, remove_entity_or_piece_request,
    remove_structure_request;
