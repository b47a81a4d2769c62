#include "rules/dex.h"
#include "rules/party.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* PAL-1 */
static void pal_1_a_party_takes_five_creatures_of_the_pack(void **state UNUSED)
{
    Content *content = content_load(PADDOCK_SOURCE_DIR "/content", NULL);
    assert_true(party_has_room(content, 4));
    assert_false(party_has_room(content, 5));
    assert_false(party_has_room(content, 6));
    assert_int_equal(pal_check(content, "sprout", 50), ACCEPTED);
    assert_int_equal(pal_check(content, "wood", 1), REFUSE_UNKNOWN_SPECIES);
    assert_int_equal(pal_check(content, "sprout", 51), REFUSE_OUT_OF_RANGE);
    content_free(content);
}

/* DEX-1 */
static void dex_1_a_capture_is_not_a_kill(void **state UNUSED)
{
    DexTally tally = dex_count((DexTally){.kills = 2}, OBJECTIVE_CAPTURE);
    assert_true(tally.kills == 2 && tally.captures == 1);
    tally = dex_count(tally, OBJECTIVE_KILL);
    assert_true(tally.kills == 3 && tally.captures == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pal_1_a_party_takes_five_creatures_of_the_pack),
        cmocka_unit_test(dex_1_a_capture_is_not_a_kill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
