/* What a player chooses to do about quests. */
#include "services/quests/handlers.h"
#include "services/quests/journal.h"

typedef bool Listing(const QuestBook *book, const Quest *quest, const Giver *giver);
typedef Refusal Choice(QuestBook *book, const Quest *quest);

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

/* QST-8 */
Refusal quests_visit_giver(Work *work)
{
    const GiverVisit *visit = work->request;
    const Giver *giver = content_giver(work->content, visit->giver);
    if (!giver)
        return REFUSE_UNKNOWN_GIVER;
    Journal journal = journal_open(work);
    quest_feed(&journal.book, (QuestEvent){OBJECTIVE_TALK, giver->key, 1});
    journal_save(work, &journal);
    *(GiverOffers *)work->reply = (GiverOffers){
        .giver = giver->key,
        .offers = list_quests(work, &journal.book, giver, quest_is_offered_by),
        .turn_ins = list_quests(work, &journal.book, giver, quest_is_awaited_by),
    };
    return ACCEPTED;
}

static Refusal choose(Work *work, const char *key, Choice *choice)
{
    const Quest *quest = content_quest(work->content, key);
    if (!quest)
        return REFUSE_UNKNOWN_QUEST;
    Journal journal = journal_open(work);
    Refusal refusal = choice(&journal.book, quest);
    if (!refusal)
        journal_save(work, &journal);
    return refusal;
}

Refusal quests_accept(Work *work)
{
    const QuestChoice *chosen = work->request;
    return choose(work, chosen->quest, quest_accept);
}

Refusal quests_turn_in(Work *work)
{
    const QuestChoice *chosen = work->request;
    return choose(work, chosen->quest, quest_turn_in);
}

Refusal quests_track(Work *work)
{
    const QuestTracking *chosen = work->request;
    Refusal refusal = choose(work, chosen->quest, chosen->tracked ? quest_track : quest_untrack);
    return refusal ? refusal : quests_get_log(work);
}
