"""paddock_records.h: a struct for each record, filled by the library's calls by name."""

import textwrap

from .messages import Field, Messages
from .text import NOTICE, block, indented, snake

# In C++, or as macros of windows.h.
RESERVED = {
    *"class delete explicit export friend namespace new operator private protected public".split(),
    *"template this throw try using virtual".split(),
    *"far hyper interface near small".split(),
}

# By kind: the C type, and the paddock_record_ function that reads it.
SCALARS = {
    "bool": ("bool ", "bool"),
    "int": ("int32_t ", "integer"),
    "uint": ("uint32_t ", "integer"),
    "long": ("int64_t ", "integer"),
    "id": ("uint64_t ", "integer"),
    "entity": ("uint32_t ", "integer"),
    "real": ("double ", "real"),
    "float": ("float ", "real"),
    "vec3": ("paddock_vec3 ", "vec3"),
    "text": ("const char *", "text"),
    "json": ("const char *", "text"),
}

OPENING = f"""\
/* Events, views and replies as structs, so that a wrong field name fails to compile.
 *
 *     paddock_damage_record damage;
 *     if (paddock_event_damage(&event, &damage))
 *         show_number(damage.position, damage.amount);
 *
 *     paddock_event_NAME  false unless it is the event of that name
 *     paddock_view_NAME   false until the server has sent that view
 *     paddock_read_TYPE   false unless the record is of that type: for a request's reply
 *     paddock_TYPE_at     an item of a list, which is empty past the list's `count`
 *
 * After false the struct is empty, with "" for each text. Texts, bytes and lists last as long as
 * the record that they are from.
 *
 * These structs are your game's, and the library never sees them: each is filled here, field by
 * field and by name. So a newer library's extra fields are passed over, a field that an older one
 * lacks is zero, and a value that this header does not list is its enumeration's UNKNOWN.
 *
 * {NOTICE} */
#pragma once

#include "paddock.h"

#include <string.h>

/* clang-format off */

#ifdef __GNUC__
#define PADDOCK_READER static inline __attribute__((warn_unused_result))
#else
#define PADDOCK_READER static inline
#endif

/* The index of a field's text among `names`, which end with NULL, or else -1. */
static inline int32_t paddock_choice(const char *text, const char *const *names)
{{
    for (int32_t index = 0; names[index]; index++) {{
        if (strcmp(names[index], text) == 0)
            return index;
    }}
    return -1;
}}
"""


def member_name(field: Field) -> str:
    """The field's own, unless a compiler would take it for something else."""
    return field.name + "_" * (field.name in RESERVED)


def member_type(field: Field) -> str:
    """With the space or the star that goes before a name."""
    if field.kind in SCALARS:
        return SCALARS[field.kind][0]
    if field.kind == "bytes":
        return "const uint8_t *"
    suffix = {"enum": "", "nested": "_record", "list": "_list"}[field.kind]
    return f"paddock_{snake(field.type)}{suffix} "


def declare(field: Field) -> list[str]:
    """Its lines of the struct."""
    doc = " ".join(filter(None, ["JSON." * (field.kind == "json"), field.doc]))
    lines = textwrap.wrap(f"/* {doc} */", 96, subsequent_indent=" * ") if doc else []
    lines.append(f"{member_type(field)}{member_name(field)};")
    return lines + [f"size_t {field.name}_size;"] * (field.kind == "bytes")


def assign(field: Field) -> list[str]:
    """The statements that fill it from `record`."""
    target, source = f"fields.{member_name(field)}", f'record, "{field.name}"'
    inner = snake(field.type)
    if field.kind == "list":
        return [
            f"{target}.count = paddock_record_count({source});",
            f"{target}.owner = record;",
            f'{target}.field = "{field.name}";',
        ]
    if field.kind == "nested":
        value = f"paddock_unchecked_{inner}(paddock_record_nested({source}))"
    elif field.kind == "enum":
        value = f"paddock_{inner}_named(paddock_record_text({source}))"
    elif field.kind == "bytes":
        value = f"(const uint8_t *)paddock_record_bytes({source}, &fields.{field.name}_size)"
    else:
        type, reader = SCALARS[field.kind]
        is_narrowed = field.kind in ("int", "uint", "id", "entity", "float")
        value = f"({type.strip()})" * is_narrowed + f"paddock_record_{reader}({source})"
    return [f"{target} = {value};"]


def enumeration(name: str, choices: list[str]) -> list[str]:
    """Its type, its constants, and the function that finds one by its text."""
    type = f"paddock_{snake(name)}"
    unknown = [] if "unknown" in choices else [f"{type.upper()}_UNKNOWN = -1,"]
    constants = unknown + [f"{type}_{choice},".upper() for choice in choices]
    names = "".join(f'"{choice}", ' for choice in choices)
    body = [
        f"static const char *const names[] = {{{names}NULL}};",
        "return paddock_choice(text, names);",
    ]
    declared = [f"typedef int32_t {type};", "enum {", *indented(constants), "};", ""]
    return declared + block(f"static inline {type} {type}_named(const char *text)", body)


def structure(name: str, fields: list[Field]) -> list[str]:
    """The struct and its readers."""
    stem = snake(name)
    type = f"paddock_{stem}_record"
    members = [line for field in fields for line in declare(field)]
    filling = [line for field in fields for line in assign(field)]
    checking = [
        "const paddock_record empty = {NULL, NULL};",
        f'bool matches = strcmp(paddock_record_type(record), "{name}") == 0;',
        f"*fields = paddock_unchecked_{stem}(matches ? record : empty);",
        "return matches;",
    ]
    return [
        *["typedef struct {", *indented(members), f"}} {type};", ""],
        *block(
            f"static inline {type} paddock_unchecked_{stem}(paddock_record record)",
            [f"{type} fields;", *filling, "return fields;"],
        ),
        *block(
            f"PADDOCK_READER bool paddock_read_{stem}(paddock_record record, {type} *fields)",
            checking,
        ),
    ]


def list_of(name: str) -> list[str]:
    """The type of a list of that record, and the function that gives an item."""
    stem = snake(name)
    members = ["size_t count;", "paddock_record owner;", "const char *field;"]
    parameters = f"paddock_{stem}_list list, size_t index"
    head = f"static inline paddock_{stem}_record paddock_{stem}_at({parameters})"
    item = f"return paddock_unchecked_{stem}(paddock_record_item(list.owner, list.field, index));"
    return [
        "typedef struct {",
        *indented(members),
        f"}} paddock_{stem}_list;",
        "",
        *block(head, [item]),
    ]


def event_reader(name: str, stem: str) -> list[str]:
    """It goes by the name too, since a reply may have the same type."""
    parameters = f"const paddock_event *event, paddock_{stem}_record *fields"
    body = [
        "const paddock_record empty = {NULL, NULL};",
        f'bool matches = strcmp(event->name, "{name}") == 0;',
        f"return paddock_read_{stem}(matches ? event->data : empty, fields);",
    ]
    return block(f"PADDOCK_READER bool paddock_event_{name}({parameters})", body)


def view_reader(name: str, stem: str) -> list[str]:
    """An empty view is often as good as none, so its result may be ignored."""
    parameters = f"const paddock_client *client, paddock_{stem}_record *fields"
    body = [f'return paddock_read_{stem}(paddock_view(client, "{name}"), fields);']
    return block(f"static inline bool paddock_view_{name}({parameters})", body)


def c_records(messages: Messages) -> str:
    """The file's text."""
    fields = [field for each in messages.records.values() for field in each]
    listed = {field.type for field in fields if field.kind == "list"}
    lines = [OPENING, "/* ---- Enumerations ---- */", ""]
    for name, choices in messages.enums.items():
        lines += enumeration(name, choices)
    for name, own in messages.records.items():
        lines += [f"/* ---- {name} ---- */", "", *structure(name, own)]
        lines += list_of(name) if name in listed else []
    lines += ["/* ---- Events ---- */", ""]
    for name, record in messages.events.items():
        lines += event_reader(name, snake(record))
    lines += ["/* ---- Views ---- */", ""]
    for name, record in messages.views.items():
        lines += view_reader(name, snake(record))
    return "\n".join([*lines, "/* clang-format on */", ""])
