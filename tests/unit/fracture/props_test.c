/* Shards, dents and score, by their formulas. */
#include "content/content.h"
#include "core/rng.h"
#include "fracture/convex.h"
#include "fracture/voronoi.h"
#include "rules/dent.h"
#include "rules/score.h"
#include "tests/support/bundle.h"
#include "tests/support/random_point.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static Content *content;
static Arena arena;

static int load(UNUSED void **state)
{
    content = content_load(PADDOCK_SOURCE_DIR "/content", NULL);
    return content == NULL;
}

static int unload(UNUSED void **state)
{
    content_free(content);
    arena_free(&arena);
    return 0;
}

/* Closed: each edge is run once in each direction. */
static void assert_closed(const Mesh *mesh)
{
    uint64_t balance = 0;
    for (size_t index = 0; index < mesh->triangle_count; index++) {
        const uint32_t *corners = mesh->triangles[index].corners;
        for (size_t side = 0; side < 3; side++) {
            uint64_t from = corners[side];
            uint64_t to = corners[(side + 1) % 3];
            balance += rng_mix(from << 32 | to) - rng_mix(to << 32 | from);
        }
    }
    assert_int_equal(balance, 0);
    assert_int_equal(mesh->triangle_count, 2 * mesh->vertex_count - 4);
}

static void assert_within(const Hull *inner, const Hull *outer, float slack)
{
    const HalfSpace *faces = hull_half_spaces(outer, &arena);
    for (size_t index = 0; index < inner->vertex_count; index++)
        assert_true(half_spaces_depth(faces, outer->face_count, inner->vertices[index]) > -slack);
}

static void assert_disjoint(const Hull *one, const HalfSpace *faces, const Hull *other, float slack)
{
    for (size_t index = 0; index < other->vertex_count; index++)
        assert_true(half_spaces_depth(faces, one->face_count, other->vertices[index]) < slack);
    assert_true(half_spaces_depth(faces, one->face_count, hull_measure(other).centre) < 0);
}

static void assert_partition(const Hull *shape, const Hull *cells, size_t count, Rng *rng)
{
    enum { PROBES = 100 };
    HullMeasures whole = hull_measure(shape);
    float slack = 1e-3F * vec3_distance(whole.low, whole.high);
    const HalfSpace *faces[PROP_SHARD_LIMIT];
    double volume = 0;
    for (size_t cell = 0; cell < count; cell++) {
        Mesh mesh = hull_mesh(&cells[cell], &arena);
        assert_closed(&mesh);
        assert_within(&cells[cell], &cells[cell], slack); /* convex */
        assert_within(&cells[cell], shape, slack);
        faces[cell] = hull_half_spaces(&cells[cell], &arena);
        for (size_t other = 0; other < count; other++) {
            if (other != cell)
                assert_disjoint(&cells[cell], faces[cell], &cells[other], slack);
        }
        volume += hull_measure(&cells[cell]).volume;
    }
    assert_true(fabs(volume / whole.volume - 1) < 0.001);

    const HalfSpace *outside = hull_half_spaces(shape, &arena);
    for (int probe = 0; probe < PROBES; probe++) {
        Vec3 point = random_within(rng, whole.low, whole.high);
        int touching = 0;
        int holding = 0;
        for (size_t cell = 0; cell < count; cell++) {
            float depth = half_spaces_depth(faces[cell], cells[cell].face_count, point);
            touching += depth > -slack;
            holding += depth > slack;
        }
        assert_true(holding <= 1);
        assert_true(touching >= 1 || half_spaces_depth(outside, shape->face_count, point) < 0);
    }
}

/* FRAC-3 */
static void shards_of_any_shape_are_convex_disjoint_and_sum_to_the_whole(UNUSED void **state)
{
    enum { SEEDS = 100, MOST_POINTS = 64 };
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Rng rng = rng_seeded(seed);
        Vec3 reach = random_within(&rng, (Vec3){0.1F, 0.1F, 0.1F}, (Vec3){1, 1, 1});
        reach = vec3_scale(reach, (float)pow(10, rng_between(&rng, -1, 0.9)));
        Vec3 points[MOST_POINTS];
        size_t point_count = (size_t)rng_integer(&rng, 5, MOST_POINTS);
        for (size_t index = 0; index < point_count; index++)
            points[index] = random_within(&rng, vec3_scale(reach, -1), reach);
        Hull shape;
        assert_true(convex_hull(points, point_count, &arena, &shape));
        size_t count = (size_t)rng_integer(&rng, 2, PROP_SHARD_LIMIT);
        const Hull *cells = voronoi_cells(&shape, count, seed, &arena);
        assert_non_null(cells);
        assert_partition(&shape, cells, count, &rng);
        arena_reset(&arena);
    }
}

static void assert_same_hull(const Hull *one, const Hull *other)
{
    assert_int_equal(one->vertex_count, other->vertex_count);
    assert_int_equal(one->face_count, other->face_count);
    assert_memory_equal(one->vertices, other->vertices, one->vertex_count * sizeof(Vec3));
}

/* PROP-1, FRAC-3 */
static void the_packs_props_have_their_shards_and_clients_get_the_same(UNUSED void **state)
{
    static const struct {
        const char *key;
        float mass;
        Material material;
        int threshold;
        int shards;
        int score;
    } rows[] = {
        {"mug", 0.35F, MATERIAL_BRITTLE, 3000, 23, 100},
        {"crate", 12, MATERIAL_BRITTLE, 3500, 12, 250},
        {"statue", 80, MATERIAL_BRITTLE, 8000, 40, 1000},
        {"can", 2, MATERIAL_DUCTILE, 0, 0, 0},
        {"signpost", 4, MATERIAL_SOLID, 0, 0, 0},
        {"barrel", 30, MATERIAL_EXPLOSIVE, 3500, 10, 500},
    };
    Content *view = content_load_bundle(content->bundle, NULL);
    Rng rng = rng_seeded(1);
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        const PropType *prop = content_prop(content, rows[row].key);
        const PropType *copy = content_prop(view, rows[row].key);
        assert_int_equal(prop->material, rows[row].material);
        assert_int_equal(prop->threshold, rows[row].threshold);
        assert_int_equal(prop->score, rows[row].score);
        assert_int_equal(prop->shards.count, rows[row].shards);
        assert_true(vec3_length(hull_measure(&prop->hull).centre) < 1e-5);
        assert_same_hull(&prop->hull, &copy->hull);
        Hull placed[PROP_SHARD_LIMIT];
        float mass = prop->shards.count > 0 ? 0 : prop->mass;
        for (size_t index = 0; index < prop->shards.count; index++) {
            const PropShard *shard = &prop->shards.items[index];
            assert_same_hull(&shard->hull, &copy->shards.items[index].hull);
            assert_true(vec3_length(hull_measure(&shard->hull).centre) < 1e-5);
            placed[index] = hull_moved(&shard->hull, shard->centre, &arena);
            mass += shard->mass;
        }
        assert_float_equal(mass, rows[row].mass, 1e-3);
        if (prop->shards.count > 0)
            assert_partition(&prop->hull, placed, prop->shards.count, &rng);
    }
    assert_int_equal(content_prop(content, "crate")->hull.face_count, 6);
    content_free(view);
}

static void a_client_view_with_unsound_geometry_is_refused(UNUSED void **state)
{
    static const char opening[] = "\"faces\":[[";
    char *text = arena_format(&arena, "%.*s", (int)content->bundle.size, content->bundle.data);
    const char *corners = strstr(text, opening) + strlen(opening);
    text = arena_format(&arena, "%.*s999,%s", (int)(corners - text), text, corners);
    Failure failure;
    assert_null(content_load_bundle(bytes_of_text(text), &failure));
    assert_non_null(strstr(failure.text, "prop_geometry"));
}

typedef struct {
    const PropType *type;
    Mesh whole;
    Dents dents;
    Vec3 *vertices;
} Can;

static Can can_make(void)
{
    Can can = {.type = content_prop(content, "can")};
    can.whole = dent_mesh_make(&content->rules.physics, can.type, &arena);
    can.vertices = ARENA_ARRAY(&arena, Vec3, can.whole.vertex_count);
    return can;
}

static void can_dent(Can *can, Vec3 point, Vec3 direction, float depth)
{
    dents_record(&can->dents, point, direction, depth);
    dent_mesh_deform(&content->rules.physics, can->type, &can->whole, &can->dents, can->vertices);
}

/* DENT-1 */
static void a_ductile_mesh_is_closed_and_has_no_long_edge(UNUSED void **state)
{
    Mesh mesh = can_make().whole;
    assert_closed(&mesh);
    for (size_t index = 0; index < mesh.triangle_count; index++) {
        const uint32_t *corners = mesh.triangles[index].corners;
        for (size_t side = 0; side < 3; side++)
            assert_true(vec3_distance(mesh.vertices[corners[side]],
                                      mesh.vertices[corners[(side + 1) % 3]]) <= 0.1001F);
    }
}

/* DENT-2, and the worked example: at 0.1 from a dent of 0.032, a vertex moves 0.0192. */
static void a_dent_moves_vertices_by_their_distance(UNUSED void **state)
{
    Can can = can_make();
    Vec3 corner = can.whole.vertices[0];
    Vec3 point = vec3_add(corner, (Vec3){.y = copysignf(0.1F, -corner.y)});
    Vec3 inward = vec3_normalise(vec3_horizontal(vec3_scale(corner, -1)));
    can_dent(&can, point, inward, 0.032F);
    assert_true(vec3_distance(can.vertices[0], vec3_advance(corner, inward, 0.0192F)) < 1e-4);
    for (size_t index = 0; index < can.whole.vertex_count; index++) {
        Vec3 start = can.whole.vertices[index];
        float falloff = fmaxf(1 - vec3_distance(start, point) / 0.25F, 0);
        Vec3 expected = vec3_advance(start, inward, 0.032F * falloff);
        assert_true(vec3_distance(can.vertices[index], expected) < 1e-4);
    }
}

/* DENT-2: 40% of the can's radius of 0.2. DENT-3: what is left still has a hull. */
static void no_battering_moves_a_vertex_past_the_limit(UNUSED void **state)
{
    enum { BLOWS = 60, HULL_VERTICES = 64 };
    Can can = can_make();
    Rng rng = rng_seeded(7);
    float furthest = 0;
    for (int blow = 0; blow < BLOWS; blow++) {
        uint32_t digest = dents_digest(&can.dents);
        Vec3 point = can.whole.vertices[rng_integer(&rng, 0, (int)can.whole.vertex_count - 1)];
        can_dent(&can, point, vec3_normalise(vec3_scale(point, -1)), 0.08F);
        assert_int_not_equal(dents_digest(&can.dents), digest);
        for (size_t index = 0; index < can.whole.vertex_count; index++)
            furthest =
                fmaxf(furthest, vec3_distance(can.vertices[index], can.whole.vertices[index]));
        Hull hull;
        assert_true(convex_hull_simplified(can.vertices, can.whole.vertex_count, HULL_VERTICES,
                                           &arena, &hull));
        assert_true(hull.vertex_count <= HULL_VERTICES);
        assert_within(&(Hull){.vertices = can.vertices, can.whole.vertex_count}, &hull, 0.02F);
    }
    assert_float_equal(furthest, 0.08, 1e-4);
    assert_int_equal(dents_count(&can.dents), DENT_LIMIT);
}

/* SCORE-2, and the worked example. */
static void the_counter_runs_up_to_the_total(UNUSED void **state)
{
    const ScoreRules *rules = &content->rules.score;
    ScoreCounter counter = {0};
    score_counter_set(&counter, rules, 0, 5);
    score_counter_set(&counter, rules, 250, 10);
    score_counter_set(&counter, rules, 250, 10.1);
    assert_int_equal(score_counter_shown(&counter, 10.25), 125);
    assert_int_equal(score_counter_shown(&counter, 10.49), 245);
    assert_int_equal(score_counter_shown(&counter, 10.5), 250);

    score_counter_set(&counter, rules, 260, 20);
    assert_int_equal(score_counter_shown(&counter, 20.1), 255);
    score_counter_set(&counter, rules, 3255, 20.1);
    assert_int_equal(score_counter_shown(&counter, 20.1), 255);
    assert_int_equal(score_counter_shown(&counter, 20.6), 1255);
    assert_int_equal(score_counter_shown(&counter, 30), 3255);
}

/* SCORE-3 */
static void five_quick_breaks_make_a_streak_and_restart_the_count(UNUSED void **state)
{
    static const Tick gaps[] = {900, 60, 60, 60, 61, 0, 60, 60, 60, 1, 1, 1, 1, 1};
    Streak streak = {0};
    Tick now = 0;
    for (size_t index = 0; index < COUNT_OF(gaps); index++) {
        now += gaps[index];
        assert_int_equal(streak_add_break(&streak, &content->rules.score, now),
                         index == 8 || index == 13);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_of_any_shape_are_convex_disjoint_and_sum_to_the_whole),
        cmocka_unit_test(the_packs_props_have_their_shards_and_clients_get_the_same),
        cmocka_unit_test(a_client_view_with_unsound_geometry_is_refused),
        cmocka_unit_test(a_ductile_mesh_is_closed_and_has_no_long_edge),
        cmocka_unit_test(a_dent_moves_vertices_by_their_distance),
        cmocka_unit_test(no_battering_moves_a_vertex_past_the_limit),
        cmocka_unit_test(the_counter_runs_up_to_the_total),
        cmocka_unit_test(five_quick_breaks_make_a_streak_and_restart_the_count),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
