#include "service/name.h"

#include "messages/common.h"

#include <stdlib.h>
#include <utf8proc.h>

enum {
    STACKED_MARK_LIMIT = 4, /* enough for any script, and too few to spill over other lines */
    BLANK_BRAILLE_PATTERN = 0x2800,
};

typedef enum {
    CHARACTER_UNSEEN,
    CHARACTER_SPACE,
    CHARACTER_MARK,
    CHARACTER_BASE,
} CharacterClass;

static CharacterClass classify(int32_t character)
{
    const utf8proc_property_t *property = utf8proc_get_property(character);
    int category = property->category;
    if (property->ignorable || character == BLANK_BRAILLE_PATTERN)
        return CHARACTER_UNSEEN;
    if (category == UTF8PROC_CATEGORY_ZS)
        return CHARACTER_SPACE;
    if (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME)
        return CHARACTER_MARK;
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO)
        return CHARACTER_BASE;
    return CHARACTER_UNSEEN;
}

static bool is_legible(const char *text, size_t length_limit)
{
    const uint8_t *cursor = (const uint8_t *)text;
    CharacterClass previous = CHARACTER_SPACE;
    int marks = 0;
    for (size_t length = 1; *cursor; length++) {
        int32_t character;
        cursor += utf8proc_iterate(cursor, -1, &character);
        CharacterClass class = classify(character);
        marks = class == CHARACTER_MARK ? marks + 1 : 0;
        if (class == CHARACTER_UNSEEN || marks > STACKED_MARK_LIMIT || length > length_limit)
            return false;
        if (previous == CHARACTER_SPACE && class != CHARACTER_BASE)
            return false;
        previous = class;
    }
    return previous != CHARACTER_SPACE;
}

static const char *move_to_arena(uint8_t *mapped, Arena *arena)
{
    const char *text = arena_copy_text(arena, mapped ? (const char *)mapped : "");
    free(mapped);
    return text;
}

Refusal name_parse(const char *typed, Arena *arena, PlayerName *name)
{
    name->shown = move_to_arena(utf8proc_NFC((const uint8_t *)typed), arena);
    name->folded = move_to_arena(utf8proc_NFKC_Casefold((const uint8_t *)typed), arena);
    if (!is_legible(name->shown, PLAYER_NAME_LIMIT) || !is_legible(name->folded, SIZE_MAX))
        return REFUSE_BAD_NAME;
    return ACCEPTED;
}
