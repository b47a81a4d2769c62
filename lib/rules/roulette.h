/* AI-4: a weighted pick. Pure: the caller supplies the dice. */
#pragma once

#include "core/basics.h"

/* The first index of weight above 0 whose running total reaches `unit` (from 0 to 1) times the sum
 * of all. `count` if no weight is above 0. */
size_t roulette_pick(const double *weights, size_t count, double unit);
