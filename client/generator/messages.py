"""What a game can get from the library: its events, views and replies, and their records."""

import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from .header import Function, Header
from .text import ROOT, Unsupported

SOURCES = ROOT / "client/src"
NOTHING = "Nothing"


@dataclass
class Field:
    """`kind` is one of those in main.c. `type` names a nested record, a list's or an enum."""

    name: str
    kind: str
    type: str
    is_optional: bool
    doc: str


@dataclass
class Route:
    """A REST route, by the `name` that paddock_fetch or paddock_send_json takes."""

    verb: str
    path: str
    name: str
    request: str
    reply: str
    summary: str


@dataclass
class Messages:
    """A record comes after those that it holds. The other tables give records' names."""

    records: dict[str, list[Field]] = field(default_factory=dict)
    enums: dict[str, list[str]] = field(default_factory=dict)
    routes: list[Route] = field(default_factory=list)
    events: dict[str, str] = field(default_factory=dict)
    views: dict[str, str] = field(default_factory=dict)
    results: dict[str, str] = field(default_factory=dict)  # by function, unless it varies
    plain_fetches: list[Route] = field(default_factory=list)  # for paddock_fetch, and nothing else


def list_messages() -> Messages:
    """All that main.c prints. The compiler reads the records, so no macro can mislead."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "list"
        flags = ["-D_GNU_SOURCE", "-Ilib", "-Ischemas", "-o", str(program)]
        subprocess.run(["cc", *flags, "client/generator/main.c"], cwd=ROOT, check=True)
        lines = subprocess.check_output([program], text=True).splitlines()
    messages = Messages()
    for what, name, *rest in (line.split("\t") for line in lines):
        if what == "record":
            fields = messages.records[name] = []
        elif what == "field":
            fields.append(Field(name, rest[0], rest[1], bool(rest[2]), rest[3]))
        elif what == "enum":
            messages.enums[name] = rest
        elif what == "event":
            messages.events[name] = rest[0]
        else:
            messages.routes.append(Route(name, *rest))
    return messages


def function_bodies() -> dict[str, str]:
    """Of the library's functions, by name."""
    sources = "".join(path.read_text() for path in sorted(SOURCES.glob("*.c")))
    return dict(re.findall(r"^\w[^\n(]*?(\w+)\([^;{]*\)\n\{\n(.*?)^\}", sources, re.M | re.S))


def route_called(body: str, routes: list[Route]) -> Route | None:
    """The route whose name is in this body."""
    verb = "GET" if "route_get(" in body else "POST"
    names = re.findall(r'\(client,\s+"(\w+)"', body)
    return next((each for each in routes if each.verb == verb and each.name in names), None)


def result_of(name: str, bodies: dict[str, str], messages: Messages) -> str:
    """The record that a function gives or is answered with, from its code or that of a helper."""
    body = bodies[name]
    if route := route_called(body, messages.routes):
        return route.reply
    if re.search(r"\bCOMMAND_[A-Z]", body):
        return messages.events["done"]
    if match := re.search(r"(?:\.reply_type = |paddock_record\)\{)&(\w+)_type", body):
        return match[1]
    helpers = [each for each in re.findall(r"return (\w+)\(", body) if each in bodies]
    if not helpers:
        raise Unsupported(f"cannot tell which record {name} gives")
    return result_of(helpers[-1], bodies, messages)


def has_one_result(function: Function) -> bool:
    """Whether it gives a record, and its arguments do not choose the type."""
    varying = r"paddock_(fetch|fetch_json|send_json|view|record_\w+)"
    gives_record = function.result.type in ("paddock_request", "paddock_record")
    return gives_record and not re.fullmatch(varying, function.name)


def keep_reachable(messages: Messages) -> None:
    """Drops the records of requests, and of the events that the library keeps to itself."""
    wanted = {*messages.events.values(), *messages.results.values()}
    wanted |= {route.reply for route in messages.routes}
    if missing := wanted - set(messages.records):
        raise Unsupported(f"client/generator/main.c lists no {', '.join(missing)}")
    for name, fields in reversed(messages.records.items()):
        if name in wanted:
            wanted |= {each.type for each in fields}
    wanted.discard(NOTHING)
    messages.records = {name: each for name, each in messages.records.items() if name in wanted}
    messages.enums = {name: each for name, each in messages.enums.items() if name in wanted}


def read_messages(header: Header) -> Messages:
    """The schemas say what there is, and the library's code how much of it a game sees."""
    messages = list_messages()
    bodies = function_bodies()
    for function in filter(has_one_result, header.functions):
        messages.results[function.name] = result_of(function.name, bodies, messages)

    called = [route_called(body, messages.routes) for body in bodies.values()]
    fetches = [each for each in messages.routes if each.verb == "GET" and each not in called]
    for route in fetches:
        if all(each.is_optional for each in messages.records[route.request]):
            messages.plain_fetches.append(route)

    taken = set(re.findall(r"case EVENT_(\w+):", bodies["take_update"])) | {"DONE"}
    taken -= set(re.findall(r"inbox_add_event\([^,]*, EVENT_(\w+)", "".join(bodies.values())))
    messages.events = {
        name: each for name, each in messages.events.items() if name.upper() not in taken
    }

    inbox = (SOURCES / "inbox.c").read_text()
    for name in re.findall(r"EVENT_(\w+)", inbox.split("view_kinds[", 1)[1].partition(";")[0]):
        messages.views[name.lower()] = messages.events[name.lower()]
    keep_reachable(messages)
    return messages
