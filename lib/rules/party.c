#include "rules/party.h"

Refusal party_admits(const Content *content, size_t members, const char *species, int level)
{
    if (!content_species(content, species))
        return REFUSE_UNKNOWN_SPECIES;
    if (level < 1 || level > content->levels.max_level)
        return REFUSE_OUT_OF_RANGE;
    return members < (size_t)content->rules.capture.party_size ? ACCEPTED : REFUSE_PARTY_FULL;
}
