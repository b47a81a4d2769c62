"""The SDK's reference, in Markdown."""

import re
import textwrap

from .c_records import member_name as c_member_name
from .c_records import member_type as c_member_type
from .csharp_calls import WRITTEN_BY_HAND, fetch_name, member_name, owner_of
from .csharp_records import event_name
from .header import Function, Header, Section
from .messages import NOTHING, Messages
from .text import NOTICE, pascal, snake

OPENING = f"""\
# SDK reference

<!-- {NOTICE} -->

Every call of `paddock.h`, and every event, view and reply of `paddock_records.h`,
with their names in C#.
"""


def link(record: str) -> str:
    """To a record's fields."""
    return "" if record == NOTHING else f"[{record}](#{record.lower()})"


def table(titles: list[str], rows: list[list[str]]) -> list[str]:
    """With a blank line after it."""
    lines = [
        f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |" for row in [titles, *rows]
    ]
    return [lines[0], "|---" * len(titles) + "|", *lines[1:], ""]


def prose(text: str) -> list[str]:
    """A comment's paragraphs, of which one that is laid out in columns stays so."""
    lines = []
    for paragraph in filter(None, text.split("\n\n")):
        is_laid_out = re.search(r"\S  +\S", paragraph)
        lines += ["```", paragraph, "```", ""] if is_laid_out else [paragraph.strip(), ""]
    return lines


def tidied(code: str) -> str:
    """A function without its macro, and wrapped afresh at its commas."""
    if not code.startswith("PADDOCK_API"):
        return code
    unbroken = re.sub("(?<!,) ", "~", " ".join(code.split()[1:]))
    return textwrap.fill(unbroken, 100, subsequent_indent="    ").replace("~", " ")


def csharp_note(function: Function, messages: Messages) -> str:
    """Its member in C#, and the record that it gives."""
    name = f"`{owner_of(function)}.{member_name(function)}`"
    if function.result.type == "paddock_request":
        name += f" and `{member_name(function)}Async`"
    result = link(messages.results.get(function.name, NOTHING))
    return f"- {name}" + f", giving {result}" * bool(result)


def section(header: Header, messages: Messages, part: Section) -> list[str]:
    """One part of the header."""
    lines = [f"### {part.title}", "", *prose(part.doc)]
    for doc, declarations in part.paragraphs:
        code = "\n".join(map(tidied, declarations))
        lines += ["```c", code, "```", "", *prose(doc)]
        notes = [
            csharp_note(each, messages)
            for each in header.functions
            if f"{each.name}(" in code and not WRITTEN_BY_HAND.fullmatch(each.name)
        ]
        lines += notes + [""] * bool(notes)
    return lines


def overview(messages: Messages) -> list[str]:
    """Which record each event, view and route has."""
    events = [
        [
            f"`{name}`",
            f"`paddock_event_{name}`",
            f"`Events.{event_name(messages, name)}`",
            link(record),
        ]
        for name, record in messages.events.items()
    ]
    views = [
        [f"`{name}`", f"`paddock_view_{name}`", f"`Views.{pascal(name)}`", link(record)]
        for name, record in messages.views.items()
    ]
    routes = [
        [
            f"`{route.name}`",
            f"`{route.verb} {route.path}`",
            f"`{fetch_name(route)}Async`" * (route in messages.plain_fetches),
            link(route.reply),
        ]
        for route in messages.routes
    ]
    return [
        *["## Events by name", "", *table(["Event", "C", "C#", "Record"], events)],
        *["## Views by name", "", *table(["View", "C", "C#", "Record"], views)],
        *[
            "## Routes by name",
            "",
            "For `paddock_fetch`, `paddock_fetch_json` and `paddock_send_json`.",
            "",
        ],
        *table(["Name", "Route", "C#, if it has no call of its own", "Reply"], routes),
    ]


def records(messages: Messages) -> list[str]:
    """The fields of each."""
    lines = [
        "## Record types",
        "",
        "C# has each in `Paddock.Records`, with its fields in PascalCase.",
        "",
    ]
    for name, fields in sorted(messages.records.items()):
        rows = []
        for field in fields:
            type = f"`{c_member_type(field).strip()}`"
            if field.kind == "enum":
                type += ": " + ", ".join(f"`{each}`" for each in messages.enums[field.type])
            elif field.type:
                type = "list of " * (field.kind == "list") + link(field.type)
            note = {"json": "JSON. ", "entity": "An entity's id. "}.get(field.kind, "")
            rows.append([f"`{c_member_name(field)}`", type, (note + field.doc).strip()])
        reader = f"`paddock_read_{snake(name)}` fills a `paddock_{snake(name)}_record`."
        lines += [f"### {name}", "", reader, "", *table(["Field", "Type", "Notes"], rows)]
    return lines


def reference(header: Header, messages: Messages) -> str:
    """The file's text."""
    lines = [OPENING, *overview(messages), "## Calls", ""]
    for part in header.sections:
        lines += section(header, messages, part)
    return "\n".join(lines + records(messages))
