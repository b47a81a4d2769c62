"""Structs.cs: what a game sees in place of the header's structs that hold text, lists or bools.

One that the library fills keeps its pointers, and follows one only when it is read. One that a game
may fill has plain fields."""

from .csharp_native import is_value, raw_name, raw_names
from .header import Header, Struct, Variable
from .text import INLINED, Unsupported, block, csharp_file, escaped, pascal, singular, summary

WRITTEN_BY_HAND = {"paddock_error", "paddock_record", "paddock_event"}

# The lists whose length is not simply the next field.
LENGTHS = {
    "heights": "(int)(Samples * Samples)",
    "indices": "3 * TriangleCount",
}


def count_of(variable: Variable, among: list[Variable]) -> Variable | None:
    """The size_t that follows a pointer to a list."""
    following = among[among.index(variable) + 1 :][:1]
    if not variable.is_pointer or variable.is_text or not following:
        return None
    is_count = following[0].type == "size_t" and not following[0].is_pointer
    return following[0] if is_count else None


def without_counts(variables: list[Variable]) -> list[Variable]:
    """An array knows its own length."""
    counts = [count_of(each, variables) for each in variables]
    return [each for each in variables if each not in counts]


class Structs:
    """The C# type of each C value, and the expressions that convert between the two."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.plain = {
            each.type
            for function in header.functions
            for each in function.parameters
            # What a context gives lasts only until the next call, so it is copied at once.
            if each.is_const
            or not each.is_pointer
            or function.parameters[0].type == "paddock_context"
        }
        for struct in reversed(header.structs.values()):
            if struct.name in self.plain:
                self.plain |= {each.type for each in struct.fields}

    def is_wrapped(self, type: str) -> bool:
        """Whether it is a struct with a type of its own beside the raw one."""
        return type in self.header.structs and not is_value(self.header, type)

    def flags_of(self, variable: Variable) -> str:
        """`buttons` holds the bits of PADDOCK_BUTTON_."""
        enum = self.header.enums.get(f"paddock_{singular(variable.name)}")
        return pascal(enum.name) if enum and enum.is_flags else ""

    def type(self, variable: Variable) -> str:
        """Of the value, or of what it points to."""
        if self.is_wrapped(variable.type):
            return pascal(variable.type)
        if variable.type == "void" and variable.is_pointer:
            return "byte"
        special = {"char": "string", "bool": "bool", "size_t": "int"}.get(variable.type)
        return special or self.flags_of(variable) or raw_name(self.header, variable.type)

    def raw(self, variable: Variable) -> str:
        """The raw type of the value, or of what it points to."""
        name = "byte" if variable.type == "void" else raw_name(self.header, variable.type)
        return f"Native.{name}" if self.is_wrapped(variable.type) else name

    def blank(self, variable: Variable) -> str:
        """A raw value for the library to fill."""
        raw, struct = self.raw(variable), self.header.structs.get(variable.type)
        is_sized = struct and struct.is_sized
        return f"new {raw} {{ size = (UIntPtr)sizeof({raw}) }}" if is_sized else f"default({raw})"

    def to_managed(self, variable: Variable, value: str, texts: str, lease: str) -> str:
        """`texts` has a method Text, and `lease` is for a struct that reads its texts later."""
        if variable.is_text:
            return f"{texts}.Text({value})"
        if self.is_wrapped(variable.type):
            source = texts if variable.type in self.plain else lease
            return f"new {self.type(variable)}(ref {value}, {source})"
        if variable.type == "bool":
            return f"{value} != 0"
        is_cast = variable.type == "size_t" or self.flags_of(variable)
        return f"({self.type(variable)}){value}" if is_cast else value

    def to_raw(self, variable: Variable, value: str) -> str:
        """Where `arguments` is at hand."""
        if variable.is_text:
            return f"arguments.Text({value})"
        if self.is_wrapped(variable.type):
            return f"{value}.ToRaw(arguments)"
        if variable.type == "bool":
            return f"(byte)({value} ? 1 : 0)"
        if variable.type == "size_t":
            return f"(UIntPtr)checked((uint){value})"
        return f"(uint){value}" if self.flags_of(variable) else value

    def list_to_raw(self, variable: Variable, array: str) -> tuple[list[str], str, str]:
        """The statements that copy an array, and then its address and its count. Null is empty."""
        raw, copy, count = self.raw(variable), f"{variable.name}Copy", f"{variable.name}Count"
        lines = [
            f"int {count} = {array}?.Length ?? 0;",
            f"var {copy} = ({raw}*)arguments.Allocate(checked({count} * sizeof({raw})));",
            f"for (int i = 0; i < {count}; i++)",
            f"    {copy}[i] = {self.to_raw(variable, f'{array}[i]')};",
        ]
        return lines, copy, f"(UIntPtr){count}"

    def list_to_managed(
        self, field: Variable, source: str, length: str, target: str, texts: str
    ) -> list[str]:
        """The statements that copy a field's list into a new array."""
        item = f"(({self.raw(field)}*){source})[i]"
        return [
            f"{target} = new {self.type(field)}[{length}];",
            f"for (int i = 0; i < {target}.Length; i++)",
            f"    {target}[i] = {self.to_managed(field, item, texts, 'lease')};",
        ]

    def plain_struct(self, struct: Struct) -> list[str]:
        """With public fields, and a conversion each way."""
        name, raw = pascal(struct.name), Variable("", struct.name)
        members, reading, writing = [], [], [f"var raw = {self.blank(raw)};"]
        for field in without_counts(struct.fields[struct.is_sized :]):
            ours, theirs = pascal(field.name), f"raw.{escaped(field.name)}"
            if field.length:
                raise Unsupported(f"paddock.h: give {struct.name} a pointer and a count for {ours}")
            if count := count_of(field, struct.fields):
                copying, address, length = self.list_to_raw(field, ours)
                writing += [*copying, f"{theirs} = {address};", f"raw.{count.name} = {length};"]
                reading += self.list_to_managed(
                    field, theirs, f"(int)raw.{count.name}", ours, "texts"
                )
            else:
                writing.append(f"{theirs} = {self.to_raw(field, ours)};")
                reading.append(f"{ours} = {self.to_managed(field, theirs, 'texts', '')};")
            members += [
                *summary(field.doc),
                f"public {self.type(field)}{'[]' * bool(count)} {ours};",
            ]
        members += [
            "",
            *block(f"internal {name}(ref {self.raw(raw)} raw, TextCache texts)", reading),
        ]
        members += block(
            f"internal {self.raw(raw)} ToRaw(Arguments arguments)", [*writing, "return raw;"]
        )
        return block(f"public unsafe struct {name}", members)

    def item_member(self, field: Variable, struct: Struct) -> list[str]:
        """The method that gives an item of an inline array."""
        item = singular(field.name)
        is_counted = any(each.name == f"{item}_count" for each in struct.fields)
        limit = f"{pascal(item)}Count" if is_counted else field.length
        values = [self.to_managed(field, each, "lease", "lease") for each in raw_names(field)]
        cases = [f"case {index}: return {value};" for index, value in enumerate(values)]
        body = block(f"switch (index < {limit} ? index : -1)", cases)
        body.append("throw new ArgumentOutOfRangeException(nameof(index));")
        return block(f"public {self.type(field)} {pascal(item)}At(int index)", body)

    def lazy_member(self, field: Variable, struct: Struct) -> list[str]:
        """A property, or for a list a method."""
        type, name, value = self.type(field), pascal(field.name), escaped(field.name)
        if field.length:
            return self.item_member(field, struct)
        if field.is_text:
            return [f"public string {name} => lease.Text({value});", ""]
        if not field.is_pointer:
            inner = self.to_managed(field, "inner", "lease.Texts", "lease")
            return block(
                f"public {type} {name}", [f"get {{ var inner = {value}; return {inner}; }}"]
            )
        count = count_of(field, struct.fields)
        length = LENGTHS.get(field.name) or (count and pascal(count.name))
        if not length:
            raise Unsupported(f"paddock.h: {struct.name} has no count after `{field.name}`")
        copying = self.list_to_managed(field, f"this.{value}", length, "copy", "lease.Texts")
        body = ["lease.Check();", f"var {copying[0]}", *copying[1:], "return copy;"]
        return block(f"public {type}[] Copy{name}()", body)

    def lazy_struct(self, struct: Struct) -> list[str]:
        """Numbers are fields, since Mono's compiler copies a whole struct to read a property."""
        name, raw = pascal(struct.name), f"Native.{struct.name}"
        members, kept, body = [], [], []
        for field in struct.fields[struct.is_sized :]:
            members += summary(field.doc)
            if field.is_pointer or field.length or self.is_wrapped(field.type):
                members += self.lazy_member(field, struct)
                items = raw_names(field)
                kept += [
                    f"readonly {self.raw(field)}{'*' * field.is_pointer} {each};" for each in items
                ]
                body += [f"{each} = raw.{each};" for each in items]
            else:
                members += [f"public readonly {self.type(field)} {pascal(field.name)};", ""]
                value = self.to_managed(field, f"raw.{escaped(field.name)}", "", "")
                body.append(f"{pascal(field.name)} = {value};")
        if kept:
            kept += ["readonly Lease lease;", ""]
            body.append("this.lease = lease;")
        making = [INLINED] + block(f"internal {name}(ref {raw} raw, Lease lease)", body)
        return block(f"public readonly unsafe struct {name}", kept + making + members)


def csharp_structs(header: Header) -> str:
    """The file's text."""
    structs = Structs(header)
    lines = []
    for name, struct in header.structs.items():
        if struct.fields and structs.is_wrapped(name) and name not in WRITTEN_BY_HAND:
            write = structs.plain_struct if name in structs.plain else structs.lazy_struct
            lines += summary(struct.doc) + write(struct)
    return csharp_file("Paddock", ["System", "System.Runtime.CompilerServices"], lines)
