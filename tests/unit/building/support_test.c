#include "site.h"

#include "core/rng.h"
#include "motion/solid_set.h"

/* BUILD-5, BUILD-6 */
static void test_the_worked_example_in_wood(void **state)
{
    Site *site = *state;
    assert_int_equal(site_place(site, "wood_foundation", (Vec3){0}, 0)->support, 100);
    assert_int_equal(site_build(site, "wood_wall", (Vec3){0}, SIDE_NORTH)->support, 90);
    assert_int_equal(site_build(site, "wood_floor", (Vec3){0, 1, 0}, 0)->support, 80);
    const int beyond[] = {80, 55, 30, 5};
    for (int z = 1; z <= 4; z++)
        assert_int_equal(site_build(site, "wood_floor", (Vec3){0, 1, (float)z}, 0)->support,
                         beyond[z - 1]);
    assert_int_equal(site_try(site, "wood_floor", (Vec3){0, 1, 5}, 0), REFUSE_UNSUPPORTED);
}

/* BUILD-5 */
static void test_nine_walls_stack_and_stone_lends_no_more_than_wood_has(void **state)
{
    Site *site = *state;
    site_place(site, "wood_foundation", (Vec3){0}, 0);
    for (int level = 0; level < 9; level++)
        assert_int_equal(
            site_build(site, "wood_window", (Vec3){0, (float)level, 0}, SIDE_WEST)->support,
            90 - 10 * level);
    assert_int_equal(site_try(site, "wood_wall", (Vec3){0, 9, 0}, SIDE_WEST), REFUSE_UNSUPPORTED);
    assert_int_equal(site_build(site, "stone_foundation", (Vec3){1, 0, 0}, 0)->support, 200);
    assert_int_equal(site_build(site, "wood_wall", (Vec3){1, 0, 0}, SIDE_EAST)->support, 100);
}

/* BUILD-6 */
static void test_doors_and_furniture_go_with_what_holds_them(void **state)
{
    Site *site = *state;
    Piece *foundation = site_place(site, "wood_foundation", (Vec3){0}, 0);
    site_build(site, "wood_wall", (Vec3){0}, SIDE_EAST);
    assert_int_equal(site_try(site, "wood_door", (Vec3){0}, SIDE_EAST), REFUSE_UNSUPPORTED);
    Piece *doorway = site_build(site, "wood_doorway", (Vec3){0}, SIDE_SOUTH);
    Piece *door = site_build(site, "wood_door", (Vec3){0, 0, -1}, SIDE_NORTH);
    site_place(site, "chest", (Vec3){-0.7F, 0, 0}, 0);
    site_place(site, "chest", (Vec3){0.7F, 0, 0}, 0);

    PieceList falling = building_find_falling(&site->building, (PieceList){&doorway, 1});
    assert_int_equal(falling.count, 2);
    assert_ptr_equal(falling.items[1], door);
    assert_int_equal(building_find_falling(&site->building, (PieceList){&foundation, 1}).count, 6);
    assert_int_equal(door->support, 90);
}

/* The rest is a plain model, which knows nothing of slots: it goes by where pieces stand. */

enum { PIECE_LIMIT = 400 };

static bool is_slab(const Piece *piece)
{
    return piece->type->shape <= PIECE_ROOF;
}

static bool is_wall(const Piece *piece)
{
    return piece->type->shape >= PIECE_WALL && piece->type->shape <= PIECE_DOORWAY;
}

static bool lies(const Piece *from, const Piece *to, float over_m, float up_m)
{
    Vec3 way = vec3_subtract(to->place.position, from->place.position);
    return fabsf(vec3_length(vec3_horizontal(way)) - over_m) < 0.01F && fabsf(way.y - up_m) < 0.01F;
}

/* -1 if it does not carry it. */
static int loss_between(const Piece *carrier, const Piece *load)
{
    const BuildMaterial *material = load->type->material;
    PieceShape shape = load->type->shape;
    if ((is_slab(carrier) && is_wall(load) && lies(carrier, load, 1.5F, 0)) ||
        (is_wall(carrier) && is_wall(load) && lies(carrier, load, 0, 3)) ||
        (is_wall(carrier) && is_slab(load) && lies(carrier, load, 1.5F, 3)) ||
        (is_slab(carrier) && shape == PIECE_STAIRS && lies(carrier, load, 0, 0)))
        return material->loss_up;
    if (is_slab(carrier) && is_slab(load) && lies(carrier, load, 3, 0))
        return material->loss_across;
    bool holds = (carrier->type->shape == PIECE_DOORWAY && shape == PIECE_DOOR) ||
                 (is_slab(carrier) && shape == PIECE_FURNITURE);
    return holds && lies(carrier, load, 0, 0) ? 0 : -1;
}

static void recompute(const PieceArray *pieces, const Piece *without, int *supports)
{
    for (size_t index = 0; index < pieces->count; index++) {
        const Piece *piece = pieces->items[index];
        bool stands = piece->type->shape == PIECE_FOUNDATION && piece != without;
        supports[index] = stands ? piece->type->material->support : 0;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t pair = 0; pair < pieces->count * pieces->count; pair++) {
            size_t carrier = pair / pieces->count;
            size_t load = pair % pieces->count;
            const Piece *piece = pieces->items[load];
            if (supports[carrier] <= supports[load] || piece == without)
                continue;
            int loss = loss_between(pieces->items[carrier], piece);
            int offered = (int)fmin(supports[carrier] - loss, piece->type->material->support);
            if (loss >= 0 && offered > supports[load]) {
                supports[load] = offered;
                has_changed = true;
            }
        }
    }
}

static void check_supports(const PieceArray *pieces)
{
    int supports[PIECE_LIMIT];
    recompute(pieces, NULL, supports);
    for (size_t index = 0; index < pieces->count; index++) {
        assert_int_equal(pieces->items[index]->support, supports[index]);
        assert_true(supports[index] >= 1);
    }
}

static float between(Rng *rng, int low, int high)
{
    return (float)(low + (int)(rng_next(rng) % (uint64_t)(high - low + 1)));
}

/* Gives how many fell with it. */
static size_t remove_one(Site *site, Rng *rng, const PieceArray *pieces)
{
    Piece *going = pieces->items[rng_next(rng) % pieces->count];
    int supports[PIECE_LIMIT];
    recompute(pieces, going, supports);
    size_t expected = 0;
    for (size_t index = 0; index < pieces->count; index++)
        expected += supports[index] < 1;
    PieceList falling = building_find_falling(&site->building, (PieceList){&going, 1});
    assert_int_equal(falling.count, expected);
    for (size_t index = 0; index < falling.count; index++)
        assert_int_equal(supports[falling.items[index]->index], 0);
    if (rng_next(rng) % 4 == 0)
        return 0;
    building_remove(&site->building, falling);
    return expected - 1;
}

static void build_some(Site *site, Rng *rng)
{
    for (int tries = 0; tries < 40; tries++) {
        const PieceType *type =
            &site->content->pieces.items[rng_next(rng) % site->content->pieces.count];
        Vec3 cell = {between(rng, -1, 2), between(rng, 0, 4), between(rng, -1, 1)};
        if (type->shape != PIECE_FOUNDATION || rng_next(rng) % 4 == 0)
            site_try(site, type->key, cell, (Side)(rng_next(rng) % SIDE_COUNT));
    }
}

/* BUILD-5, BUILD-6, BUILD-11 */
static void test_random_building_and_removal_agree_with_a_plain_recomputation(void **state)
{
    Site *site = *state;
    Rng rng = rng_seeded(19);
    const PieceArray *pieces =
        &site_place(site, "wood_foundation", (Vec3){1, 0, 2}, 33)->structure->pieces;
    size_t fallen = 0;
    for (int round = 0; round < 1500; round++) {
        if (pieces->count < 90 && round % 300 < 220)
            build_some(site, &rng);
        if (pieces->count > 0)
            fallen += remove_one(site, &rng, pieces);
        check_supports(pieces);
    }
    assert_true(fallen > 500);
    while (pieces->count > 0)
        remove_one(site, &rng, pieces);
    assert_int_equal(solid_set_count(site->solids), 0);
}

/* A client is sent pieces in any order. */
static void test_support_does_not_depend_on_the_order_of_arrival(void **state)
{
    Site *site = *state;
    Rng rng = rng_seeded(5);
    const Structure *built = site_place(site, "stone_foundation", (Vec3){0}, 0)->structure;
    while (built->pieces.count < 150)
        build_some(site, &rng);
    Structure *copy = building_add_structure(&site->building, 1000, built->frame);
    for (size_t left = built->pieces.count; left-- > 0;) {
        const Piece *piece = built->pieces.items[left];
        building_add(&site->building, copy, 1000 + piece->number, piece->type, piece->place);
    }
    check_supports(&copy->pieces);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SITE_TEST(test_the_worked_example_in_wood),
        SITE_TEST(test_nine_walls_stack_and_stone_lends_no_more_than_wood_has),
        SITE_TEST(test_doors_and_furniture_go_with_what_holds_them),
        SITE_TEST(test_random_building_and_removal_agree_with_a_plain_recomputation),
        SITE_TEST(test_support_does_not_depend_on_the_order_of_arrival),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
