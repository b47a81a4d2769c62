#include "core/options.h"

#include "core/buffer.h"
#include "core/text.h"
#include "core/version.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = 64 };

/* `source` is the flag or variable as the user wrote it, for the failure. */
typedef struct {
    const char *source;
    const char *value;
} Setting;

static bool set_flag(const Option *option, Setting setting, Failure *failure)
{
    bool on = text_equal(setting.value, "1") || text_equal(setting.value, "true");
    bool off = text_equal(setting.value, "0") || text_equal(setting.value, "false");
    if (!on && !off)
        return FAIL(failure, "%s takes 1, true, 0 or false", setting.source);
    *option->flag = on;
    return true;
}

static bool set_integer(const Option *option, Setting setting, Failure *failure)
{
    int64_t number = 0;
    bool valid = text_to_integer(setting.value, &number);
    if (!valid || (double)number < option->min || (double)number > option->max)
        return FAIL(failure, "%s takes a whole number from %.0f to %.0f, not \"%s\"",
                    setting.source, option->min, option->max, setting.value);
    *option->integer = (int)number;
    return true;
}

static bool set_real(const Option *option, Setting setting, Failure *failure)
{
    double number = 0;
    if (!text_to_real(setting.value, &number) || number < option->min || number > option->max)
        return FAIL(failure, "%s takes a number from %.10g to %.10g, not \"%s\"", setting.source,
                    option->min, option->max, setting.value);
    *option->real = number;
    return true;
}

static bool set_choice(const Option *option, Setting setting, Failure *failure)
{
    for (int index = 0; option->choices[index]; index++) {
        if (text_equal(option->choices[index], setting.value)) {
            *option->choice = index;
            return true;
        }
    }
    Buffer list = {0};
    for (int index = 0; option->choices[index]; index++)
        buffer_format(&list, "%s%s", index > 0 ? ", " : "", option->choices[index]);
    failure_set(failure, "%s takes one of %s, not \"%s\"", setting.source, buffer_text(&list),
                setting.value);
    buffer_free(&list);
    return false;
}

static bool set_option(const Option *option, Setting setting, Failure *failure)
{
    if (option->flag)
        return set_flag(option, setting, failure);
    if (option->integer)
        return set_integer(option, setting, failure);
    if (option->real)
        return set_real(option, setting, failure);
    if (option->choice)
        return set_choice(option, setting, failure);
    *option->text = setting.value;
    return true;
}

static bool read_environment(const Option *option, Failure *failure)
{
    char variable[NAME_SIZE];
    snprintf(variable, sizeof variable, "PADDOCK_%s", option->name);
    for (char *letter = variable; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    const char *value = getenv(variable);
    return text_is_empty(value) || set_option(option, (Setting){variable, value}, failure);
}

static const Option *find_option(const CommandLine *line, const char *name)
{
    for (size_t index = 0; index < line->option_count; index++) {
        if (text_equal(line->options[index].name, name))
            return &line->options[index];
    }
    return NULL;
}

/* Reads the flag at `*index`, and leaves `*index` on the last argument that it used. */
static bool read_flag(const CommandLine *line, int count, char **arguments, int *index,
                      Failure *failure)
{
    const char *argument = arguments[*index];
    size_t length = strcspn(argument, "=");
    char flag[NAME_SIZE];
    snprintf(flag, sizeof flag, "%.*s", (int)length, argument);
    const Option *option = find_option(line, flag + strlen("--"));
    if (!option)
        return FAIL(failure, "there is no option %s", flag);
    if (argument[length] == '=')
        return set_option(option, (Setting){flag, argument + length + 1}, failure);
    if (option->flag)
        return set_option(option, (Setting){flag, "true"}, failure);
    if (++*index == count)
        return FAIL(failure, "%s needs a value", flag);
    return set_option(option, (Setting){flag, arguments[*index]}, failure);
}

static bool read_arguments(const CommandLine *line, int count, char **arguments, Failure *failure)
{
    size_t operand_count = 0;
    for (int index = 1; index < count; index++) {
        if (text_starts_with(arguments[index], "--")) {
            if (!read_flag(line, count, arguments, &index, failure))
                return false;
        } else if (operand_count < line->operand_count) {
            line->operands[operand_count++] = arguments[index];
        } else {
            return FAIL(failure, "unexpected argument \"%s\"", arguments[index]);
        }
    }
    if (operand_count < line->operand_count)
        return FAIL(failure, "an argument is missing: %s", line->usage);
    return true;
}

static bool read_all(const CommandLine *line, int count, char **arguments, Failure *failure)
{
    for (size_t index = 0; index < line->option_count; index++) {
        if (!read_environment(&line->options[index], failure))
            return false;
    }
    if (!read_arguments(line, count, arguments, failure))
        return false;
    for (size_t index = 0; index < line->option_count; index++) {
        const Option *option = &line->options[index];
        if (option->required && option->text && text_is_empty(*option->text))
            return FAIL(failure, "--%s is required", option->name);
    }
    return true;
}

OptionsResult options_parse(const CommandLine *line, int count, char **arguments, Failure *failure)
{
    for (int index = 1; index < count; index++) {
        if (text_equal(arguments[index], "--help") || text_equal(arguments[index], "-h"))
            return OPTIONS_WANT_HELP;
        if (text_equal(arguments[index], "--version"))
            return OPTIONS_WANT_VERSION;
    }
    return read_all(line, count, arguments, failure) ? OPTIONS_PARSED : OPTIONS_INVALID;
}

static void print_default(const Option *option, FILE *stream)
{
    if (option->text && !text_is_empty(*option->text))
        fprintf(stream, " (default: %s)", *option->text);
    if (option->integer && *option->integer != 0)
        fprintf(stream, " (default: %d)", *option->integer);
    if (option->real && *option->real != 0)
        fprintf(stream, " (default: %.10g)", *option->real);
    if (option->choice)
        fprintf(stream, " (default: %s)", option->choices[*option->choice]);
}

static void print_help(const CommandLine *line, FILE *stream)
{
    fprintf(stream, "Usage: %s\n%s\n", line->usage, line->summary);
    if (line->option_count == 0)
        return;
    fputc('\n', stream);
    for (size_t index = 0; index < line->option_count; index++) {
        const Option *option = &line->options[index];
        char flag[NAME_SIZE];
        snprintf(flag, sizeof flag, "--%s %s", option->name, text_or_empty(option->value_name));
        fprintf(stream, "  %-26s %s", flag, option->help);
        print_default(option, stream);
        fputc('\n', stream);
    }
    fputs("\nEvery option is also an environment variable: --some-name is PADDOCK_SOME_NAME.\n",
          stream);
}

void options_parse_or_exit(const CommandLine *line, int count, char **arguments)
{
    Failure failure;
    OptionsResult result = options_parse(line, count, arguments, &failure);
    if (result == OPTIONS_WANT_HELP) {
        print_help(line, stdout);
        exit(EXIT_SUCCESS);
    }
    if (result == OPTIONS_WANT_VERSION) {
        options_print_version();
        exit(EXIT_SUCCESS);
    }
    if (result == OPTIONS_INVALID) {
        fprintf(stderr, "error: %s (--help lists the options)\n", failure.text);
        exit(EXIT_USAGE);
    }
}

void options_print_version(void)
{
    printf("paddock %s\n", build_version);
}
