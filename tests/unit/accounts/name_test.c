#include "service/name.h"

#include <setjmp.h>
#include <stdarg.h>

/* After the two that it needs. */
#include <cmocka.h>

static void assert_all_give(Refusal expected, const char *const *names, size_t count)
{
    Arena arena = {0};
    PlayerName name;
    for (size_t index = 0; index < count; index++)
        if (name_parse(names[index], &arena, &name) != expected)
            fail_msg("name %zu: \"%s\"", index, names[index]);
    arena_free(&arena);
}

static void any_script_will_do(UNUSED void **state)
{
    static const char *const names[] = {
        "A",
        "Mary O'Neil-2",
        "Αθηνά",
        "Женя",
        "山田\u3000花子",
        "김민준",
        "محمد",
        "क्षितिज",
        "น้ำผึ้ง",
        "Nguyễn",
        "🐑",
        "éééééééééééééééééééééééééééééééé",
    };
    assert_all_give(ACCEPTED, names, COUNT_OF(names));
}

static void what_cannot_be_seen_or_is_too_long_is_refused(UNUSED void **state)
{
    static const char *const names[] = {
        "",
        " a",
        "a ",
        "a  b",
        "a\tb",
        "a\x7f",
        "a\u00adb", /* soft hyphen */
        "a\u200bb", /* zero-width space */
        "a\u200fb", /* right-to-left mark */
        "a\u2028b", /* line separator */
        "a\u2800",  /* blank Braille pattern */
        "a\u3164",  /* Hangul filler */
        "a\ue000",  /* private use */
        "a\ufe0f",  /* variation selector */
        "\u0301a",  /* an accent on nothing */
        "x\u0301\u0301\u0301\u0301\u0301",
        "123456789012345678901234567890123",
    };
    assert_all_give(REFUSE_BAD_NAME, names, COUNT_OF(names));
}

static void names_fold_by_case_and_compatibility(UNUSED void **state)
{
    static const struct {
        const char *typed;
        PlayerName name;
    } cases[] = {
        {"Straße", {"Straße", "strasse"}}, {"ZOE\u0308", {"ZO\u00cb", "zo\u00eb"}},
        {"Ａｄａ", {"Ａｄａ", "ada"}},     {"ﬁn Ⅳ", {"ﬁn Ⅳ", "fin iv"}},
        {"Οδός", {"Οδός", "οδόσ"}},        {"a\u00a0b", {"a\u00a0b", "a b"}},
    };
    Arena arena = {0};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        PlayerName name;
        assert_int_equal(name_parse(cases[index].typed, &arena, &name), ACCEPTED);
        assert_string_equal(name.shown, cases[index].name.shown);
        assert_string_equal(name.folded, cases[index].name.folded);
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_script_will_do),
        cmocka_unit_test(what_cannot_be_seen_or_is_too_long_is_refused),
        cmocka_unit_test(names_fold_by_case_and_compatibility),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
