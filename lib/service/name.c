#include "service/name.h"

#include "core/text.h"
#include "core/unicode/unicode.h"
#include "messages/common.h"

#include <unicode/uchar.h>

enum {
    STACKED_MARK_LIMIT = 4, /* enough for any script, and too few to spill over other lines */
};

typedef enum {
    CHARACTER_UNSEEN,
    CHARACTER_SPACE,
    CHARACTER_MARK,
    CHARACTER_BASE,
} CharacterClass;

static CharacterClass classify(int32_t character)
{
    uint32_t category = U_GET_GC_MASK(character);
    if (u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) ||
        character == UNICODE_BLANK_BRAILLE)
        return CHARACTER_UNSEEN;
    if (category & U_GC_ZS_MASK)
        return CHARACTER_SPACE;
    if (category & U_GC_M_MASK)
        return CHARACTER_MARK;
    if (category & (U_GC_L_MASK | U_GC_N_MASK | U_GC_P_MASK | U_GC_S_MASK))
        return CHARACTER_BASE;
    return CHARACTER_UNSEEN;
}

static bool is_legible(const char *text, size_t length_limit)
{
    Bytes rest = bytes_of_text(text);
    CharacterClass previous = CHARACTER_SPACE;
    int marks = 0;
    for (size_t length = 1; rest.size > 0; length++) {
        CharacterClass class = classify(unicode_take(&rest));
        marks = class == CHARACTER_MARK ? marks + 1 : 0;
        if (class == CHARACTER_UNSEEN || marks > STACKED_MARK_LIMIT || length > length_limit)
            return false;
        if (previous == CHARACTER_SPACE && class != CHARACTER_BASE)
            return false;
        previous = class;
    }
    return previous != CHARACTER_SPACE;
}

const char *name_fold(const char *name, Arena *arena)
{
    return unicode_normalize(arena, UNICODE_NFKC_CASEFOLD, bytes_of_text(name));
}

Refusal name_parse(const char *typed, Arena *arena, PlayerName *name)
{
    name->shown = unicode_normalize(arena, UNICODE_NFC, bytes_of_text(typed));
    name->folded = name_fold(name->shown, arena);
    if (!is_legible(name->shown, PLAYER_NAME_LIMIT) || !is_legible(name->folded, SIZE_MAX))
        return REFUSE_BAD_NAME;
    return ACCEPTED;
}

/* Letters may be alike in one case only, as B and Cyrillic Ve are, so both forms count. They are
 * kept apart by a prefix, or else "Ian" as shown would meet "Lan" as folded. */
void name_skeletons(const char *shown, Arena *arena, const char *skeletons[NAME_SKELETON_COUNT])
{
    const char *folded = name_fold(shown, arena);
    skeletons[0] = arena_format(arena, "s:%s", unicode_skeleton(arena, shown));
    skeletons[1] = arena_format(arena, "f:%s", unicode_skeleton(arena, folded));
}

bool names_look_alike(const char *left, const char *right, Arena *arena)
{
    const char *lefts[NAME_SKELETON_COUNT];
    const char *rights[NAME_SKELETON_COUNT];
    name_skeletons(left, arena, lefts);
    name_skeletons(right, arena, rights);
    return text_equal(lefts[0], rights[0]) || text_equal(lefts[1], rights[1]);
}
