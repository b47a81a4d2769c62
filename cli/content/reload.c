#include "cli/content/reload.h"

#include "content/pack/problem.h"
#include "core/file.h"
#include "core/options.h"
#include "core/text.h"
#include "json/record_json.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_PORT = 7480,
    HIGHEST_PORT = 65534,
    TOKEN_FILE_LIMIT = 4096,
    ANSWER_LIMIT = 1 << 20,
    PATIENCE_S = 300,
};

typedef struct {
    const char *data;
    int port;
    const char *url;
    const char *token_file;
    const char *authority;
} Target;

static Target parse_target(int count, char **arguments, Arena *arena)
{
    Target target = {.data = "paddock-data", .port = DEFAULT_PORT};
    const Option options[] = {
        {"data", "DIR", "as given to `paddock up`", .text = &target.data},
        {"port", "N", "as given to `paddock up`", .integer = &target.port, .min = 1,
         .max = HIGHEST_PORT},
        {"admin-url", "URL", "a gateway's admin port, in place of --port", .text = &target.url},
        {"admin-token-file", "FILE", "in place of the one in --data", .text = &target.token_file},
        {"ca-file", "FILE", "the authority to trust for https://", .text = &target.authority},
    };
    CommandLine line = {
        .usage = "paddock content reload [OPTION...]",
        .summary = "Has a running world take up the changes in its content folder.",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    options_parse_or_exit(&line, count, arguments);
    if (!target.url)
        target.url = arena_format(arena, "http://127.0.0.1:%d", target.port + 1);
    if (!target.token_file)
        target.token_file = arena_format(arena, "%s/admin-token", target.data);
    return target;
}

static size_t collect(char *data, size_t size, size_t count, void *context)
{
    Buffer *answer = context;
    buffer_append(answer, (Bytes){(const uint8_t *)data, size * count});
    return answer->size <= ANSWER_LIMIT ? size * count : 0;
}

static bool post(const Target *target, const char *token, Buffer *answer, Arena *arena,
                 Failure *failure)
{
    CURL *request = curl_easy_init();
    ASSERT(request);
    int length = (int)strlen(target->url);
    length -= length > 0 && target->url[length - 1] == '/';
    curl_easy_setopt(request, CURLOPT_URL,
                     arena_format(arena, "%.*s/admin/v1/content/reload", length, target->url));
    curl_easy_setopt(request, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(request, CURLOPT_XOAUTH2_BEARER, token);
    curl_easy_setopt(request, CURLOPT_CUSTOMREQUEST, "POST");
    curl_easy_setopt(request, CURLOPT_NOPROXY, "*");
    curl_easy_setopt(request, CURLOPT_TIMEOUT, (long)PATIENCE_S);
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(request, CURLOPT_WRITEDATA, answer);
    if (target->authority)
        curl_easy_setopt(request, CURLOPT_CAINFO, target->authority);
    CURLcode code = curl_easy_perform(request);
    curl_easy_cleanup(request);
    return code == CURLE_OK ||
           FAIL(failure, "no answer from %s: %s. Is the world running, with this --port?",
                target->url, curl_easy_strerror(code));
}

/* NULL with a failure. */
static json_t *ask(const Target *target, Arena *arena, Failure *failure)
{
    Buffer file = {0};
    Buffer answer = {0};
    json_t *json = NULL;
    if (file_read(target->token_file, TOKEN_FILE_LIMIT, &file, failure)) {
        char *token = arena_copy_text(arena, buffer_text(&file));
        token[strcspn(token, "\r\n")] = '\0';
        if (post(target, token, &answer, arena, failure) &&
            json_parse(buffer_bytes(&answer), &json, NULL) != ACCEPTED)
            failure_set(failure, "%s is not a gateway's admin port", target->url);
    } else {
        failure_set(failure, "no admin token: %s. Give the same --data as to `paddock up`.",
                    failure->text);
    }
    buffer_free(&file);
    buffer_free(&answer);
    return json;
}

static const char *text_in(const json_t *object, const char *name)
{
    return text_or_empty(json_string_value(json_object_get(object, name)));
}

static void print_problems(const json_t *problems, const char *label)
{
    for (size_t index = 0; index < json_array_size(problems); index++) {
        const json_t *problem = json_array_get(problems, index);
        int line = (int)json_integer_value(json_object_get(problem, "line"));
        pack_problem_print((PackProblem){text_in(problem, "file"), line, text_in(problem, "place"),
                                         text_in(problem, "cause")},
                           label);
    }
}

static int print_refusal(const json_t *answer)
{
    print_problems(json_object_get(answer, "problems"), "");
    fprintf(stderr, "%s: %s\n", text_in(answer, "code"), text_in(answer, "detail"));
    return EXIT_FAILURE;
}

static int print_success(const json_t *answer)
{
    printf("%s: pack %s runs in %zu processes\n",
           json_is_true(json_object_get(answer, "changed")) ? "reloaded" : "unchanged",
           text_in(answer, "hash"), json_array_size(json_object_get(answer, "running")));
    const json_t *behind = json_object_get(answer, "behind");
    for (size_t index = 0; index < json_array_size(behind); index++)
        printf("%s did not answer, and takes it up once it is back\n",
               text_or_empty(json_string_value(json_array_get(behind, index))));
    return EXIT_SUCCESS;
}

int reload_main(int count, char **arguments)
{
    Arena arena = {0};
    Target target = parse_target(count, arguments, &arena);
    Failure failure;
    json_t *answer = ask(&target, &arena, &failure);
    print_problems(json_object_get(answer, "warnings"), "warning: ");
    int status = EXIT_FAILURE;
    if (!answer)
        fprintf(stderr, "%s\n", failure.text);
    else
        status = json_object_get(answer, "hash") ? print_success(answer) : print_refusal(answer);
    json_decref(answer);
    arena_free(&arena);
    return status;
}
