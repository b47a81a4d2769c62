#include "services/world/atlas.h"

#include "rules/fog.h"
#include "services/world/player_admin.h"
#include "services/world/presence.h"
#include "services/world/zones.h"

static MapFogList list_fogs(Work *work)
{
    FogRowList rows = fogs_rows(work, BY_ID(work->subject));
    MapFogList maps = {.items = ARENA_ARRAY(work->arena, MapFog, rows.count)};
    for (size_t i = 0; i < rows.count; i++) {
        const FogRow *row = &rows.items[i];
        Fog fog = {0};
        fog_merge(&fog, row->cells);
        if (content_map(work->content, row->map))
            maps.items[maps.count++] = (MapFog){row->map, row->cells, fog_count(&fog)};
    }
    return maps;
}

/* Without a key if the pack no longer has it. */
static KnownPlace describe_place(const Content *content, const DiscoveryRow *row)
{
    if (row->kind == DISCOVERY_REGION) {
        const Region *region = content_region(content, row->place);
        return region ? (KnownPlace){region->key, region->map->key, region->position}
                      : (KnownPlace){0};
    }
    const TravelStone *stone = content_stone(content, row->place);
    return stone ? (KnownPlace){stone->key, stone->map->key, stone->position} : (KnownPlace){0};
}

static KnownPlaceList list_places(Work *work, DiscoveryKind kind)
{
    DiscoveryRowList rows = discoveries_rows(work, BY_ID(work->subject));
    KnownPlaceList places = {.items = ARENA_ARRAY(work->arena, KnownPlace, rows.count)};
    for (size_t i = 0; i < rows.count; i++) {
        KnownPlace place = describe_place(work->content, &rows.items[i]);
        if (rows.items[i].kind == kind && place.key)
            places.items[places.count++] = place;
    }
    return places;
}

Refusal world_get_atlas(Work *work)
{
    *(AtlasView *)work->reply = (AtlasView){
        .maps = list_fogs(work),
        .regions = list_places(work, DISCOVERY_REGION),
        .stones = list_places(work, DISCOVERY_STONE),
    };
    return ACCEPTED;
}

static bool has_found(Work *work, Discovery discovery)
{
    DiscoveryRowList rows = discoveries_rows(work, BY_ID(work->subject));
    for (size_t i = 0; i < rows.count; i++) {
        if (rows.items[i].kind == discovery.kind && text_equal(rows.items[i].place, discovery.key))
            return true;
    }
    return false;
}

Refusal world_discover(Work *work)
{
    const Discovery *discovery = work->request;
    bool is_new = !has_found(work, *discovery);
    if (player_is_erased(work, work->subject))
        return REFUSE_NO_SUCH_PLAYER;
    if (is_new)
        discoveries_put(
            work, &(DiscoveryRow){work->subject, discovery->kind, discovery->key, work->now_ms});
    *(Novelty *)work->reply = (Novelty){*discovery, is_new};
    return ACCEPTED;
}

static void store_fog(Work *work, const char *map, const FogSave *save)
{
    Fog fog = {0};
    fog_merge(&fog, save->fog);
    FogRowList rows = fogs_rows(work, BY_ID(save->player_id));
    for (size_t i = 0; i < rows.count; i++) {
        if (text_equal(rows.items[i].map, map))
            fog_merge(&fog, rows.items[i].cells);
    }
    if (!player_is_erased(work, save->player_id))
        fogs_put(work, &(FogRow){save->player_id, map, {fog.bits, sizeof fog.bits}});
}

Refusal world_reveal_fog(Work *work)
{
    const FogSaves *saves = work->request;
    for (size_t i = 0; i < saves->players.count; i++)
        store_fog(work, saves->map, &saves->players.items[i]);
    return ACCEPTED;
}

/* MAP-3: only to a stone that the player has activated, or that is always active. */
Refusal world_fast_travel(Work *work)
{
    const StoneChoice *choice = work->request;
    const TravelStone *stone = content_stone(work->content, choice->stone);
    if (!stone)
        return REFUSE_UNKNOWN_STONE;
    if (!stone->always_active && !has_found(work, (Discovery){DISCOVERY_STONE, stone->key}))
        return REFUSE_STONE_NOT_ACTIVATED;
    const ZoneRow *from = zone_find(work, work->fence.zone);
    const ZoneRow *to = from ? zone_of_map(work, from->world, stone->map) : NULL;
    if (!to)
        return REFUSE_NO_SUCH_ZONE;
    *(StoneChoice *)work->reply = *choice;
    bool stays = text_equal(to->zone, from->zone);
    return stays ? ACCEPTED : presence_place(work, &(Destination){to->zone, stone->arrival});
}
