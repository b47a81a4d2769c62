#include "store/rows.h"

#include "core/text.h"

#include <libpq-fe.h>
#include <limits.h>
#include <string.h>

size_t store_row_count(const StoreRows *rows)
{
    return (size_t)PQntuples(rows);
}

const char *store_text(const StoreRows *rows, size_t row, size_t column)
{
    return text_or_empty(PQgetvalue(rows, (int)row, (int)column));
}

Bytes store_bytes(const StoreRows *rows, size_t row, size_t column)
{
    return (Bytes){(const uint8_t *)store_text(rows, row, column),
                   (size_t)PQgetlength(rows, (int)row, (int)column)};
}

static uint64_t read_big_endian(Bytes bytes)
{
    uint64_t bits = 0;
    for (size_t index = 0; index < bytes.size; index++)
        bits = bits << CHAR_BIT | bytes.data[index];
    return bits;
}

int64_t store_integer(const StoreRows *rows, size_t row, size_t column)
{
    bool is_binary = PQfformat(rows, (int)column) != 0;
    if (!is_binary) {
        int64_t value = 0;
        return text_to_integer(store_text(rows, row, column), &value) ? value : 0;
    }
    Bytes bytes = store_bytes(rows, row, column);
    uint64_t bits = read_big_endian(bytes);
    return bytes.size == sizeof(int32_t) ? (int32_t)bits : (int64_t)bits;
}

double store_real(const StoreRows *rows, size_t row, size_t column)
{
    Bytes bytes = store_bytes(rows, row, column);
    uint64_t bits = read_big_endian(bytes);
    if (bytes.size == sizeof(float)) {
        uint32_t narrow_bits = (uint32_t)bits;
        float narrow;
        memcpy(&narrow, &narrow_bits, sizeof narrow);
        return narrow;
    }
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
