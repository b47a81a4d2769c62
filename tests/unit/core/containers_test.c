#include "core/arena.h"
#include "core/map.h"
#include "core/pool.h"
#include "core/rng.h"
#include "tests/unit/core/support.h"

enum { KEY_COUNT = 300 };

static void a_map_agrees_with_an_array(UNUSED void **state)
{
    static int values[KEY_COUNT];
    int *expected[KEY_COUNT] = {0};
    Map map = {0};
    Rng rng = rng_seeded(2);
    for (int round = 0; round < 50000; round++) {
        int key = rng_integer(&rng, 0, KEY_COUNT - 1);
        assert_ptr_equal(map_get_id(&map, key), expected[key]);
        if (rng_unit(&rng) < 0.5) {
            expected[key] = &values[round % KEY_COUNT];
            map_put_id(&map, key, expected[key]);
        } else {
            assert_ptr_equal(map_remove_id(&map, key), expected[key]);
            expected[key] = NULL;
        }
    }
    map_free(&map);
}

static void a_walk_that_removes_sees_each_value_once(UNUSED void **state)
{
    Arena arena = {0};
    Map map = {0};
    for (int number = 0; number < KEY_COUNT; number++) {
        char *key = arena_format(&arena, "%d", number);
        map_put_text(&map, key, key);
    }
    int visits = 0;
    size_t cursor = 0;
    for (char *key; (key = map_next(&map, &cursor)); visits++) {
        if (visits % 3 == 0)
            assert_ptr_equal(map_remove_text(&map, key), key);
    }
    assert_int_equal(visits, KEY_COUNT);
    assert_int_equal(map.count, KEY_COUNT * 2 / 3);
    map_free(&map);
    arena_free(&arena);
}

static void a_stale_handle_finds_nothing(UNUSED void **state)
{
    Pool *pool = pool_create((PoolOptions){sizeof(int), .block_count = 1, .cap = 1});
    Handle old;
    Handle fresh;
    *(int *)pool_take(pool, &old) = 5;
    pool_return(pool, old);
    assert_int_equal(*(int *)pool_take(pool, &fresh), 0);
    assert_null(pool_get(pool, old));
    assert_null(pool_get(pool, (Handle){0}));
    assert_non_null(pool_get(pool, fresh));
    pool_destroy(pool);
}

static void a_pool_grows_to_its_cap_and_moves_nothing(UNUSED void **state)
{
    Pool *pool = pool_create((PoolOptions){sizeof(int), .block_count = 6, .cap = 20});
    assert_int_equal(pool_size(pool), 4);
    Handle first;
    void *object = pool_take(pool, &first);
    Handle handle;
    while (pool_take(pool, &handle))
        assert_false(handle_is_null(handle));
    assert_true(handle_is_null(handle));
    assert_int_equal(pool_used(pool), 20);
    assert_ptr_equal(pool_get(pool, first), object);
    pool_destroy(pool);
}

static void a_reset_arena_gives_the_same_memory_zeroed(UNUSED void **state)
{
    Arena arena = {0};
    ARENA_NEW(&arena, int);
    char *large = ARENA_ARRAY(&arena, char, 100000);
    large[99999] = 1;
    arena_reset(&arena);
    ARENA_NEW(&arena, int);
    assert_ptr_equal(ARENA_ARRAY(&arena, char, 100000), large);
    assert_int_equal(large[99999], 0);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_agrees_with_an_array),
        cmocka_unit_test(a_walk_that_removes_sees_each_value_once),
        cmocka_unit_test(a_stale_handle_finds_nothing),
        cmocka_unit_test(a_pool_grows_to_its_cap_and_moves_nothing),
        cmocka_unit_test(a_reset_arena_gives_the_same_memory_zeroed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
