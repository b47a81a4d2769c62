#include "content/fixtures.h"

bool station_type_offers(const StationType *station, const Recipe *recipe)
{
    for (size_t i = 0; i < station->recipes.count; i++) {
        if (station->recipes.items[i] == recipe)
            return true;
    }
    return false;
}
