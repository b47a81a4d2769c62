/* What a zone is made of. To add a system, a class of entity or a request, add a row here. */
#include "sim-node/zone/tables.h"

#include "sim-node/zone/actors/status.h"
#include "sim-node/zone/building/structures.h"
#include "sim-node/zone/checkpoints.h"
#include "sim-node/zone/core/admin.h"
#include "sim-node/zone/core/settings.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/crafting/station.h"
#include "sim-node/zone/players/clock.h"
#include "sim-node/zone/players/player.h"
#include "sim-node/zone/scripting/scripting.h"
#include "sim-node/zone/social/social.h"
#include "sim-node/zone/zone.h"

/* Each row names the System NAME_system. They start, tick within a phase, and hear an event in
 * this order. */
#define ZONE_SYSTEMS(SYSTEM)                                   \
    /* core */                                                 \
    SYSTEM(settings)                                           \
    /* solids */                                               \
    SYSTEM(solids)                                             \
    SYSTEM(solid_bodies)                                       \
    /* building, whose load players wait for */                \
    SYSTEM(piece_loading)                                      \
    /* actors, first: stats follow from effects */             \
    SYSTEM(statuses)                                           \
    /* players */                                              \
    SYSTEM(players)                                            \
    SYSTEM(characters)                                         \
    SYSTEM(carryover)                                          \
    SYSTEM(commands)                                           \
    SYSTEM(walking)                                            \
    SYSTEM(vitals)                                             \
    SYSTEM(details)                                            \
    SYSTEM(clock)                                              \
    /* partners */                                             \
    SYSTEM(parties)                                            \
    SYSTEM(partners)                                           \
    /* interaction */                                          \
    SYSTEM(holds)                                              \
    SYSTEM(item_uses)                                          \
    /* fixtures */                                             \
    SYSTEM(fixtures)                                           \
    SYSTEM(containers)                                         \
    /* bosses */                                               \
    SYSTEM(bosses)                                             \
    SYSTEM(patterns)                                           \
    /* creatures */                                            \
    SYSTEM(wild_ai)                                            \
    SYSTEM(creatures)                                          \
    SYSTEM(dormancy)                                           \
    SYSTEM(spawn_points)                                       \
    SYSTEM(routes)                                             \
    /* actors */                                               \
    SYSTEM(actors)                                             \
    SYSTEM(casts)                                              \
    /* combat */                                               \
    SYSTEM(hits)                                               \
    SYSTEM(attacks)                                            \
    SYSTEM(projectiles)                                        \
    SYSTEM(effect_sources)                                     \
    /* capture */                                              \
    SYSTEM(spheres)                                            \
    /* quests */                                               \
    SYSTEM(givers)                                             \
    SYSTEM(sites)                                              \
    SYSTEM(sightings)                                          \
    /* dungeons */                                             \
    SYSTEM(entrances)                                          \
    SYSTEM(instance)                                           \
    /* exploration */                                          \
    SYSTEM(discovery)                                          \
    SYSTEM(fog)                                                \
    /* props */                                                \
    SYSTEM(bodies)                                             \
    SYSTEM(breaking)                                           \
    SYSTEM(props)                                              \
    SYSTEM(carrying)                                           \
    /* harvest */                                              \
    SYSTEM(nodes)                                              \
    SYSTEM(loot)                                               \
    SYSTEM(piles)                                              \
    /* crafting */                                             \
    SYSTEM(stations)                                           \
    SYSTEM(menus)                                              \
    SYSTEM(benches)                                            \
    /* building */                                             \
    SYSTEM(structures)                                         \
    SYSTEM(usable_pieces)                                      \
    SYSTEM(piece_damage)                                       \
    SYSTEM(trespass)                                           \
    SYSTEM(absent_owners)                                      \
    SYSTEM(structure_changes)                                  \
    SYSTEM(piece_views)                                        \
    /* social */                                               \
    SYSTEM(standings)                                          \
    SYSTEM(topics)                                             \
    SYSTEM(chat)                                               \
    /* trade */                                                \
    SYSTEM(trade_invitations)                                  \
    SYSTEM(trades)                                             \
    /* scripting: objects first, which its states ask after */ \
    SYSTEM(objects)                                            \
    SYSTEM(scripts)                                            \
    SYSTEM(script_hooks)                                       \
    /* this folder */                                          \
    SYSTEM(checkpoints)                                        \
    SYSTEM(reloading)

/* Each row names the EntityClass NAME_class. */
#define ENTITY_CLASSES(CLASS) \
    CLASS(player)             \
    CLASS(creature)           \
    CLASS(node)               \
    CLASS(loot)               \
    CLASS(pile)               \
    CLASS(station)            \
    CLASS(container)          \
    CLASS(door)               \
    CLASS(giver)              \
    CLASS(object)             \
    CLASS(site)               \
    CLASS(travel_stone)       \
    CLASS(entrance)           \
    CLASS(way_in)             \
    CLASS(way_out)            \
    CLASS(lever)              \
    CLASS(mark)               \
    CLASS(prop)               \
    CLASS(shard)              \
    CLASS(projectile)         \
    CLASS(sphere)

/* Each row: the method, and its handler. */
#define REQUEST_HANDLERS(HANDLER)                              \
    HANDLER(sim_join, join_request)                            \
    HANDLER(sim_leave, leave_request)                          \
    HANDLER(sim_characters_changed, characters_changed_notice) \
    HANDLER(sim_parties_changed, parties_changed_notice)       \
    HANDLER(sim_journals_changed, journals_changed_notice)     \
    HANDLER(sim_stations_changed, stations_changed_notice)     \
    HANDLER(sim_topics_changed, topics_changed_notice)         \
    HANDLER(sim_save, save_request)                            \
    HANDLER(sim_announce, announce_notice)                     \
    HANDLER(sim_clock_set, clock_set_notice)                   \
    HANDLER(sim_settings_set, settings_set_notice)             \
    HANDLER(sim_remove_entity, remove_entity_or_piece_request) \
    HANDLER(sim_remove_structure, remove_structure_request)    \
    HANDLER(sim_spawn, spawn_request)                          \
    HANDLER(sim_get_status, get_status_request)                \
    HANDLER(sim_apply_effect, apply_effect_request)            \
    HANDLER(sim_cure_effect, cure_effect_request)              \
    HANDLER(sim_set_meter, set_meter_request)                  \
    HANDLER(sim_get_scripts, get_scripts_request)              \
    HANDLER(sim_list_entities, list_entities_and_pieces_request)

enum {
#define SYSTEM(name) INDEX_OF_##name,
    ZONE_SYSTEMS(SYSTEM)
#undef SYSTEM
};

#define SYSTEM(name)                   \
    extern const System name##_system; \
    const size_t name##_system_index = INDEX_OF_##name;
ZONE_SYSTEMS(SYSTEM)
#undef SYSTEM

const System *const zone_systems[] = {
#define SYSTEM(name) &name##_system,
    ZONE_SYSTEMS(SYSTEM)
#undef SYSTEM
};
const size_t zone_system_count = COUNT_OF(zone_systems);

#define CLASS(name) extern const EntityClass name##_class; /* NOLINT: a header may have it too */
ENTITY_CLASSES(CLASS)
#undef CLASS

const EntityClass *const entity_classes[] = {
#define CLASS(name) &name##_class,
    ENTITY_CLASSES(CLASS)
#undef CLASS
};
const size_t entity_class_count = COUNT_OF(entity_classes);

CommandHandler *const command_handlers[] = {
#define COMMAND(number, NAME, text, Record, handler, ...) [number] = (handler),
    COMMANDS(COMMAND)
#undef COMMAND
};

const Method *const zone_methods[] = {
#define HANDLER(method, handler) &method##_method,
    REQUEST_HANDLERS(HANDLER)
#undef HANDLER
        NULL,
};

static RequestHandler *const handlers[] = {
#define HANDLER(method, handler) handler,
    REQUEST_HANDLERS(HANDLER)
#undef HANDLER
};

void request_dispatch(Zone *zone, const ZoneInput *request)
{
    for (size_t index = 0; index < COUNT_OF(handlers); index++) {
        if (method_equal(zone_methods[index], request->method)) {
            handlers[index](zone, request);
            return;
        }
    }
    if (request->method->kind != METHOD_NOTICE)
        output_refusal(zone, request->request_id, REFUSE_UNKNOWN_METHOD);
}
