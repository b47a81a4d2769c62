"""C and C# declare the same things. The C compiler judges what the C# runtime reports, so a fault
of the generator shows too."""

import json
import re
from collections import defaultdict

import pytest
from harness.paths import ROOT
from harness.sdk import attempt, chosen_runtime, run, without_comments

C_TYPES = {
    "Void": "void",
    "Byte": "bool",
    "Boolean": "bool",
    "SByte": "char",
    "String": "char*",
    "Byte[]": "uint8_t*",
    "Int32": "int32_t",
    "UInt32": "uint32_t",
    "Int64": "int64_t",
    "UInt64": "uint64_t",
    "UIntPtr": "size_t",
    "Single": "float",
    "Double": "double",
}

# C# has no `const`, and here a size_t is not to pass for a uint64_t.
PRELUDE = """
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#define const
#define size_t unsigned long long
#define HAS_TYPE(value, type) __builtin_types_compatible_p(__typeof__(value), type)
"""


@pytest.fixture(scope="module")
def csharp(tmp_path_factory):
    return chosen_runtime(tmp_path_factory.mktemp("parity"))


@pytest.fixture(scope="module")
def declared(csharp):
    """The rest of each line that Describe.cs prints, by its first word."""
    lines = defaultdict(list)
    for line in csharp.run(
        csharp.program("Describe", ROOT / "tests/csharp/Describe.cs")
    ).splitlines():
        first, *rest = line.split()
        lines[first].append(rest)
    return lines


@pytest.fixture(scope="module")
def headers(csharp):
    files = (csharp.folder / "include" / name for name in ("paddock.h", "paddock_records.h"))
    return re.sub('#pragma once|#include "paddock.h"', "", "".join(map(without_comments, files)))


def snake(name):
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


def c_type(name, declared):
    if name.endswith("*"):
        return c_type(name[:-1], declared) + "*"
    if name in C_TYPES or name.lower().startswith("paddock") and ":" not in name:
        return C_TYPES.get(name) or snake(name)
    if name.startswith("PaddockList:"):
        return f"paddock_{snake(name.partition(':')[2])}_list"
    is_enum = any(row[0] == name for row in declared["constant"])
    return f"paddock_{snake(name)}" + ("" if is_enum else "_record")


def constant_name(enum, name):
    is_bare = enum in ("PaddockState", "PaddockSide")
    stem = (
        ""
        if is_bare
        else snake(enum).removeprefix("paddock_").removesuffix("event_kind") or "event"
    )
    return "_".join(filter(None, ["paddock", stem, snake(name)])).upper()


def facts(declared):
    """What C# says, as (the name of a thing, an expression that is true if C agrees)."""

    def has_type(owner, field, type):
        return f"HAS_TYPE((({owner} *)0)->{field}, {c_type(type, declared)})"

    for name, result, *parameters in declared["function"]:
        listed = ", ".join(c_type(each, declared) for each in parameters) or "void"
        yield name, f"HAS_TYPE({name}, {c_type(result, declared)} ({listed}))"
    for name, size in declared["struct"]:
        yield snake(name), f"sizeof({snake(name)}) == {size}"
    for owner, name, type, offset in declared["field"]:
        owner, field = snake(owner), re.sub(r"_(\d+)$", r"[\1]", snake(name))
        thing = f"{owner}.{field.partition('[')[0]}"
        yield thing, f"offsetof({owner}, {field}) == {offset}"
        yield thing, has_type(owner, field + "[0]" * ("[]" in type), type.removesuffix("[]"))
    for enum, name, value in declared["constant"]:
        if (enum, name) != ("PaddockButton", "None"):
            yield constant_name(enum, name), f"{constant_name(enum, name)} == {value}"
    for record, name, type in declared["member"]:
        owner, field = c_type(record, declared), snake(name)
        yield f"{owner}.{field}", has_type(owner, field, type)
        if type == "Byte[]":
            yield f"{owner}.{field}_size", has_type(owner, f"{field}_size", "UIntPtr")
    for kind, source in (("event", "paddock_event"), ("view", "paddock_client")):
        for name, record in declared[kind]:
            if record not in ("PaddockEvent", "Boolean"):
                reader = f"paddock_{kind}_{snake(name.removesuffix('Changed'))}"
                yield reader, f"HAS_TYPE({reader}, bool ({source} *, {c_type(record, declared)} *))"


def things_in(headers):
    """The names of all that C has and C# must."""
    things = set(re.findall(r"^PADDOCK_API[^(]*?(\w+)\(", headers, re.M))
    things |= set(re.findall(r"bool (paddock_(?:event|view)_\w+)\(", headers))
    for body in re.findall(r"enum \{(.*?)\}", headers, re.S):
        things |= {name for name in re.findall(r"PADDOCK_\w+", body) if not name.endswith("_LIMIT")}
    for body, name in re.findall(r"typedef struct \{(.*?)\} (\w+);", headers, re.S):
        if "paddock_record owner;" not in body:  # a list
            things |= {f"{name}.{field}" for field in re.findall(r"(\w+)(?:\[\w+\])?;", body)}
    return things


def differences(headers, declared, folder):
    claims = list(facts(declared))
    assertions = (f'_Static_assert({claim}, "differs: {name}");' for name, claim in claims)
    (source := folder / "parity.c").write_text("\n".join([PRELUDE, headers, *assertions]))
    compiled = attempt("cc", "-fsyntax-only", "-w", "-fno-diagnostics-show-caret", source)
    return compiled.stdout.splitlines() + sorted(things_in(headers) - dict(claims).keys())


def test_every_function_layout_constant_record_event_and_view_is_the_same(
    headers, declared, tmp_path
):
    assert differences(headers, declared, tmp_path) == []


@pytest.mark.parametrize(
    "old, new, named",
    [
        ("uint32_t piece, bool force", "uint32_t piece, int32_t force", "paddock_demolish"),
        (
            "PADDOCK_API void",
            "PADDOCK_API void paddock_new(void);\nPADDOCK_API void",
            "paddock_new",
        ),
        ("float move_x;", "float move_x; float move_y;", "paddock_input.move_z"),
        ("bool endless;", "bool endless; bool in_padding;", "paddock_effect.in_padding"),
        ("PADDOCK_JOINING,", "PADDOCK_JOINING = 7,", "PADDOCK_JOINING"),
        ("double amount;", "float amount;", "paddock_damage_record.amount"),
        ("paddock_event_blast(", "paddock_event_bang(", "paddock_event_bang"),
        ("paddock_view_party(", "paddock_view_team(", "paddock_view_party"),
    ],
)
def test_a_difference_would_be_found(headers, declared, tmp_path, old, new, named):
    assert named in "\n".join(differences(headers.replace(old, new, 1), declared, tmp_path))


def test_the_package_uses_nothing_that_a_compiler_ahead_of_time_forbids(csharp):
    sources = "".join(each.read_text() for each in (csharp.shared / "csharp/Runtime").rglob("*.cs"))
    sources = sources.replace("typeof(Native).Assembly", "")  # known as it is compiled
    forbidden = r"Reflection|Activator|\bdynamic\b|typeof|GetType|Linq|FunctionPointer|MarshalAs"
    assert re.findall(rf"{forbidden}|\bdelegate\b|DynamicInvoke|PtrToStructure", sources) == []


def test_the_unity_package_has_this_version_its_sample_and_every_meta_file(csharp):
    package = csharp.shared / "csharp"
    manifest = json.loads((package / "package.json").read_text())
    assert (
        f"project(paddock VERSION {manifest['version']} " in (ROOT / "CMakeLists.txt").read_text()
    )
    [sample] = (package / each["path"] for each in manifest["samples"])
    imported = [
        each
        for each in package.rglob("*")
        if not re.search(r"~|/\.", str(each.relative_to(package)))
    ]
    imported += sample.iterdir()
    metas = [each for each in imported if each.suffix == ".meta"]
    assert {each.with_suffix("") for each in metas} == set(imported) - set(metas)
    assert len({re.search("guid: (.{32})\n", each.read_text())[1] for each in metas}) == len(metas)


def test_no_generated_file_is_stale():
    run(ROOT / "scripts/generate-sdk", "--check")
