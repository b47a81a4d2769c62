#include "sim-node/replication/interest_grid.h"

#include "core/rng.h"
#include "tests/support/state_layout.h"
#include "wire/snapshot/viewer.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SPOT_COUNT = 500, WRAP_METRES = 2560 };

/* Clusters that share cells, since the grid wraps. */
static float coordinate(Rng *rng)
{
    return (float)(rng_integer(rng, -1, 1) * WRAP_METRES + rng_between(rng, -150, 150));
}

static void assert_finds_exactly_the_near(InterestGrid *grid, const EntitySpot *spots, Vec3 centre)
{
    int times_found[SPOT_COUNT] = {0};
    SlotList found = interest_grid_find(grid, centre);
    for (size_t index = 0; index < found.count; index++)
        times_found[found.items[index]]++;
    for (size_t slot = 0; slot < SPOT_COUNT; slot++) {
        float distance = vec3_horizontal_distance(centre, (Vec3){spots[slot].x, 0, spots[slot].z});
        assert_int_equal(times_found[slot], spots[slot].id != 0 && distance <= VIEW_RADIUS);
    }
}

static void the_grid_agrees_with_a_full_search(UNUSED void **state)
{
    static InterestGrid grid;
    Rng rng = rng_seeded(1);
    EntityTable *table = entity_table_create();
    EntityLayout layout = entity_layout_of_state();
    assert_int_equal(interest_grid_find(&grid, (Vec3){0}).count, 0);
    for (Tick tick = 1; tick <= 20; tick++) {
        entity_table_begin(table, tick);
        for (uint32_t slot = 0; slot < SPOT_COUNT; slot++) {
            EntityState entity = {.id = (uint32_t)rng_integer(&rng, 0, 9)};
            entity.position.x = coordinate(&rng);
            entity.position.z = coordinate(&rng);
            entity_table_put(table, slot, (ShownEntity){&entity, &layout});
        }
        interest_grid_build(&grid, table, 0);
        const EntitySpot *spots = entity_table_spots(table);
        for (size_t slot = 0; slot < 50; slot++)
            assert_finds_exactly_the_near(&grid, spots, (Vec3){spots[slot].x, 500, spots[slot].z});
    }
    entity_table_destroy(table);
    interest_grid_free(&grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_grid_agrees_with_a_full_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
