#include "rules/fog.h"

#include <limits.h>

/* The row or column in which a point lies, `offset_m` from the edge of the first. */
static int line_at(float offset_m, float cell_m)
{
    return (int)fminf(fmaxf(offset_m / cell_m, 0), FOG_SIDE - 1);
}

bool fog_is_revealed(const Fog *fog, int row, int column)
{
    int cell = row * FOG_SIDE + column;
    return fog->bits[cell / CHAR_BIT] >> (cell % CHAR_BIT) & 1;
}

static bool reveal_cell(Fog *fog, int row, int column)
{
    bool is_new = !fog_is_revealed(fog, row, column);
    int cell = row * FOG_SIDE + column;
    fog->bits[cell / CHAR_BIT] |= (uint8_t)(1U << (cell % CHAR_BIT));
    return is_new;
}

bool fog_reveal(Fog *fog, float map_size_m, Vec3 position, float radius_m)
{
    float cell_m = map_size_m / FOG_SIDE;
    float down = map_size_m / 2 - position.x;
    float across = map_size_m / 2 + position.z;
    int first_column = line_at(across - radius_m, cell_m);
    int last_column = line_at(across + radius_m, cell_m);
    int last_row = line_at(down + radius_m, cell_m);
    bool changed = false;
    for (int row = line_at(down - radius_m, cell_m); row <= last_row; row++) {
        float to_row = ((float)row + 0.5F) * cell_m - down;
        for (int column = first_column; column <= last_column; column++) {
            float to_column = ((float)column + 0.5F) * cell_m - across;
            if (to_row * to_row + to_column * to_column <= radius_m * radius_m)
                changed |= reveal_cell(fog, row, column);
        }
    }
    return changed;
}

void fog_merge(Fog *fog, Bytes bits)
{
    for (size_t i = 0; i < bits.size && i < FOG_SIZE; i++)
        fog->bits[i] |= bits.data[i];
}

int fog_count(const Fog *fog)
{
    int count = 0;
    for (size_t i = 0; i < FOG_SIZE; i++)
        count += __builtin_popcount(fog->bits[i]);
    return count;
}
