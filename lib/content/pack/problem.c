#include "content/pack/problem.h"

#include "content/pack/saved_json.h"
#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DECIMAL = 10 };

/* Takes the start of `*rest`, up to its first ": ". */
static const char *take_field(Arena *arena, const char **rest, bool may_have_spaces)
{
    const char *start = *rest;
    const char *end = strstr(start, ": ");
    if (!end || (!may_have_spaces && strchr(start, ' ') < end))
        return "";
    *rest = end + strlen(": ");
    return arena_format(arena, "%.*s", (int)(end - start), start);
}

/* For an error that comparing two packs found, which comes without its line. */
static int line_of_place(PackSource *source, const PackProblem *problem)
{
    Bytes bytes;
    if (!map_get_text(&source->files, problem->file) ||
        !pack_source_read(source, problem->file, &bytes, NULL))
        return 0;
    JsonOutline outline = {0};
    json_t *json = saved_json_read(bytes, NULL, &outline, NULL);
    size_t line = json ? json_outline_line(&outline, json, problem->place) : 1;
    json_decref(json);
    free(outline.items);
    return (int)line;
}

PackProblem pack_problem_trace(PackSource *source, const char *error)
{
    Arena *arena = &source->arena;
    PackProblem problem = {.cause = arena_copy_text(arena, error)};
    problem.file = take_field(arena, &problem.cause, true);
    if (text_starts_with(problem.cause, "line ")) {
        char *rest = NULL;
        problem.line = (int)strtol(problem.cause + strlen("line "), &rest, DECIMAL);
        if (text_starts_with(rest, ": "))
            problem.cause = rest + strlen(": ");
    }
    problem.place = take_field(arena, &problem.cause, false);
    if (problem.line == 0)
        problem.line = line_of_place(source, &problem);
    return problem;
}

void pack_problem_print(PackProblem problem, const char *label)
{
    fprintf(stderr, "%s: ", problem.file);
    if (problem.line > 0)
        fprintf(stderr, "line %d: ", problem.line);
    fprintf(stderr, "%s%s%s%s\n", problem.place, *problem.place ? ": " : "", label, problem.cause);
}
