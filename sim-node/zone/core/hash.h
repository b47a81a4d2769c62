/* Folds values into the hash of a zone's state. */
#pragma once

#include "core/basics.h"

#include <limits.h>
#include <string.h>

enum { WORD_BITS = 64, TWIST_BITS = 29 };

static const uint64_t ODD_MULTIPLIER = 0x9e3779b97f4a7c15U;

/* No step loses a bit, so a change to one word always changes the result. */
static inline void fold(uint64_t *hash, uint64_t word)
{
    uint64_t product = (*hash ^ word) * ODD_MULTIPLIER;
    *hash = product << TWIST_BITS | product >> (WORD_BITS - TWIST_BITS);
}

static inline void fold_bytes(uint64_t *hash, Bytes bytes)
{
    uint64_t sum = *hash;
    size_t done = 0;
    for (uint64_t word; done + sizeof word <= bytes.size; done += sizeof word) {
        memcpy(&word, bytes.data + done, sizeof word);
        fold(&sum, word);
    }
    uint64_t rest = bytes.size;
    for (; done < bytes.size; done++)
        rest = rest << CHAR_BIT | bytes.data[done];
    fold(&sum, rest);
    *hash = sum;
}

/* For a value with no padding inside. */
#define FOLD_VALUE(hash, value) fold_bytes(hash, (Bytes){(const uint8_t *)&(value), sizeof(value)})
