"""Writes the pages of docs/reference whose facts are tables in the code."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Json = dict[str, Any]

ROUTES = """\
Every HTTP route. [HTTP](http.md) has the conventions, and the OpenAPI document
(`paddock-gateway --openapi`) each body and result. The last column names the least role that an
admin route needs, and `backend` if [your own servers](../running/feed.md) may call it.
"""
REFUSALS = """\
Every code with which a server refuses a request or a command, and its HTTP status. A code never
changes. Scripts may add their own, and [the client library](../making/client.md#when-things-fail)
has three.
"""
PACK = """\
Every field of a [content pack](../making/content.md). A field in **bold** is required. Each row of
a table, and each map, also has [`id`, `key`, `name` and `client`](../making/content.md#rows). An id
such as INV-7 names a [rule](rules.md).
"""
WIRE = """\
The number, name and type of each field of the records that travel over UDP.
[Replication](replication.md#records) gives their encoding, and `schemas/messages` their limits.
"""


def table(titles: list[str], rows: Iterable[list[str]]) -> str:
    """With a blank line before it."""
    head, *body = (f"| {' | '.join(row)} |\n" for row in [titles, *rows])
    return f"\n{head}{'|---' * len(titles)}|\n{''.join(body)}"


def routes(build: Path) -> str:
    """From the gateway's OpenAPI document, by tag."""
    document = json.loads(subprocess.check_output([build / "bin/paddock-gateway", "--openapi"]))
    sections: dict[str, list[list[str]]] = {}
    for path, operations in document["paths"].items():
        operations.pop("servers", None)
        for verb, each in operations.items():
            query = [part["name"] for part in each["parameters"] if part["in"] == "query"]
            needs = [way.get("adminToken", ["player"])[0] for way in each["security"]]
            sections.setdefault(each["tags"][0], []).append(
                [
                    f"`{verb.upper()} {path}`",
                    f"{each['summary']}. {each.get('description', '')}".strip(),
                    ", ".join(f"`{name}`" for name in query),
                    ", ".join(needs) or "none",
                ]
            )
    return ROUTES + "".join(
        f"\n## {tag.capitalize()}\n" + table(["Route", "Does", "Query", "Token"], rows)
        for tag, rows in sections.items()
    )


def refusals() -> str:
    """From lib/core/refusals, by code."""
    source = "".join(path.read_text() for path in (ROOT / "lib/core/refusals").glob("*.def"))
    found = re.findall(r'^REFUSAL\(\w+,\s+"(\w+)",\s+(\d+),\s+"(.*)"\)$', source, re.M)
    if len(found) != source.count("\nREFUSAL("):
        sys.exit("error: a row of lib/core/refusals is not a name, a code, a status and one text")
    rows = ([f"`{code}`", status, text] for code, status, text in sorted(found))
    return REFUSALS + table(["Code", "Status", "Means"], rows)


def values(schema: Json) -> str:
    """What a field may hold."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        return ", or ".join(map(values, schema["anyOf"]))
    if "enum" in schema:
        return ", ".join(f"`{choice}`" for choice in schema["enum"])
    if "items" in schema:
        lengths = sorted({schema["minItems"], schema["maxItems"]})
        return f"list of {' to '.join(f'{each:,}' for each in lengths)}: {values(schema['items'])}"
    if "minimum" in schema:
        return f"{schema['type']}, {schema['minimum']:,} to {schema['maximum']:,}"
    if "pattern" in schema:
        return "key"
    if "maxLength" in schema:
        return f"text, up to {schema['maxLength']:,}"
    return str(schema["type"])


def fields(schema: Json, left_out: Iterable[str] = ()) -> str:
    """The table of an object."""
    rows = (
        [
            f"**`{name}`**" if name in schema["required"] else f"`{name}`",
            values(field),
            f"`{json.dumps(field['default'])}`" if "default" in field else "",
            field["description"],
        ]
        for name, field in schema["properties"].items()
        if name not in ("$schema", *left_out)
    )
    return table(["Field", "Holds", "Default", "Means"], rows)


def pack() -> str:
    """From the JSON Schemas: the files, and then the objects inside them."""
    text = PACK + "\n## Files\n"
    objects: Json = {}
    for path in sorted((ROOT / "schemas/content").glob("*.schema.json")):
        schema = json.loads(path.read_text())
        objects |= schema["$defs"]
        text += f"\n### {path.name.replace('maps.', 'maps/*.').replace('.schema', '')}\n"
        if "items" in schema:
            text += f"\nUp to {schema['maxItems']:,} rows.\n"
        text += fields(schema.get("items", schema), left_out=("id", "key", "name", "client"))
    text += "\n## Objects\n"
    return text + "".join(f"\n### {name}\n{fields(objects[name])}" for name in sorted(objects))


def wire_records() -> str:
    """From a small program, so that the compiler reads the records' macros."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "list"
        flags = ["-D_GNU_SOURCE", "-Ilib", "-Ischemas", "-o", str(program)]
        subprocess.run(["cc", *flags, "scripts/reference/wire_records.c"], cwd=ROOT, check=True)
        rows = subprocess.check_output([program], text=True).splitlines(keepends=True)
    return WIRE + table(["Record", "Fields"], []) + "".join(sorted(set(rows)))


def main() -> None:
    """Touches only the pages that differ."""
    parser = argparse.ArgumentParser(prog="scripts/generate-reference", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any is stale")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    options = parser.parse_args()
    for name, title, body in [
        ("routes", "Routes", routes(options.build)),
        ("refusals", "Refusal codes", refusals()),
        ("pack", "Pack fields", pack()),
        ("wire-records", "Wire records", wire_records()),
    ]:
        page = ROOT / f"docs/reference/{name}.md"
        text = f"# {title}\n\n<!-- Written by {parser.prog}: do not edit. -->\n\n{body}"
        if page.exists() and page.read_text() == text:
            continue
        if options.check:
            sys.exit(f"error: run {parser.prog}, since {page.relative_to(ROOT)} is stale")
        page.write_text(text)


if __name__ == "__main__":
    main()
