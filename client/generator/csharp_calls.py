"""Calls.cs: a member of PaddockClient, PaddockContext or PaddockLibrary for each function."""

import re
from dataclasses import dataclass, field

from .csharp_native import is_value
from .csharp_structs import Structs, count_of, without_counts
from .header import Function, Header, Variable
from .messages import NOTHING, Messages, Route
from .text import INLINED, Unsupported, block, camel, csharp_file, indented, pascal, plural, summary

WRITTEN_BY_HAND = re.compile(
    r"paddock_(\w+_(create|destroy)|set_credentials|update|view|next_event|event_json|record_\w+)"
)
ENDS_LEASES = {"paddock_stop_playing"}  # it frees the entities, between two updates
OWNERS = {"paddock_client": "PaddockClient", "paddock_context": "PaddockContext"}


@dataclass
class Call:
    """The parts of a method, which its parameters add to."""

    parameters: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)


def owner_of(function: Function) -> str:
    """The class that it is a member of."""
    return OWNERS.get(function.parameters[0].type if function.parameters else "", "PaddockLibrary")


def is_walk(function: Function) -> bool:
    """Whether it gives each of something in turn."""
    return any(each.name == "cursor" and each.type == "size_t" for each in function.parameters)


def is_output(variable: Variable) -> bool:
    """Whether the library writes to it."""
    return variable.is_pointer and not variable.is_const and variable.type not in OWNERS


def member_name(function: Function) -> str:
    """paddock_get_map gives TryGetMap, and paddock_next_entity gives Entities."""
    stem = re.sub("^paddock_(client_)?", "", function.name)
    if is_walk(function):
        return pascal(plural(stem.removeprefix("next_")))
    may_fail = function.result.type == "bool" and any(map(is_output, function.parameters))
    return "Try" * may_fail + pascal(stem)


def required(name: str) -> str:
    """The statement that refuses null."""
    return f"Arguments.Require({name}, nameof({name}));"


def add_parameter(call: Call, structs: Structs, function: Function, variable: Variable) -> None:
    """A request refuses null text itself, or takes it for none. Any other call might crash."""
    name, type, local = camel(variable.name), structs.type(variable), f"raw{pascal(variable.name)}"
    count = count_of(variable, function.parameters)
    if count and variable.is_const:
        copying, address, length = structs.list_to_raw(variable, name)
        call.before += copying
        call.arguments += [address, length]
        type += "[]"
    elif count and is_value(structs.header, variable.type):
        call.before.append(required(name))
        call.pins.append(f"fixed ({type}* {local} = {name})")
        call.arguments += [local, f"(UIntPtr){name}.Length"]
        type += "[]"
    elif count:
        raise Unsupported(f"paddock.h: {function.name} fills a list of {variable.type}")
    elif is_output(variable):
        call.before.append(f"var {local} = {structs.blank(variable)};")
        call.arguments.append(f"&{local}")
        call.after.append(f"{name} = {structs.to_managed(variable, local, 'Texts', 'Lease')};")
        type = f"out {type}"
    elif variable.is_pointer and not variable.is_text:
        call.before.append(f"var {local} = {structs.to_raw(variable, name)};")
        call.arguments.append(f"&{local}")
    else:
        if variable.is_text and function.result.type != "paddock_request":
            call.before.append(required(name))
        call.arguments.append(structs.to_raw(variable, name))
    call.parameters.append(f"{type} {name}")
    call.names.append(name)


def prepare(structs: Structs, function: Function) -> Call:
    """`Handle` comes first, since it checks that its owner is alive and on its own thread."""
    call = Call()
    has_owner = owner_of(function) != "PaddockLibrary"
    for variable in without_counts(function.parameters[has_owner:]):
        add_parameter(call, structs, function, variable)
    if any("arguments" in line for line in call.before + call.arguments):
        call.before.insert(0, "var arguments = Arguments.Begin();")
    if has_owner:
        call.before.insert(0, "var self = Handle;")
        call.arguments.insert(0, "self")
    if function.name in ENDS_LEASES:
        call.after.append("EndLeases();")
    return call


def method(structs: Structs, messages: Messages, function: Function) -> list[str]:
    """One that only reads its owner is a property, and a lone output is returned."""
    call, result = prepare(structs, function), function.result
    name, type = member_name(function), structs.type(result)
    is_static = owner_of(function) == "PaddockLibrary"
    invocation = f"Native.{function.name}({', '.join(call.arguments)});"
    if result.type == "paddock_record":
        type = messages.results[function.name]
        value = f'new {type}(Record(given).As("{type}"))'
    elif result.is_text and is_static:
        value = "TextCache.Decode(given)"
    elif result.is_pointer and not result.is_text:
        raise Unsupported(f"paddock.h: {function.name} returns a pointer")
    else:
        value = structs.to_managed(result, "given", "Texts", "Lease")
    if result.type != "void":
        rest = [f"var given = {invocation}", *call.after, f"return {value};"]
    elif call.parameters and call.parameters[-1].startswith("out "):
        _, type, output = call.parameters.pop().split()
        rest = [invocation, f"var {call.after[0]}", f"return {output};"]
    else:
        rest = [invocation, *call.after]
    body = call.before + (block(" ".join(call.pins), rest) if call.pins else rest)
    head = f"public {'static ' * is_static}{type} {name}"
    if all(each.is_const and each.type in OWNERS for each in function.parameters):
        return block(head, block("get", body))
    return block(f"{head}({', '.join(call.parameters)})", body)


def task(name: str, parameters: str, request: str, reply: str | None) -> list[str]:
    """The method that awaits a request. A reply whose type varies is given as JSON."""
    if reply == NOTHING:
        result, waiting = "PaddockResult", f"Await({request})"
    elif reply:
        reader = f'record => new {reply}(record.As("{reply}"))'
        result, waiting = f"PaddockResult<{reply}>", f"Await({request}, {reader})"
    else:
        result, waiting = "PaddockResult<string>", f"Await({request}, record => record.Json())"
    return [f"public Task<{result}> {name}Async({parameters}) =>", f"    {waiting};", ""]


def walk_type(structs: Structs, function: Function) -> tuple[list[str], list[str]]:
    """The member, and its type: structs both, so that `foreach` allocates nothing."""
    *inputs, _, output = function.parameters[1:]
    if any(each.is_pointer and not each.is_text for each in inputs):
        raise Unsupported(f"paddock.h: {function.name} takes a pointer before its cursor")
    name, item, raw = member_name(function), structs.type(output), structs.raw(output)
    walk = f"Paddock{name}Walk"
    declared = [f"{structs.type(each)} {camel(each.name)}" for each in inputs]
    names = ["lease", *(camel(each.name) for each in inputs)]
    fields = [f"readonly {each};" for each in ["Lease lease", *declared]]
    signature = ", ".join(["Lease lease", *declared])
    keeping = [f"this.{each} = {each};" for each in names]
    checks = [required(camel(each.name)) for each in inputs if each.is_text]
    passed = "".join(f"{structs.to_raw(each, camel(each.name))}, " for each in inputs)
    stepping = [
        "var self = lease.Handle;",
        *["var arguments = lease.Arguments.Begin();"] * ("arguments" in passed),
        "fixed (UIntPtr* at = &cursor)",
        f"fixed ({raw}* item = &raw)",
        f"    return Native.{function.name}(self, {passed}at, item) != 0;",
    ]
    current = structs.to_managed(output, "raw", "lease.Texts", "lease")
    enumerator = [
        *[*fields, "UIntPtr cursor;", f"{raw} raw;", ""],
        *block(
            f"internal Enumerator({signature})",
            [*keeping, "cursor = UIntPtr.Zero;", f"raw = {structs.blank(output)};"],
        ),
        INLINED,
        *block("public bool MoveNext()", stepping),
        *block(f"public {item} Current", [INLINED, f"get => {current};"]),
        "object IEnumerator.Current => Current;",
        "public void Reset() => cursor = UIntPtr.Zero;",
        "public void Dispose() { }",
    ]
    members = [
        *[*fields, "", *block(f"internal {walk}({signature})", checks + keeping)],
        f"public Enumerator GetEnumerator() => new Enumerator({', '.join(names)});",
        f"IEnumerator<{item}> IEnumerable<{item}>.GetEnumerator() => GetEnumerator();",
        "IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();",
        "",
        *block(f"public unsafe struct Enumerator : IEnumerator<{item}>", enumerator),
    ]
    head = f"public {walk} {name}" + f"({', '.join(declared)})" * bool(inputs)
    member = [f"{head} =>", *indented([f"new {walk}({', '.join(['Lease', *names[1:]])});"]), ""]
    return member, block(f"public readonly struct {walk} : IEnumerable<{item}>", members)


def fetch_name(route: Route) -> str:
    """The method for a route that C reaches by paddock_fetch."""
    return f"Fetch{pascal(route.name)}"


def csharp_calls(header: Header, messages: Messages) -> str:
    """The file's text."""
    structs = Structs(header)
    members: dict[str, list[str]] = {name: [] for name in [*OWNERS.values(), "PaddockLibrary"]}
    walks = []
    for function in header.functions:
        if WRITTEN_BY_HAND.fullmatch(function.name):
            continue
        lines, doc = members[owner_of(function)], summary(function.doc)
        if is_walk(function):
            member, type = walk_type(structs, function)
            lines += doc + member
            walks += type
            continue
        lines += doc + method(structs, messages, function)
        if function.result.type == "paddock_request":
            call, name = prepare(structs, function), member_name(function)
            request = f"{name}({', '.join(call.names)})"
            reply = messages.results.get(function.name)
            lines += doc + task(name, ", ".join(call.parameters), request, reply)
    for route in messages.plain_fetches:
        fetching = task(fetch_name(route), "", f'Fetch("{route.name}")', route.reply)
        members["PaddockClient"] += summary(route.summary) + fetching

    library = members.pop("PaddockLibrary")
    lines = summary("The calls that need no client.")
    lines += block("public static unsafe class PaddockLibrary", library)
    for name, own in members.items():
        lines += block(f"public sealed unsafe partial class {name}", own)
    usings = [
        "System",
        "System.Collections",
        "System.Collections.Generic",
        "System.Runtime.CompilerServices",
        "System.Threading.Tasks",
    ]
    return csharp_file("Paddock", [*usings, "Paddock.Records"], lines + walks)
