/* BUILD-10, BUILD-11: what hurts a piece, and the shards of those that fall. */
#include "sim-node/zone/building/state.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/core/settings.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/props/props.h"

DECLARE_SYSTEM(piece_damage);

/* The shards that have been made lately, which drain at `collapse_shards` a second. */
typedef struct {
    double shards;
    Tick as_at;
} Rubble;

/* The share of an attack's damage that the piece takes. A causer who has left has no group here. */
static double share_taken(const Zone *zone, const Attacker *attacker, const Piece *piece)
{
    const Structure *structure = piece->structure;
    const Player *player = player_find(zone, attacker->player_id);
    if (attacker->player_id == 0 || calls_are_backed_up(&zone->calls))
        return 0;
    if (attacker->player_id == structure->owner)
        return 1;
    if (player && player_has_access(player, structure->owner, true))
        return structure->is_shared ? 1 : 0; /* PVP-1 sets no group against its own member */
    bool is_pvp = zone_allows_pvp(zone) && !zone_is_safe_at(zone, attacker->position) &&
                  !zone_is_safe_at(zone, piece->place.position);
    return is_pvp ? zone->rules->damage.pvp_factor : 0;
}

static void on_solid_struck(Zone *zone, const ZoneEvent *event)
{
    const Hit *hit = event->struck.hit;
    Piece *piece = building_piece_of_solid(zone_building(zone), event->struck.solid);
    double share = piece ? share_taken(zone, hit->attacker, piece) : 0;
    if (!piece || share == 0)
        return;
    DamageRoll roll = {damage_roll(hit->attack, &zone->rng) * hit->attacker->damage_factor,
                       .element = hit->attack->element};
    DamageResult result =
        damage_compute(&zone->rules->damage, &hit->attacker->fighter, &(Fighter){0}, roll);
    double amount =
        fmin(result.amount * share * zone_settings(zone)->damage_dealt_rate, DAMAGE_LIMIT);
    if (amount <= 0)
        return;
    /* A blast hurts dozens of pieces, and their events would hold up the news of the collapse. */
    if (!event->struck.is_blast)
        output_area_event(zone, hit->point, EVENT_DAMAGE,
                          &(Damage){hit->attacker->entity_id, piece_id(piece), amount, hit->point,
                                    .element_factor = result.element_factor});
    piece_hurt(zone, piece, amount);
}

/* Its prop lies flat, as for a slab, and is stood up or tilted to fit the others. */
static PropPose debris_pose(const Piece *piece)
{
    static const float pitches[PIECE_SHAPE_COUNT] = {
        [PIECE_WALL] = PI / 2, [PIECE_WINDOW] = PI / 2,  [PIECE_DOORWAY] = PI / 2,
        [PIECE_DOOR] = PI / 2, [PIECE_STAIRS] = -PI / 4,
    };
    SolidBox outline = piece_outline(piece->type, &piece->place);
    Vec3 middle = vec3_add(outline.position, (Vec3){.y = outline.size.y / 2});
    Quat tilt = quat_from_axis((Vec3){.x = 1}, pitches[piece->type->shape]);
    return (PropPose){piece->type->shape == PIECE_FOUNDATION ? piece->place.position : middle,
                      quat_multiply(quat_from_yaw(piece->place.yaw), tilt)};
}

static size_t shard_count(const Piece *piece)
{
    return piece->type->debris ? piece->type->debris->shards.count : 0;
}

/* Each piece makes the same share of its shards, so a large collapse is thinned evenly. */
static void on_pieces_going(Zone *zone, const ZoneEvent *event)
{
    PieceList pieces = event->going.pieces;
    size_t wanted = 0;
    for (size_t index = 0; event->going.shatter && index < pieces.count; index++)
        wanted += shard_count(pieces.items[index]);
    if (wanted == 0)
        return;
    Rubble *rubble = SYSTEM_STATE(zone, piece_damage);
    double most = zone->rules->building.collapse_shards;
    rubble->shards = fmax(rubble->shards - most * ticks_to_seconds(zone->tick - rubble->as_at), 0);
    rubble->as_at = zone->tick;
    size_t allowed = (size_t)fmin(fmax(most - rubble->shards, 0), (double)wanted);
    rubble->shards += (double)allowed;
    size_t seen = 0;
    size_t made = 0;
    for (size_t index = 0; index < pieces.count; index++) {
        const Piece *piece = pieces.items[index];
        seen += shard_count(piece);
        size_t count = (seen * allowed + wanted - 1) / wanted - made;
        if (count > 0)
            debris_scatter(zone, piece->type->debris, debris_pose(piece), count, piece_id(piece));
        made += count;
    }
}

const System piece_damage_system = {
    .state_size = sizeof(Rubble),
    .on = {[ZONE_SOLID_STRUCK] = on_solid_struck, [ZONE_PIECES_GOING] = on_pieces_going},
};
