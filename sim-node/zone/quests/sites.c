/* QST-7: build sites. The quests service decides what one takes and when it is built. Any objective
 * may be the one that ends the step, so the zone asks after its unbuilt sites every second. */
#include "sim-node/zone/core/placements.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/interaction/hold.h"
#include "sim-node/zone/players/player.h"

DECLARE_SYSTEM(sites);
extern const EntityClass site_class;

enum { RECHECK_TICKS = TICKS_PER_SECOND };

typedef struct {
    size_t unbuilt;
    bool asking;
    Tick recheck_at;
} Sites;

static Sites *sites_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, sites);
}

typedef struct {
    Entity entity;
    uint32_t mode; /* SITE_UNBUILT or SITE_BUILT */
} Site;

static void take_state(Zone *zone, const SiteState *state)
{
    uint32_t cursor = 0;
    for (Site *site; state->built && (site = entity_next(zone, &site_class, &cursor));) {
        if (site->mode == SITE_UNBUILT && text_equal(site->entity.type_key, state->site)) {
            site->mode = SITE_BUILT;
            sites_of(zone)->unbuilt--;
        }
    }
}

static float reach_m(const Zone *zone, UNUSED const Entity *target)
{
    return zone->rules->interaction.site_reach_m;
}

static void take_visit_reply(Zone *zone, const CallReply *reply)
{
    if (reply->refusal == ACCEPTED)
        take_state(zone, reply->body);
    ticket_settle_by_reply(zone, reply);
}

static bool visit(Zone *zone, const Use *use)
{
    ZoneCall call = {
        .method = &quests_visit_site_method,
        .subject = use->player->id,
        .body = &(SiteVisit){use->target->type_key, zone->name},
        .payer = &use->player->actor.entity,
        .on_reply = take_visit_reply,
    };
    ticket_call(zone, use->ticket, call);
    return false;
}

static const Interactable interactable = {.reach_m = reach_m, .interact.act = visit};

const EntityClass site_class = {
    .name = "site",
    .kind = ENTITY_SITE,
    .size = sizeof(Site),
    .cap = LANDMARK_LIMIT,
    .shown = SHOWN_FIELDS(SHOWN(MODE, Site, mode)),
    .interactable = &interactable,
};

static void take_listing(Zone *zone, const CallReply *reply)
{
    sites_of(zone)->asking = false;
    const SiteStates *listing = reply->body;
    for (size_t i = 0; reply->refusal == ACCEPTED && i < listing->sites.count; i++)
        take_state(zone, &listing->sites.items[i]);
}

static void tick(Zone *zone)
{
    Sites *sites = sites_of(zone);
    if (sites->unbuilt == 0 || sites->asking || zone->closing || zone->tick < sites->recheck_at)
        return;
    sites->asking = true;
    sites->recheck_at = zone->tick + RECHECK_TICKS;
    call_send(zone, (ZoneCall){&quests_list_built_sites_method, .body = &(ZoneChoice){zone->name},
                               .priority = CALL_UPKEEP, .on_reply = take_listing});
}

/* Those that `previous`, which may be NULL, did not have. */
static bool set_out(Zone *zone, const Content *previous, Failure *failure)
{
    for (size_t i = 0; i < zone->content->sites.count; i++) {
        const BuildSite *site = &zone->content->sites.items[i];
        if (site->map != zone->map || (previous && content_site(previous, site->key)))
            continue;
        EntityOptions options = {&site->row, site->position, site->yaw, site->body};
        Site *spawned = entity_spawn(zone, &site_class, options);
        if (!spawned)
            return FAIL(failure, "map \"%s\" has no room for its build sites", zone->map->key);
        spawned->mode = SITE_UNBUILT;
        sites_of(zone)->unbuilt++;
    }
    return true;
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, Failure *failure)
{
    return set_out(zone, NULL, failure);
}

static void reload(Zone *zone, const Content *previous)
{
    set_out(zone, previous, NULL);
}

static bool can_reload(const Zone *zone, const Content *next)
{
    const Content *now = zone->content;
    return landmarks_are_kept(zone, now->sites.items, now->sites.count, next, content_site);
}

const System sites_system = {
    .state_size = sizeof(Sites),
    .start = start,
    .tick = {[PHASE_UPKEEP] = tick},
    .can_reload = can_reload,
    .reload = reload,
};
