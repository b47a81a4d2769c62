#include "rules/party.h"

bool party_has_room(const Content *content, size_t members)
{
    return members < (size_t)content->rules.capture.party_size;
}

Refusal party_admits(const Content *content, size_t members, const char *species, int level)
{
    if (!content_species(content, species))
        return REFUSE_UNKNOWN_SPECIES;
    if (level < 1 || level > content->levels.max_level)
        return REFUSE_OUT_OF_RANGE;
    return party_has_room(content, members) ? ACCEPTED : REFUSE_PARTY_FULL;
}

size_t party_slot_of(PalViewList pals, uint64_t pal_id)
{
    size_t slot = 0;
    while (slot < pals.count && pals.items[slot].id != pal_id)
        slot++;
    return slot;
}

int32_t party_select(PalViewList pals, int32_t selected, const PalStep *step)
{
    int32_t count = (int32_t)pals.count;
    int32_t from = (int32_t)party_slot_of(pals, step->from);
    return ((from < count ? from : selected) % count + step->step + count) % count;
}
