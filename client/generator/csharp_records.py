"""Records.cs and Events.cs: an immutable copy of each record, and the events and views."""

from .messages import Field, Messages
from .text import block, camel, csharp_file, pascal, summary

# By kind: the C# type, and the method of RawRecord that reads it.
SCALARS = {
    "bool": ("bool", "Bool"),
    "int": ("int", "Integer"),
    "uint": ("uint", "Integer"),
    "long": ("long", "Integer"),
    "id": ("ulong", "Integer"),
    "entity": ("uint", "Integer"),
    "real": ("double", "Real"),
    "float": ("float", "Real"),
    "vec3": ("PaddockVec3", "Vec3"),
    "text": ("string", "Text"),
    "json": ("string", "Text"),
    "bytes": ("byte[]", "Bytes"),
}


def member_name(record: str, field: Field) -> str:
    """A member may not have its type's name."""
    name = pascal(field.name)
    return name + "Value" * (name == record)


def member_type(field: Field) -> str:
    """In C#."""
    if field.kind in SCALARS:
        return SCALARS[field.kind][0]
    return f"PaddockList<{field.type}>" if field.kind == "list" else field.type


def value_of(field: Field) -> str:
    """The expression that reads it from `record`."""
    name = f'"{field.name}"'
    if field.kind == "list":
        return f"record.List({name}, item => new {field.type}(item))"
    if field.kind == "nested":
        return f"new {field.type}(record.Nested({name}))"
    if field.kind == "enum":
        return f"({field.type})Array.IndexOf(Choices.{field.type}, record.Text({name}))"
    type, reader = SCALARS[field.kind]
    value = f"record.{reader}({name})"
    is_narrowed = type in ("int", "uint", "ulong", "float")
    return f"unchecked(({type}){value})" if is_narrowed else value


def structure(name: str, fields: list[Field]) -> list[str]:
    """Its fields, and the constructor that fills them."""
    members = []
    for field in fields:
        members += summary(" ".join(filter(None, ["JSON." * (field.kind == "json"), field.doc])))
        members.append(f"public readonly {member_type(field)} {member_name(name, field)};")
    filling = [f"{member_name(name, field)} = {value_of(field)};" for field in fields]
    members += ["", *block(f"internal {name}(RawRecord record)", filling)]
    return block(f"public readonly struct {name}", members)


def csharp_records(messages: Messages) -> str:
    """The text of Records.cs."""
    lines, tables = [], []
    for name, choices in messages.enums.items():
        unknown = [] if "unknown" in choices else ["Unknown = -1,"]
        lines += block(f"public enum {name}", unknown + [f"{pascal(each)}," for each in choices])
        quoted = ", ".join(f'"{each}"' for each in choices)
        tables.append(f"internal static readonly string[] {name} = {{ {quoted} }};")
    lines += block("static class Choices", tables)
    for name, fields in messages.records.items():
        lines += structure(name, fields)
    return csharp_file("Paddock.Records", ["System"], lines)


def event_name(messages: Messages, name: str) -> str:
    """That of a view says that it has changed."""
    return pascal(name) + "Changed" * (name in messages.views)


def csharp_events(messages: Messages) -> str:
    """The text of Events.cs."""
    events, cases = [], []
    for name, record in messages.events.items():
        source = camel(f"{name}_source")
        events += [f"readonly EventSource<{record}> {source} = new EventSource<{record}>();", ""]
        events += summary(f'The event "{name}".')
        accessors = [f"add => {source}.Add(value);", f"remove => {source}.Remove(value);"]
        events += block(f"public event Action<{record}> {event_name(messages, name)}", accessors)
        cases.append(f'case "{name}": Post({source}, new {record}(data.As("{record}"))); break;')
    events += block("void PostRecord(string name, RawRecord data)", block("switch (name)", cases))

    views, making = [], ["all = new View[]", "{"]
    for name, record in messages.views.items():
        view, public = camel(f"{name}_view"), pascal(name)
        views += [f"readonly View<{record}> {view};", ""]
        views += summary(f'The view "{name}", which is empty until the server has sent it.')
        views += [f"public {record} {public} => {view}.Latest;"]
        views += [f"public bool Has{public} => {view}.HasCome;", ""]
        arguments = f'client, "{name}", "{record}", record => new {record}(record)'
        making.append(f"    {view} = new View<{record}>({arguments}),")
    views += block("internal PaddockViews(PaddockClient client)", [*making, "};"])

    lines = block("public sealed partial class PaddockEvents", events)
    lines += block("public sealed partial class PaddockViews", views)
    return csharp_file("Paddock", ["System", "Paddock.Records"], lines)
