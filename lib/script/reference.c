#include "script/reference.h"

#include "core/text.h"
#include "messages/transact.h"
#include "script/api.h"

typedef struct {
    const char *owner;
    const char *name;
    const char *parameters; /* NULL for a member that is no function */
    const char *type;       /* or the results */
    const char *doc;
    ScriptAccess access;
    bool is_optional;
} Member;

/* clang-format off */
static const Member members[] = {
#define ROW(owner, name, ACCESS, parameters, results, doc) \
    {#owner, #name, parameters, results, doc, .access = ACCESS_##ACCESS},
    SCRIPT_OWN_FUNCTIONS(ROW)
#define FIELD(name, kind, text) {"Entity", #name, .type = (kind), .doc = (text)},
    SCRIPT_ENTITY_FIELDS(FIELD)
#undef FIELD
    SCRIPT_ZONE_FUNCTIONS(ROW)
#undef ROW
    {"paddock", "null", .type = "lightuserdata",
     .doc = "JSON's null, for where a nil would be no member at all, as in `expect`."},
#define ROW(NAME, name, kind, text) \
    {"Interactable", #name, .type = (kind), .doc = (text), .is_optional = true},
    SCRIPT_USE_PARTS(ROW)
#undef ROW
#define ROW(owner, name, kind, text) {#owner, #name, .type = (kind), .doc = (text)},
    SCRIPT_MEMBERS(ROW)
#undef ROW
};

static const Member hooks[] = {
#define ROW(NAME, name, parameters, text) {"on", name, parameters, .doc = (text)},
    SCRIPT_ON_HOOKS(ROW)
#undef ROW
#define ROW(NAME, name, parameters, text) {"before", name, parameters, .doc = (text)},
    SCRIPT_BEFORE_HOOKS(ROW)
#undef ROW
};
/* clang-format on */

static const struct {
    const char *name;
    const char *base;
    const char *doc;
} classes[] = {
    {"paddock", NULL, "The one global. A Place is an entity, a Position, `{x, y, z}` or `{x, z}`."},
    {"Entity", NULL,
     "Something in the zone. Once it has gone its methods raise an error, and its fields are nil, "
     "but for `kind`, a player's `player_id` and anything else's `id`."},
    {"Player", "Entity", "An Entity, with these too."},
    {"Transaction", NULL, "Give any of these."},
    {"Interactable", NULL,
     "Give any of these. The first five may be functions, which are asked again whenever the "
     "object's data changes."},
    {"Argument", NULL, "How a command declares one."},
    {"Timer", NULL, "It ends with a reload, and when its zone moves."},
    {"Position", NULL, "A point in the zone."},
    {"RayHit", NULL, "What paddock.ray gives."},
    {"Victim", NULL, "A creature that was killed or captured."},
    {"RemovedObject", NULL, "A copy of an object's last state."},
    {"Pal", NULL, "An owned creature, as GET /v1/me/pals gives each. These are its main members."},
    {"Talents", NULL, "Each is from 0 to 100."},
    {"Trait", NULL, "Where one is given, its key alone will do."},
    {"Particulars", NULL, "What a new creature may be given. It is otherwise plain."},
    {"Gift", "Particulars", "A creature that a transaction grants: Particulars, with this too."},
    {"Offer", NULL, "What one side of a trade gives."},
};

static const char *type_in_transaction(const RecordField *field)
{
    if (field->kind != FIELD_LIST)
        return field->kind == FIELD_TEXT  ? "string"
               : field->kind == FIELD_INT ? "integer"
                                          : "number";
    if (field->mapped)
        return field->nested->fields[1].is_json ? "table<string, any>" : "table<string, integer>";
    return field->nested == &PalGift_type ? "(string|Gift)[]" : "{name: string, data?: any}[]";
}

typedef void MemberWriter(Buffer *text, const Member *member);

static void write_members(Buffer *text, const char *owner, MemberWriter *write)
{
    for (size_t index = 0; index < COUNT_OF(members); index++) {
        if (text_equal(members[index].owner, owner))
            write(text, &members[index]);
    }
    for (size_t index = 0; text_equal(owner, "Transaction") && index < Transact_type.field_count;
         index++) {
        const RecordField *field = &Transact_type.fields[index];
        if (!field->internal)
            write(text, &(Member){owner, field->name, .type = type_in_transaction(field),
                                  .doc = field->doc, .is_optional = true});
    }
}

/* As code in a cell of a table. */
static void write_code(Buffer *text, const char *code)
{
    for (const char *letter = code; *letter; letter++)
        buffer_format(text, "%s%s%c%s", letter == code ? "`" : "", *letter == '|' ? "\\" : "",
                      *letter, letter[1] ? "" : "`");
}

static void write_row(Buffer *text, const Member *member)
{
    static const char *const notes[] = {
        [ACCESS_DECLARES] = " *Declares.*", [ACCESS_ANYWHERE] = "",       [ACCESS_READS] = "",
        [ACCESS_CHANGES] = " *Changes.*",   [ACCESS_WAITS] = " *Waits.*",
    };
    Buffer name = {0};
    buffer_format(&name, member->parameters ? "%s(%s)" : "%s", member->name, member->parameters);
    buffer_append_text(text, "| ");
    write_code(text, buffer_text(&name));
    buffer_append_text(text, " | ");
    write_code(text, member->type);
    buffer_format(text, " | %s%s |\n", member->doc,
                  member->parameters ? notes[member->access] : "");
    buffer_free(&name);
}

static void write_hooks(Buffer *text, const char *kind)
{
    buffer_format(text, "\n## paddock.%s\n\n| Hook | The handler gets | When |\n|---|---|---|\n",
                  kind);
    for (const Member *hook = hooks; hook < hooks + COUNT_OF(hooks); hook++) {
        if (!text_equal(hook->owner, kind))
            continue;
        buffer_format(text, "| `%s` | ", hook->name);
        write_code(text, hook->parameters);
        buffer_format(text, " | %s |\n", hook->doc);
    }
}

void script_write_reference(Buffer *markdown)
{
    buffer_append_text(
        markdown,
        "# Script reference\n\n"
        "[Scripts](../making/scripts.md) is the guide. "
        "`paddock content reference` prints this page.\n\n"
        "Call a function that *declares* at the top level of a file. Timers, `content`, `list` and "
        "`log` work\nthere too, but no other function does. One that *waits* suspends its handler "
        "until it has an answer.\n\n"
        "A function that *changes* or *waits* cannot be called from a `before` handler, or from "
        "any part of an\ninteractable but `use` and `cancel`.\n");
    write_hooks(markdown, "on");
    write_hooks(markdown, "before");
    for (size_t index = 0; index < COUNT_OF(classes); index++) {
        buffer_format(markdown, "\n## %s\n\n%s\n\n| Member | Type, or results | |\n|---|---|---|\n",
                      classes[index].name, classes[index].doc);
        write_members(markdown, classes[index].name, write_row);
    }
}

static void write_field(Buffer *text, const Member *member)
{
    for (const Member *hook = hooks; hook < hooks + COUNT_OF(hooks); hook++) {
        if (!text_equal(hook->owner, member->name))
            continue;
        buffer_format(text, "---@field %s fun(hook: \"%s\", handler: fun(%s): any) # %s\n",
                      hook->owner, hook->name, hook->parameters, hook->doc);
        if (hook + 1 == hooks + COUNT_OF(hooks) || !text_equal(hook[1].owner, hook->owner))
            return;
    }
    buffer_format(text, "---@field %s%s ", member->name, member->is_optional ? "?" : "");
    if (member->parameters) {
        bool is_method = !text_equal(member->owner, "paddock");
        buffer_format(text, "fun(%s%s%s%s)%s", is_method ? "self: " : "",
                      is_method ? member->owner : "", is_method && *member->parameters ? ", " : "",
                      member->parameters, *member->type ? ": " : "");
    }
    buffer_format(text, "%s # %s\n", member->type, member->doc);
}

void script_write_annotations(Buffer *lua)
{
    buffer_append_text(lua, "---@meta\n-- What Paddock gives a pack's scripts, for the editor. "
                            "`paddock content annotations` prints it.\n\n"
                            "---@alias Place Entity|Position|{x: number, z: number}|number[]\n");
    for (size_t index = 0; index < COUNT_OF(classes); index++) {
        const char *base = classes[index].base;
        buffer_format(lua, "\n---%s\n---@class %s%s%s\n", classes[index].doc, classes[index].name,
                      base ? ": " : "", text_or_empty(base));
        write_members(lua, classes[index].name, write_field);
        if (text_equal(classes[index].name, "paddock"))
            buffer_append_text(lua, "paddock = {}\n");
    }
}
