#include "store/array.h"

#include <limits.h>
#include <string.h>

enum { WORD_SIZE = 4, HEADER_WORDS = 5, HEADER_SIZE = HEADER_WORDS * WORD_SIZE };

/* The numbers are fixed in PostgreSQL's catalogue. */
static const struct {
    const char *name;
    unsigned element_oid;
    unsigned array_oid;
    size_t size;
} types[] = {
    [STORE_BOOLEAN] = {"boolean", 16, 1000, 1},
    [STORE_INTEGER] = {"integer", 23, 1007, 4},
    [STORE_BIGINT] = {"bigint", 20, 1016, 8},
    [STORE_REAL] = {"real", 700, 1021, 4},
    [STORE_DOUBLE] = {"double precision", 701, 1022, 8},
    [STORE_TEXT] = {"text", 25, 1009, 0},
    [STORE_BYTEA] = {"bytea", 17, 1001, 0},
};

const char *store_type_name(StoreType type)
{
    return types[type].name;
}

static void write_big_endian(uint8_t *target, uint64_t value, size_t size)
{
    for (size_t index = 0; index < size; index++)
        target[index] = (uint8_t)(value >> (CHAR_BIT * (size - 1 - index)));
}

static void reserve_header(StoreArray *array)
{
    if (array->encoded.size == 0)
        buffer_extend(&array->encoded, HEADER_SIZE);
}

static void begin_element(StoreArray *array, size_t size)
{
    reserve_header(array);
    write_big_endian(buffer_extend(&array->encoded, WORD_SIZE), size, WORD_SIZE);
    array->count++;
}

static void add_bits(StoreArray *array, uint64_t bits)
{
    size_t size = types[array->type].size;
    begin_element(array, size);
    write_big_endian(buffer_extend(&array->encoded, size), bits, size);
}

void store_array_add_integer(StoreArray *array, int64_t value)
{
    ASSERT(array->type <= STORE_BIGINT);
    add_bits(array, (uint64_t)value);
}

void store_array_add_real(StoreArray *array, double value)
{
    if (array->type == STORE_REAL) {
        float narrow = (float)value;
        uint32_t bits;
        memcpy(&bits, &narrow, sizeof bits);
        add_bits(array, bits);
        return;
    }
    ASSERT(array->type == STORE_DOUBLE);
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    add_bits(array, bits);
}

void store_array_add_bytes(StoreArray *array, Bytes value)
{
    ASSERT(array->type >= STORE_TEXT);
    begin_element(array, value.size);
    buffer_append(&array->encoded, value);
}

unsigned store_array_oid(const StoreArray *array)
{
    return types[array->type].array_oid;
}

Bytes store_array_bytes(StoreArray *array)
{
    /* Dimensions, whether any element is NULL, the element type, the length, the first index. */
    const uint64_t header[HEADER_WORDS] = {1, 0, types[array->type].element_oid, array->count, 1};
    reserve_header(array);
    for (size_t index = 0; index < HEADER_WORDS; index++)
        write_big_endian(array->encoded.data + index * WORD_SIZE, header[index], WORD_SIZE);
    return buffer_bytes(&array->encoded);
}

void store_array_clear(StoreArray *array)
{
    buffer_clear(&array->encoded);
    array->count = 0;
}

void store_array_free(StoreArray *array)
{
    buffer_free(&array->encoded);
}
