#include "wire/snapshot/rotation_word.h"

#include "wire/snapshot/bits.h"

enum {
    PART_COUNT = 4,
    INDEX_WIDTH = 2,
    PART_WIDTH = 10,
    PART_SIGN = 1 << (PART_WIDTH - 1),
    STEPS_PER_UNIT = 722, /* none but the largest is above the root of a half, which is 511 steps */
};

uint32_t rotation_to_word(Quat rotation)
{
    Quat unit = quat_is_finite(rotation) ? quat_normalise(rotation) : QUAT_IDENTITY;
    float parts[PART_COUNT] = {unit.w, unit.x, unit.y, unit.z};
    uint32_t largest = 0;
    for (uint32_t index = 1; index < PART_COUNT; index++) {
        if (fabsf(parts[index]) > fabsf(parts[largest]))
            largest = index;
    }
    float scale = copysignf(STEPS_PER_UNIT, parts[largest]);
    uint32_t word = largest;
    for (uint32_t index = 0, shift = INDEX_WIDTH; index < PART_COUNT; index++) {
        if (index == largest)
            continue;
        word |= bits_lowest((uint64_t)lroundf(parts[index] * scale), PART_WIDTH) << shift;
        shift += PART_WIDTH;
    }
    return word;
}

Quat rotation_from_word(uint32_t word)
{
    uint32_t largest = bits_lowest(word, INDEX_WIDTH);
    float parts[PART_COUNT];
    float rest = 1;
    for (uint32_t index = 0, shift = INDEX_WIDTH; index < PART_COUNT; index++) {
        if (index == largest)
            continue;
        int steps = (int)(bits_lowest(word >> shift, PART_WIDTH) ^ PART_SIGN) - PART_SIGN;
        parts[index] = (float)steps / STEPS_PER_UNIT;
        rest -= parts[index] * parts[index];
        shift += PART_WIDTH;
    }
    parts[largest] = sqrtf(fmaxf(rest, 0));
    return quat_normalise((Quat){parts[1], parts[2], parts[3], parts[0]});
}
