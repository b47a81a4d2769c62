#include "services/quests/sites.h"

#include "services/quests/handlers.h"
#include "services/quests/rows.h"

bool site_is_built(Work *work, const char *zone, const char *site)
{
    BuiltSiteRowList rows = built_sites_rows(work, BY_TEXT(zone));
    for (size_t i = 0; i < rows.count; i++) {
        if (text_equal(rows.items[i].site, site))
            return true;
    }
    return false;
}

static void build(Work *work, const BuildSite *site)
{
    BuilderRowList rows = builders_rows(work, BY_ID(work->subject));
    for (size_t i = 0; i < rows.count; i++) {
        const BuilderRow *row = &rows.items[i];
        if (text_equal(row->site, site->key) && !site_is_built(work, row->zone, row->site))
            built_sites_put(work,
                            &(BuiltSiteRow){row->zone, row->site, work->subject, work->now_ms});
    }
}

void sites_build(Work *work, const QuestStep *step)
{
    for (size_t i = 0; i < step->objectives.count; i++) {
        if (step->objectives.items[i].site)
            build(work, step->objectives.items[i].site);
    }
}

Refusal quests_list_built_sites(Work *work)
{
    const ZoneChoice *choice = work->request;
    BuiltSiteRowList rows = built_sites_rows(work, BY_TEXT(choice->zone));
    SiteStateList *sites = &((SiteStates *)work->reply)->sites;
    sites->items = ARENA_ARRAY(work->arena, SiteState, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        if (content_site(work->content, rows.items[i].site))
            sites->items[sites->count++] = (SiteState){rows.items[i].site, true};
    }
    return ACCEPTED;
}
