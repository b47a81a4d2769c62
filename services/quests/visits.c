/* Using a giver (QST-8) or a build site (QST-7). A visit that has something to deliver stays open
 * until inventory has said what it took: messages/parcels.h has the steps. */
#include "services/quests/handlers.h"
#include "services/quests/journal.h"
#include "services/quests/rows.h"
#include "services/quests/sites.h"

typedef bool Listing(const QuestBook *book, const Quest *quest, const Giver *giver);

static QuestChoiceList list_quests(Work *work, const QuestBook *book, const Giver *giver,
                                   Listing *is_listed)
{
    const Content *content = work->content;
    QuestChoiceList list = {.items = ARENA_ARRAY(work->arena, QuestChoice, content->quests.count)};
    for (size_t i = 0; i < content->quests.count; i++) {
        const Quest *quest = &content->quests.items[i];
        if (is_listed(book, quest, giver))
            list.items[list.count++].quest = quest->key;
    }
    return list;
}

static GiverOffers offers_of(Work *work, const QuestBook *book, const Giver *giver)
{
    return (GiverOffers){
        .giver = giver->key,
        .offers = list_quests(work, book, giver, quest_is_offered_by),
        .turn_ins = list_quests(work, book, giver, quest_is_awaited_by),
        .says = quest_giver_line(work->content, book, giver),
    };
}

static Refusal send_for_parcels(Work *work, const VisitRow *visit, const Parcels *needed)
{
    if (visits_row(work, BY_ID(work->subject)))
        return REFUSE_DELIVERY_UNDER_WAY;
    visits_put(work, visit);
    work_send(work, &inventory_take_parcels_method, work->subject, needed);
    return work_defer(work);
}

Refusal quests_visit_giver(Work *work)
{
    const GiverVisit *visit = work->request;
    const Giver *giver = content_giver(work->content, visit->giver);
    if (!giver)
        return REFUSE_UNKNOWN_GIVER;
    Journal journal = journal_open(work);

    /* QST-2: a step that this talk opens takes nothing until the next visit. */
    Parcels needed = quest_needs(&journal.book, (Recipient){.giver = giver}, work->arena);
    quest_feed(&journal.book, (QuestEvent){OBJECTIVE_TALK, giver->key, 1});
    journal_save(work, &journal);
    if (needed.parcels.count > 0)
        return send_for_parcels(work, &(VisitRow){work->subject, giver->key, "", ""}, &needed);
    *(GiverOffers *)work->reply = offers_of(work, &journal.book, giver);
    return ACCEPTED;
}

Refusal quests_visit_site(Work *work)
{
    const SiteVisit *visit = work->request;
    const BuildSite *site = content_site(work->content, visit->site);
    if (!site)
        return REFUSE_UNKNOWN_SITE;
    QuestBook book = journal_read_records(work, work->subject);
    Parcels needed = quest_needs(&book, (Recipient){.site = site}, work->arena);
    if (needed.parcels.count == 0)
        return REFUSE_NOT_USABLE;
    builders_put(work, &(BuilderRow){work->subject, site->key, visit->zone});
    return send_for_parcels(work, &(VisitRow){work->subject, "", site->key, visit->zone}, &needed);
}

static void answer_visit(Work *work, const QuestBook *book, const VisitRow *visit)
{
    const Giver *giver = content_giver(work->content, visit->giver);
    if (!text_is_empty(visit->site)) {
        SiteState state = {visit->site, site_is_built(work, visit->zone, visit->site)};
        work_finish(work, work->op, ACCEPTED, &state);
    } else {
        GiverOffers offers =
            giver ? offers_of(work, book, giver) : (GiverOffers){.giver = visit->giver, .says = ""};
        work_finish(work, work->op, ACCEPTED, &offers);
    }
}

Refusal quests_parcels_taken(Work *work)
{
    ParcelList taken = ((const Parcels *)work->request)->parcels;
    Journal journal = journal_open(work);
    const VisitRow *visit = visits_row(work, BY_ID(work->subject));
    for (size_t i = 0; i < taken.count; i++) {
        const Parcel *parcel = &taken.items[i];
        if (parcel->count > 0)
            deliveries_put(work, &(DeliveryRow){work->subject, parcel->quest, parcel->item,
                                                parcel->count, work->op_name});
    }
    quest_deliver(&journal.book, taken);
    journal_save(work, &journal);
    if (visit) {
        visits_delete(work, visit);
        answer_visit(work, &journal.book, visit);
    }
    return ACCEPTED;
}
