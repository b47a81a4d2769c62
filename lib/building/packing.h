/* Pieces as they go to a client, in some six bytes each: see docs/reference/replication.md. */
#pragma once

#include "building/building.h"
#include "core/reader.h"

/* All that a client is told of one. */
typedef struct {
    uint32_t number;
    uint32_t type;
    PieceCell cell;
    Side side;
    bool is_free; /* furniture, which alone has the next two */
    Vec3 position;
    float yaw;
    float hp_lost;
    bool is_open;
    bool is_public;
    uint8_t mode;
} PackedPiece;

PackedPiece packed_piece_of(const Piece *piece);
StoredStructure packed_structure_of(const Structure *structure);

/* A number is written as its difference from `*previous`, which starts at 0 and is kept up. */
void packed_number_write(Buffer *bytes, uint32_t *previous, uint32_t number);
void packed_piece_write(Buffer *bytes, uint32_t *previous, const PackedPiece *piece);

/* Each is false at the end, and for bytes that make no sense. */
bool packed_number_read(Reader *reader, uint32_t *number);
bool packed_piece_read(Reader *reader, PackedPiece *piece); /* which holds the previous, or zeros */
