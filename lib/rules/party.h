/* Who may join a player's party, and who is selected (PAL-1, CAP-6). */
#pragma once

#include "content/content.h"
#include "core/refusal.h"
#include "messages/pals.h"

bool party_has_room(const Content *content, size_t members);

/* REFUSE_UNKNOWN_SPECIES, or REFUSE_OUT_OF_RANGE for the level. */
Refusal pal_check(const Content *content, const char *species, int level);

/* The same and traits_check, with words for whoever asked. */
Refusal pal_gift_check(const Content *content, const PalGift *gift, Failure *failure);

/* The list's count for one that is not in it. */
size_t party_slot_of(PalViewList pals, uint64_t pal_id);

/* The selection after a step, which wraps round. `pals` is not empty. */
int32_t party_select(PalViewList pals, int32_t selected, const PalStep *step);
