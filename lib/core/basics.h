/* The small things that every file needs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The struct that holds `pointer` as its `member`. */
#define CONTAINER_OF(pointer, Type, member) ((Type *)((char *)(pointer)-offsetof(Type, member)))

enum { MS_PER_SECOND = 1000, NS_PER_SECOND = 1000000000 };

#ifdef __GNUC__
#define ATTRIBUTE(...) __attribute__((__VA_ARGS__))
#else
#define ATTRIBUTE(...)
#endif

#ifdef __MINGW32__
#define PRINTF_DIALECT gnu_printf /* there, `printf` names Microsoft's, from before %zu */
#else
#define PRINTF_DIALECT printf
#endif

#define UNUSED ATTRIBUTE(unused)
#define PRINTF_LIKE(format_index, first_argument) \
    ATTRIBUTE(format(PRINTF_DIALECT, format_index, first_argument))

/* Guards against our own bugs, in every build. Input from outside gets a Refusal instead. */
#define ASSERT(condition) ((condition) ? (void)0 : assertion_failed(#condition, __FILE__, __LINE__))

_Noreturn void assertion_failed(const char *condition, const char *file, int line);

/* Bytes that someone else owns. */
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

bool bytes_equal(Bytes left, Bytes right);
Bytes bytes_of_text(const char *text);
