#include "rules/roulette.h"

size_t roulette_pick(const double *weights, size_t count, double unit)
{
    double total = 0;
    for (size_t index = 0; index < count; index++)
        total += weights[index];

    double running = 0;
    for (size_t index = 0; index < count; index++) {
        running += weights[index];
        if (weights[index] > 0 && running >= unit * total)
            return index;
    }
    return count;
}
