#include "services/pals/pals.h"

#include "messages/pals.h"
#include "messages/quests.h"
#include "rules/party.h"
#include "services/pals/rows.h"

static PartyRow party_of(Work *work, uint64_t player_id)
{
    const PartyRow *stored = parties_row(work, BY_ID(player_id));
    return stored ? *stored : (PartyRow){.player_id = player_id, .version = 1};
}

static PalView pal_view(const PalRow *pal)
{
    return (PalView){.id = pal->id, .species = pal->species, .level = pal->level, .xp = pal->xp};
}

int64_t party_version(Work *work, uint64_t player_id)
{
    return party_of(work, player_id).version;
}

void party_build_view(Work *work, uint64_t player_id, void *view)
{
    PartyRow party = party_of(work, player_id);
    PalRowList members = pals_rows(work, BY_ID(player_id));
    PalViewList pals = {ARENA_ARRAY(work->arena, PalView, members.count), members.count};
    for (size_t i = 0; i < members.count; i++)
        pals.items[i] = pal_view(&members.items[i]);
    *(PartyView *)view = (PartyView){
        .player_id = player_id,
        .version = party.version,
        .pals = pals,
        .selected = party.selected,
    };
}

Refusal pals_get(Work *work)
{
    party_build_view(work, work->subject, work->reply);
    return ACCEPTED;
}

static void record_capture(Work *work, const PalRow *pal, const char *claim)
{
    CaptureRow capture = {
        .pal_id = pal->id,
        .player_id = pal->player_id,
        .species = pal->species,
        .level = pal->level,
        .claim = claim,
        .op = work->op_name,
        .captured_at_ms = work->now_ms,
    };
    captures_put(work, &capture);
    work_send(work, &inventory_relay_capture_method, pal->player_id, &(SpeciesEvent){pal->species});
}

/* CAP-6, CAP-7. A refusal leaves the claim open, for whoever catches the creature next. */
Refusal pals_capture(Work *work)
{
    const CaptureClaim *caught = work->request;
    PartyRow party = party_of(work, work->subject);
    size_t members = pals_rows(work, BY_ID(work->subject)).count;
    Refusal refusal = work_claim(work, caught->claim);
    if (!refusal)
        refusal = party_admits(work->content, members, caught->species, caught->level);
    if (refusal)
        return refusal;

    PalRow pal = {
        .player_id = work->subject,
        .slot = (int32_t)members,
        .id = work_new_id(work),
        .species = caught->species,
        .level = caught->level,
    };
    party.version++;
    parties_put(work, &party);
    pals_put(work, &pal);
    record_capture(work, &pal, caught->claim);
    work_changed(work, work->subject);
    *(PalView *)work->reply = pal_view(&pal);
    return ACCEPTED;
}
