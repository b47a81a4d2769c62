"""Reads paddock.h. It knows the few forms of declaration that are there, and refuses any other."""

import re
from dataclasses import dataclass, field
from os.path import commonprefix

from .text import ROOT, Unsupported

COMMENT = r"/\*(?:(?!\*/).)*\*/"
DECLARATION = re.compile(rf"(\s*)({COMMENT}|(?:{COMMENT}|\{{(?:{COMMENT}|[^}}])*\}}|[^;])+;)", re.S)


@dataclass
class Variable:
    """A field, a parameter, or what a function returns. `type` has no `const` and no star."""

    name: str
    type: str
    is_pointer: bool = False
    is_const: bool = False
    length: int = 0  # of an array
    doc: str = ""

    @property
    def is_text(self) -> bool:
        """Whether it is `const char *`."""
        return self.is_pointer and self.type == "char"


@dataclass
class Struct:
    """A typedef of a struct. An opaque one has no fields."""

    name: str
    fields: list[Variable]
    doc: str

    @property
    def is_sized(self) -> bool:
        """Whether it begins with its own size."""
        return bool(self.fields) and self.fields[0].name == "size"


@dataclass
class Constant:
    """One of an enumeration. Its `name` lacks the prefix that they share."""

    name: str
    value: int
    doc: str


@dataclass
class Enum:
    """Named by the typedef before it, or else by its constants' prefix if they are bits."""

    name: str
    prefix: str
    constants: list[Constant]
    is_flags: bool
    doc: str


@dataclass
class Function:
    """An exported function."""

    name: str
    result: Variable
    parameters: list[Variable]
    doc: str


@dataclass
class Section:
    """What follows a heading. Each paragraph is a comment and the declarations under it."""

    title: str
    doc: str
    paragraphs: list[tuple[str, list[str]]] = field(default_factory=list)


@dataclass
class Header:
    """All of it, in its own order."""

    structs: dict[str, Struct] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    limits: dict[str, int] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)


def comment_lines(comment: str) -> str:
    """Its text, line for line."""
    return re.sub(r"^ *\*(?: |$)", "", comment[2:-2].strip(), flags=re.M).strip("\n")


def comment_words(comment: str) -> str:
    """Its text on one line."""
    return " ".join(comment_lines(comment).split())


def read_variable(text: str, limits: dict[str, int], doc: str = "") -> Variable:
    """From `const char *name` or `float name[8]`."""
    match = re.fullmatch(r"\s*(const\s+)?(\w+)(\s*\*\s*|\s+)(\w+)(?:\[(\w+)\])?\s*", text)
    if not match:
        raise Unsupported(f"paddock.h: cannot read `{text.strip()}`")
    const, type, star, name, length = match.groups("0")
    return Variable(name, type, "*" in star, const != "0", limits.get(length) or int(length), doc)


def read_members(body: str, separator: str) -> list[tuple[str, str]]:
    """Each one's code, and the comment that follows it on its line."""
    member = rf"(?:\s|{COMMENT})*([^{separator}/\s][^{separator}/]*){separator}? *({COMMENT})?"
    found = re.finditer(rf"{member}|(?:\s|{COMMENT})+", body, re.S)
    return [(each[1], comment_words(each[2] or "")) for each in found if each[1]]


def add_enum(header: Header, body: str, typedef: str | None, doc: str) -> None:
    """One with neither a typedef nor bits only names limits."""
    constants: list[Constant] = []
    for code, note in read_members(body, ","):
        name, _, given = (part.strip() for part in code.partition("="))
        number, _, shift = given.partition("<<")
        following = constants[-1].value + 1 if constants else 0
        value = int(number) << int(shift or 0) if given else following
        constants.append(Constant(name, value, note))
    if not typedef and "<<" not in body:
        header.limits |= {each.name: each.value for each in constants}
        return
    prefix = commonprefix([each.name for each in constants]).rpartition("_")[0] + "_"
    for each in constants:
        each.name = each.name.removeprefix(prefix)
    name = typedef or prefix.lower().rstrip("_")
    header.enums[name] = Enum(name, prefix, constants, not typedef, doc)


def add_declaration(header: Header, code: str, previous: str, doc: str) -> None:
    """`previous` is the declaration on the line before, if there is one."""
    if match := re.fullmatch(r"typedef struct \{(.*)\} (\w+);", code, re.S):
        members = read_members(match[1], ";")
        fields = [read_variable(text, header.limits, note) for text, note in members]
        header.structs[match[2]] = Struct(match[2], fields, doc)
    elif match := re.fullmatch(r"typedef struct (\w+) \1;", code):
        header.structs[match[1]] = Struct(match[1], [], doc)
    elif match := re.fullmatch(r"typedef (\w+) (\w+);", code):
        header.aliases[match[2]] = match[1]
    elif match := re.fullmatch(r"enum \{(.*)\};", code, re.S):
        typedef = re.fullmatch(r"typedef int32_t (\w+);", previous)
        add_enum(header, match[1], typedef[1] if typedef else None, doc)
    elif match := re.fullmatch(r"PADDOCK_API\s(.*?)\((.*)\);", code, re.S):
        result = read_variable(match[1], {})
        listed = [] if match[2] == "void" else match[2].split(",")
        parameters = [read_variable(each, {}) for each in listed]
        header.functions.append(Function(result.name, result, parameters, doc))
    else:
        raise Unsupported(f"paddock.h: cannot read `{code}`")


def read_header() -> Header:
    """A comment is for the declarations below it, as far as a blank line."""
    source = (ROOT / "client/include/paddock.h").read_text()
    opening, _, rest = source.partition("#pragma once")
    rest = re.sub(r"#ifdef __cplusplus.*?#endif", "", rest, flags=re.S)
    rest = re.sub(r"^#.*", "", rest, flags=re.M)
    rest = re.sub(rf"(?<=[)\w];) +{COMMENT}(?=\nPADDOCK_API)| /\* NOLINT.*\*/", "", rest)
    header = Header(sections=[Section("Basics", comment_lines(opening.strip()))])
    previous = ""
    for space, code in DECLARATION.findall(rest):
        paragraphs = header.sections[-1].paragraphs
        if heading := re.match(r"/\* ---- (.*?) ----(.*)", code, re.S):
            header.sections.append(Section(heading[1], comment_lines("/*" + heading[2])))
        elif code.startswith("/*"):
            paragraphs.append((comment_words(code), []))
        else:
            if "\n\n" in space or not paragraphs:
                paragraphs.append(("", []))
            add_declaration(header, code, previous, paragraphs[-1][0])
            paragraphs[-1][1].append(code)
        previous = code
    return header
