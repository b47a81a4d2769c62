#include "rules/party.h"

#include "rules/individual.h"

bool party_has_room(const Content *content, size_t members)
{
    return members < (size_t)content->rules.capture.party_size;
}

Refusal pal_check(const Content *content, const char *species, int level)
{
    if (!content_species(content, species))
        return REFUSE_UNKNOWN_SPECIES;
    return level < 1 || level > content->levels.max_level ? REFUSE_OUT_OF_RANGE : ACCEPTED;
}

Refusal pal_gift_check(const Content *content, const PalGift *gift, Failure *failure)
{
    Refusal refusal = pal_check(content, gift->species, gift->level ? gift->level : 1);
    if (refusal == REFUSE_UNKNOWN_SPECIES)
        failure_set(failure, "there is no species \"%s\"", gift->species);
    else if (refusal)
        failure_set(failure, "level must be from 1 to %d", content->levels.max_level);
    else if ((refusal = traits_check(content, gift->traits)))
        failure_set(failure, "traits must be the pack's, and each be there once");
    return refusal;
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
