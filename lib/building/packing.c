#include "building/packing.h"

#include <float.h>
#include <string.h>

enum {
    TWO_BITS = 3, /* the lowest hold the side */
    MODE_SHIFT = 2,
    FLAG_OPEN = 1 << 4,
    FLAG_PUBLIC = 1 << 5,
    FLAG_HURT = 1 << 6,
    FLAG_FREE = 1 << 7,
};

PackedPiece packed_piece_of(const Piece *piece)
{
    const PiecePlace *place = &piece->place;
    return (PackedPiece){
        .number = piece->number,
        .type = piece->type->id,
        .cell = place->cell,
        .side = frame_side_of(piece->structure->frame, place->yaw),
        .is_free = place->slot == PIECE_SLOT_FREE,
        .position = place->position,
        .yaw = place->yaw,
        .hp_lost = (float)piece->hp_lost,
        .is_open = piece->is_open,
        .is_public = piece->is_public,
        .mode = piece->mode,
    };
}

StoredStructure packed_structure_of(const Structure *structure)
{
    return (StoredStructure){structure->number, structure->frame.position, structure->frame.yaw,
                             structure->owner, structure->is_shared};
}

static void write_signed(Buffer *bytes, int64_t value)
{
    buffer_append_varint(bytes, (uint64_t)(value < 0 ? -2 * value - 1 : 2 * value));
}

static int64_t read_signed(Reader *reader, uint64_t limit)
{
    uint64_t coded = reader_varint(reader);
    if (coded > 2 * limit) {
        reader->failed = true;
        return 0;
    }
    return coded & 1 ? -(int64_t)(coded / 2) - 1 : (int64_t)(coded / 2);
}

static void write_float(Buffer *bytes, float value)
{
    uint32_t word = 0;
    memcpy(&word, &value, sizeof word);
    buffer_append_u32(bytes, word);
}

static float read_float(Reader *reader, float limit)
{
    uint32_t word = reader_u32(reader);
    float value = 0;
    memcpy(&value, &word, sizeof value);
    reader->failed |= !(fabsf(value) <= limit);
    return value;
}

void packed_number_write(Buffer *bytes, uint32_t *previous, uint32_t number)
{
    write_signed(bytes, (int64_t)number - *previous);
    *previous = number;
}

bool packed_number_read(Reader *reader, uint32_t *number)
{
    if (!reader_has_more(reader))
        return false;
    int64_t next = *number + read_signed(reader, PIECE_NUMBER_LIMIT);
    *number = (uint32_t)next;
    return !reader->failed && next >= 1 && next <= PIECE_NUMBER_LIMIT;
}

void packed_piece_write(Buffer *bytes, uint32_t *previous, const PackedPiece *piece)
{
    int flags = (int)piece->side | (piece->mode & TWO_BITS) << MODE_SHIFT |
                (piece->is_open ? FLAG_OPEN : 0) | (piece->is_public ? FLAG_PUBLIC : 0) |
                (piece->hp_lost > 0 ? FLAG_HURT : 0) | (piece->is_free ? FLAG_FREE : 0);
    packed_number_write(bytes, previous, piece->number);
    buffer_append_varint(bytes, piece->type);
    buffer_append_u8(bytes, (uint8_t)flags);
    write_signed(bytes, piece->cell.x);
    write_signed(bytes, piece->cell.level);
    write_signed(bytes, piece->cell.z);
    if (flags & FLAG_HURT)
        write_float(bytes, piece->hp_lost);
    const float place[] = {piece->position.x, piece->position.y, piece->position.z, piece->yaw};
    for (size_t index = 0; piece->is_free && index < COUNT_OF(place); index++)
        write_float(bytes, place[index]);
}

bool packed_piece_read(Reader *reader, PackedPiece *piece)
{
    *piece = (PackedPiece){.number = piece->number};
    if (!packed_number_read(reader, &piece->number))
        return false;
    piece->type = (uint32_t)reader_varint(reader);
    uint8_t flags = reader_u8(reader);
    piece->side = (Side)(flags & TWO_BITS);
    piece->mode = flags >> MODE_SHIFT & TWO_BITS;
    piece->is_open = flags & FLAG_OPEN;
    piece->is_public = flags & FLAG_PUBLIC;
    piece->is_free = flags & FLAG_FREE;
    piece->cell.x = (int16_t)read_signed(reader, STRUCTURE_CELL_LIMIT);
    piece->cell.level = (int16_t)read_signed(reader, STRUCTURE_CELL_LIMIT);
    piece->cell.z = (int16_t)read_signed(reader, STRUCTURE_CELL_LIMIT);
    if (flags & FLAG_HURT)
        piece->hp_lost = fabsf(read_float(reader, FLT_MAX));
    if (piece->is_free) {
        piece->position.x = read_float(reader, RECORD_COORDINATE_LIMIT);
        piece->position.y = read_float(reader, RECORD_COORDINATE_LIMIT);
        piece->position.z = read_float(reader, RECORD_COORDINATE_LIMIT);
        piece->yaw = read_float(reader, FULL_TURN);
    }
    return !reader->failed;
}
