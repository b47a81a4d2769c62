#include "services/quests/dex.h"

#include "rules/dex.h"
#include "services/quests/handlers.h"
#include "services/quests/journal.h"
#include "services/quests/rewards.h"
#include "services/quests/rows.h"

static DexTally tally_of(const DexRow *row)
{
    return (DexTally){row->kills, row->captures, row->claimed_tiers, row->is_owned};
}

static const DexRow *find_row(Work *work, const char *species)
{
    DexRowList rows = dex_rows(work, BY_ID(work->subject));
    for (size_t i = 0; i < rows.count; i++) {
        if (text_equal(rows.items[i].species, species))
            return &rows.items[i];
    }
    return NULL;
}

static DexTally read_tally(Work *work, const char *species)
{
    const DexRow *row = find_row(work, species);
    return row ? tally_of(row) : (DexTally){0};
}

static void store_tally(Work *work, const char *species, DexTally tally)
{
    dex_put(work, &(DexRow){work->subject, species, tally.kills, tally.captures,
                            tally.claimed_tiers, tally.owned});
}

void dex_record(Work *work, const char *species, ObjectiveKind kind)
{
    store_tally(work, species, dex_count(read_tally(work, species), kind));
}

static DexPage page_of(Arena *arena, const Species *species, DexTally tally)
{
    DexPage page = {
        .species = species->key,
        .kills = tally.kills,
        .captures = tally.captures,
        .owned = tally.owned,
        .name = species->name,
        .description = species->description,
        .elements.items = ARENA_ARRAY(arena, ElementView, species->elements.count),
        .tiers.items = ARENA_ARRAY(arena, TierView, species->dex_tiers.count),
    };
    for (size_t i = 0; i < species->elements.count; i++)
        page.elements.items[page.elements.count++].element = species->elements.items[i]->key;
    for (size_t i = 0; i < species->dex_tiers.count; i++) {
        const DexTier *tier = &species->dex_tiers.items[i];
        page.tiers.items[page.tiers.count++] =
            (TierView){dex_tier_state(tally, species, i), tier->kills, tier->captures};
    }
    return page;
}

DexView dex_view(Work *work, uint64_t player_id)
{
    DexRowList rows = dex_rows(work, BY_ID(player_id));
    DexView view = {.entries.items = ARENA_ARRAY(work->arena, DexEntry, rows.count),
                    .seen.items = ARENA_ARRAY(work->arena, SeenSpecies, rows.count)};
    for (size_t i = 0; i < rows.count; i++) {
        const DexRow *row = &rows.items[i];
        const Species *species = content_species(work->content, row->species);
        if (species && (row->kills > 0 || row->is_owned))
            view.entries.items[view.entries.count++] = (DexEntry){
                row->species, row->kills, row->captures, row->claimed_tiers, row->is_owned};
        else if (species)
            view.seen.items[view.seen.count++] = (SeenSpecies){species->key, species->name};
    }
    return view;
}

Refusal quests_get_dex(Work *work)
{
    DexView view = dex_view(work, work->subject);
    DexBook *book = work->reply;
    book->entries.items = ARENA_ARRAY(work->arena, DexPage, view.entries.count);
    book->seen = view.seen;
    book->totals.species = (int32_t)work->content->species.count;
    for (size_t i = 0; i < view.entries.count; i++) {
        const DexEntry *entry = &view.entries.items[i];
        DexTally tally = {entry->kills, entry->captures, entry->claimed_tiers, entry->owned};
        book->entries.items[book->entries.count++] =
            page_of(work->arena, content_species(work->content, entry->species), tally);
        book->totals.discovered++;
        book->totals.killed += entry->kills > 0;
        book->totals.captured += entry->captures > 0;
    }
    return ACCEPTED;
}

static Refusal publish_tally(Work *work, const char *species, DexTally tally)
{
    Journal journal = journal_open(work);
    store_tally(work, species, tally);
    journal.changed = true;
    journal_save(work, &journal);
    return ACCEPTED;
}

/* DEX-4: records in the dex that the player has seen a species. */
Refusal quests_saw(Work *work)
{
    const char *species = ((const SpeciesEvent *)work->request)->species;
    return find_row(work, species) ? ACCEPTED : publish_tally(work, species, (DexTally){0});
}

/* EVO-1, TRADE-5: owned, but not captured. */
Refusal quests_note_owned(Work *work)
{
    const char *species = ((const OwnedSpecies *)work->request)->species;
    DexTally tally = read_tally(work, species);
    if (tally.owned)
        return ACCEPTED;
    tally.owned = true;
    return publish_tally(work, species, tally);
}

static void pay(Work *work, const TierChoice *choice, const QuestReward *reward)
{
    tier_claims_put(work, &(TierClaimRow){work->subject, choice->species, choice->tier, reward->xp,
                                          work->op_name, work->now_ms});
    for (size_t i = 0; i < reward->items.count; i++) {
        const ItemAmount *paid = &reward->items.items[i];
        tier_claim_items_put(work, &(TierClaimItemRow){work->subject, choice->species, choice->tier,
                                                       paid->item->key, paid->count});
    }
    reward_send(work, arena_format(work->arena, "dex:%s:%d", choice->species, choice->tier),
                reward);
}

/* DEX-3: each tier is claimed once, when both its kills and its captures are reached. */
Refusal quests_claim_tier(Work *work)
{
    const TierChoice *choice = work->request;
    const Species *species = content_species(work->content, choice->species);
    if (!species)
        return REFUSE_UNKNOWN_SPECIES;
    Journal journal = journal_open(work);
    DexTally tally = read_tally(work, species->key);
    Refusal refusal = dex_claim(&tally, species, (size_t)choice->tier);
    if (refusal)
        return refusal;
    store_tally(work, species->key, tally);
    pay(work, choice, &species->dex_tiers.items[choice->tier].reward);
    journal.changed = true;
    journal_save(work, &journal);
    *(DexPage *)work->reply = page_of(work->arena, species, tally);
    return ACCEPTED;
}
