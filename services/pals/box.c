/* Sorting, filtering and paging the storage box. */
#include "services/pals/pals.h"

#include "services/pals/roster.h"

#include <stdlib.h>

/* A creature's position in an order is one number: what it is sorted by, above its id. A page's
 * cursor is the position of its last, so it holds whatever comes or goes meanwhile. */
enum { ID_BITS = 52, LAST_RANK = 2047 };

typedef struct {
    uint64_t position;
    PalView pal;
} Match;

static int rank_of(const Content *content, const PalView *pal, BoxOrder order)
{
    const Species *species = content_species(content, pal->species);
    Talents talents = pal->talents;
    const int ranks[] = {
        [BOX_BY_ID] = 0,
        [BOX_BY_SPECIES] = species ? (int)species->index : LAST_RANK,
        [BOX_BY_LEVEL] = LAST_RANK - pal->level,
        [BOX_BY_SEX] = (int)pal->sex,
        [BOX_BY_HP] = LAST_RANK - talents.hp,
        [BOX_BY_ATTACK] = LAST_RANK - talents.attack,
        [BOX_BY_DEFENCE] = LAST_RANK - talents.defence,
        [BOX_BY_TALENTS] = LAST_RANK - talents.hp - talents.attack - talents.defence,
        [BOX_BY_TRAITS] = LAST_RANK - (int)pal->traits.count,
    };
    return ranks[order];
}

static uint64_t position_of(const Content *content, const PalView *pal,
                            const PalBoxParameters *query)
{
    uint64_t position = (uint64_t)rank_of(content, pal, query->sort) << ID_BITS | pal->id;
    return query->reverse ? INT64_MAX - position : position;
}

static int compare_matches(const void *left, const void *right)
{
    uint64_t one = ((const Match *)left)->position;
    uint64_t other = ((const Match *)right)->position;
    return (one > other) - (one < other);
}

static bool passes(const PalView *pal, const PalBoxParameters *query, PalTraitList traits)
{
    return (text_is_empty(query->species) || text_equal(query->species, pal->species)) &&
           query->sex != (pal->sex == SEX_FEMALE ? GIVEN_MALE : GIVEN_FEMALE) &&
           pal->level >= query->min_level &&
           (query->max_level == 0 || pal->level <= query->max_level) &&
           pal->talents.hp >= query->min_hp && pal->talents.attack >= query->min_attack &&
           pal->talents.defence >= query->min_defence && traits_include(pal->traits, traits);
}

static Refusal check_filters(const Content *content, const char *species, PalTraitList traits)
{
    if (!text_is_empty(species) && !content_species(content, species))
        return REFUSE_UNKNOWN_SPECIES;
    return traits_check(content, traits);
}

Refusal pals_list_box(Work *work)
{
    const PalBoxParameters *query = work->request;
    PalTraitList traits = traits_split(work->arena, query->traits);
    Refusal refusal = check_filters(work->content, query->species, traits);
    if (refusal)
        return refusal;
    Roster roster = roster_open(work, work->subject);
    CreatureRowList boxed = roster_list(&roster, IN_BOX);
    PalBoxPage *page = work->reply;
    page->total = (int32_t)boxed.count;
    page->capacity = work->content->rules.partners.box_size;

    Match *matches = ARENA_ARRAY(work->arena, Match, boxed.count + 1);
    size_t count = 0;
    for (size_t index = 0; index < boxed.count; index++) {
        PalView pal = creature_view(work, &boxed.items[index]);
        if (!passes(&pal, query, traits))
            continue;
        page->matches++;
        matches[count] = (Match){position_of(work->content, &pal, query), pal};
        count += matches[count].position > query->cursor;
    }
    qsort(matches, count, sizeof *matches, compare_matches);

    size_t limit = query->limit > 0 ? (size_t)query->limit : PAL_PAGE_LIMIT;
    if (count > limit) {
        count = limit;
        page->next_cursor = matches[count - 1].position;
    }
    page->pals = (PalViewList){ARENA_ARRAY(work->arena, PalView, count), count};
    for (size_t index = 0; index < count; index++)
        page->pals.items[index] = matches[index].pal;
    return ACCEPTED;
}
