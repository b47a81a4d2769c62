/* What the rest of the library asks about pieces. */
#pragma once

#include "building/building.h"
#include "messages/entity_state.h"
#include "paddock.h"

/* NULL unless the client is playing, and holds it. */
const Piece *piece_in_view(const paddock_client *client, uint32_t id);

/* BUILD-8: whether the player has access to it, or it is open to all. */
bool piece_may_be_used(const paddock_client *client, const Piece *piece);

/* As the entity that it would be, of the kind ENTITY_PIECE. */
EntityState piece_as_entity(const Piece *piece);
BodySize piece_body(const Piece *piece);

/* A point just inside it, near to `from` but clear of the edges that it shares with others. */
Vec3 piece_aim_point(const Piece *piece, Vec3 from);
