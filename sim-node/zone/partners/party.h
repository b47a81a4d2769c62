/* A player's creatures, as the zone plays them. The pals service says who they are and what level
 * they have. While their owner is here the zone decides their wounds and who is out, and saves that
 * for whichever zone comes next. */
#pragma once

#include "sim-node/zone/combat/cooldowns.h"
#include "sim-node/zone/partners/partner_mind.h"

/* What a stored creature keeps (PAL-2). */
typedef struct {
    PalCondition condition;
    int level;
    Cooldowns cooldowns;
} PartyMember;

/* `pal_id` is 0 between summons. */
typedef struct {
    uint64_t pal_id;
    Ticket ticket;
} Summon;

typedef struct {
    int64_t version; /* of the view that `members` follows */
    PartyMember members[PARTY_LIMIT];
    size_t member_count;

    uint64_t out; /* the summoned one's pal id, or 0 */
    Handle partner;
    PartnerMind mind;
    Summon summon;

    bool unsaved;
    int saves_under_way;
    int64_t last_save;
    Tick saved_at;
} Party;

/* Each is NULL for a creature that is not in the party. */
PartyMember *party_member(Party *party, uint64_t pal_id);
const PalView *party_pal(const Player *player, uint64_t pal_id);

/* Saves the party's condition now. The ticket succeeds once that is over, however it went. */
void party_save(Zone *zone, Player *player, Ticket ticket);
