"""Native.cs: paddock.h as it is, in types that need no marshalling."""

from .header import Enum, Function, Header, Struct, Variable
from .text import block, camel, csharp_file, escaped, pascal, summary

NUMBERS = {
    "int8_t": "sbyte",
    "uint8_t": "byte",
    "int16_t": "short",
    "uint16_t": "ushort",
    "int32_t": "int",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
    "float": "float",
    "double": "double",
}
OTHERS = {"void": "void", "bool": "byte", "char": "sbyte", "size_t": "UIntPtr"}


def is_value(header: Header, type: str) -> bool:
    """Whether it is all numbers and never grows, so that a game can use the raw type itself."""
    if type not in header.structs:
        return type in NUMBERS or type in header.aliases
    fields = header.structs[type].fields
    return bool(fields) and all(
        is_value(header, each.type) and not each.is_pointer and not each.length for each in fields
    )


def raw_name(header: Header, type: str) -> str:
    """A C type's name in C#."""
    if type in header.structs:
        return pascal(type) if is_value(header, type) else type
    if type in header.enums:
        return pascal(type)
    return (NUMBERS | OTHERS)[header.aliases.get(type, type)]


def raw_type(header: Header, variable: Variable) -> str:
    """The same, with its star."""
    return raw_name(header, variable.type) + "*" * variable.is_pointer


def raw_names(field: Variable) -> list[str]:
    """C# has inline arrays only of numbers, so an array is a field for each item."""
    return [f"{field.name}_{index}" for index in range(field.length)] or [escaped(field.name)]


def enumeration(enum: Enum) -> list[str]:
    """With no prefix on its constants."""
    lines = ["None = 0,"] * enum.is_flags
    for constant in enum.constants:
        lines += [*summary(constant.doc), f"{pascal(constant.name)} = {constant.value},"]
    head = f"public enum {pascal(enum.name)}" + " : uint" * enum.is_flags
    return summary(enum.doc) + ["[Flags]"] * enum.is_flags + block(head, lines)


def value_struct(header: Header, struct: Struct) -> list[str]:
    """One such as a vector."""
    name = pascal(struct.name)
    lines = []
    for field in struct.fields:
        lines += [*summary(field.doc), f"public {raw_type(header, field)} {pascal(field.name)};"]
    parameters = ", ".join(f"{raw_type(header, each)} {camel(each.name)}" for each in struct.fields)
    assignments = [f"{pascal(each.name)} = {camel(each.name)};" for each in struct.fields]
    shown = ", ".join(f"{{{pascal(each.name)}}}" for each in struct.fields)
    lines += ["", *block(f"public {name}({parameters})", assignments)]
    lines.append(f'public override string ToString() => FormattableString.Invariant($"({shown})");')
    return [*summary(struct.doc), "[Serializable]", *block(f"public struct {name}", lines)]


def raw_struct(header: Header, struct: Struct) -> list[str]:
    """One with the C struct's own name and layout."""
    lines = []
    for field in struct.fields:
        type = raw_type(header, field)
        if field.length and type == "sbyte":
            lines.append(f"public fixed {type} {escaped(field.name)}[{field.length}];")
        else:
            lines += [f"public {type} {name};" for name in raw_names(field)]
    return block(f"public struct {struct.name}", lines)


def raw_function(header: Header, function: Function) -> list[str]:
    """Its import."""
    listed = [f"{raw_type(header, each)} {escaped(each.name)}" for each in function.parameters]
    result = raw_type(header, function.result)
    return [
        "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]",
        f"public static extern {result} {function.name}({', '.join(listed)});",
        "",
    ]


def csharp_native(header: Header) -> str:
    """The file's text."""
    shared = [line for enum in header.enums.values() for line in enumeration(enum)]
    raw = ['public const string Library = "paddock";']
    raw += [f"public const int {name} = {value};" for name, value in header.limits.items()] + [""]
    for struct in header.structs.values():
        if is_value(header, struct.name):
            shared += value_struct(header, struct)
        else:
            raw += raw_struct(header, struct)
    for function in header.functions:
        raw += raw_function(header, function)
    doc = summary(
        "The raw calls of paddock.h, with none of PaddockClient's checks. A bool is a byte."
    )
    native = block("public static unsafe partial class Native", raw)
    usings = ["System", "System.Runtime.InteropServices"]
    return csharp_file("Paddock", usings, [*shared, *doc, *native])
