#include "core/unicode/unicode.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>

enum { MINORS_PER_MAJOR = 100 };

/* Text as ICU takes it. */
typedef struct {
    UChar *units;
    int32_t count;
} Utf16;

static Utf16 utf16_from(Bytes text)
{
    ASSERT(text.size < INT32_MAX);
    Utf16 wide = {.units = NEW_ARRAY(UChar, text.size + 1)};
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8WithSub(wide.units, (int32_t)text.size + 1, &wide.count, (const char *)text.data,
                         (int32_t)text.size, u'\uFFFD', NULL, &status);
    ASSERT(U_SUCCESS(status));
    return wide;
}

/* It may be a password. */
static void utf16_free(Utf16 wide)
{
    explicit_bzero(wide.units, (size_t)wide.count * sizeof(UChar));
    free(wide.units);
}

static char *utf16_to_text(Arena *arena, Utf16 wide)
{
    int32_t size = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strToUTF8(NULL, 0, &size, wide.units, wide.count, &status);
    char *text = arena_allocate(arena, (size_t)size + 1, 1);
    status = U_ZERO_ERROR;
    u_strToUTF8(text, size + 1, NULL, wide.units, wide.count, &status);
    ASSERT(U_SUCCESS(status));
    return text;
}

/* Writes into `output`, and returns how many units the whole result has. */
typedef int32_t Transform(const void *tool, Utf16 input, Utf16 output, UErrorCode *status);

static char *transformed(Arena *arena, Bytes text, Transform *transform, const void *tool)
{
    Utf16 input = utf16_from(text);
    UErrorCode status = U_ZERO_ERROR;
    Utf16 output = {.count = transform(tool, input, (Utf16){0}, &status)};
    output.units = NEW_ARRAY(UChar, (size_t)output.count + 1);
    status = U_ZERO_ERROR;
    transform(tool, input, output, &status);
    ASSERT(U_SUCCESS(status));
    char *result = utf16_to_text(arena, output);
    utf16_free(input);
    utf16_free(output);
    return result;
}

static int32_t normalize(const void *normalizer, Utf16 input, Utf16 output, UErrorCode *status)
{
    return unorm2_normalize(normalizer, input.units, input.count, output.units, output.count,
                            status);
}

char *unicode_normalize(Arena *arena, UnicodeForm form, Bytes text)
{
    static const UNormalizer2 *(*const normalizers[])(UErrorCode *) = {
        [UNICODE_NFC] = unorm2_getNFCInstance,
        [UNICODE_NFKC] = unorm2_getNFKCInstance,
        [UNICODE_NFKD] = unorm2_getNFKDInstance,
        [UNICODE_NFKC_CASEFOLD] = unorm2_getNFKCCasefoldInstance,
    };
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *normalizer = normalizers[form](&status);
    ASSERT(U_SUCCESS(status));
    return transformed(arena, text, normalize, normalizer);
}

static int32_t make_skeleton(const void *checker, Utf16 input, Utf16 output, UErrorCode *status)
{
    return uspoof_getSkeleton(checker, 0, input.units, input.count, output.units, output.count,
                              status);
}

char *unicode_skeleton(Arena *arena, const char *text)
{
    UErrorCode status = U_ZERO_ERROR;
    USpoofChecker *checker = uspoof_open(&status);
    ASSERT(U_SUCCESS(status));
    char *skeleton = transformed(arena, bytes_of_text(text), make_skeleton, checker);
    uspoof_close(checker);
    return skeleton;
}

int unicode_version(void)
{
    UVersionInfo version;
    u_getUnicodeVersion(version);
    return version[0] * MINORS_PER_MAJOR + version[1];
}

int32_t unicode_take(Bytes *text)
{
    size_t size = 0;
    UChar32 character = 0;
    U8_NEXT(text->data, size, text->size, character);
    *text = (Bytes){text->data + size, text->size - size};
    return character;
}

bool unicode_is_blank(Bytes text)
{
    while (text.size > 0) {
        int32_t character = unicode_take(&text);
        if (u_isgraph(character) && character != UNICODE_BLANK_BRAILLE &&
            !u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT))
            return false;
    }
    return true;
}

bool unicode_is_one_line(Bytes text)
{
    while (text.size > 0) {
        int32_t character = unicode_take(&text);
        bool is_mark = (U_MASK(u_charDirection(character)) &
                        (U_MASK(U_LEFT_TO_RIGHT) | U_MASK(U_RIGHT_TO_LEFT) |
                         U_MASK(U_RIGHT_TO_LEFT_ARABIC))) != 0;
        if ((U_GET_GC_MASK(character) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) ||
            (u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL) && !is_mark))
            return false;
    }
    return true;
}
