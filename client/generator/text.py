"""Names and lines of generated code."""

import html
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "Written by scripts/generate-sdk: do not edit."

# It spares Mono a copy or two of each struct in a walk.
INLINED = "[MethodImpl(MethodImplOptions.AggressiveInlining)]"

CSHARP_KEYWORDS = set(
    """abstract as base byte catch checked class decimal delegate event explicit false finally fixed
    foreach implicit in interface internal is lock namespace new null object operator out override
    params private protected public readonly ref sealed string this throw true try typeof uint ulong
    unchecked unsafe using virtual""".split()
)


class Unsupported(Exception):
    """The sources have a shape that the generator does not know."""


def pascal(name: str) -> str:
    """max_hp gives MaxHp."""
    return "".join(word.capitalize() for word in name.split("_"))


def snake(name: str) -> str:
    """BagStack gives bag_stack."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


def camel(name: str) -> str:
    """player_id gives playerId, which C# takes as a parameter's name."""
    return escaped(name[0] + pascal(name)[1:])


def escaped(name: str) -> str:
    """The same name, even if C# reserves it."""
    return f"@{name}" if name in CSHARP_KEYWORDS else name


def plural(noun: str) -> str:
    """entity gives entities."""
    return noun if noun == "data" else re.sub(r"(?<![aeiou])y$", "ie", noun) + "s"


def singular(noun: str) -> str:
    """boxes gives box."""
    return re.sub(r"(?<=x)es$|s$", "", re.sub("ies$", "y", noun))


def indented(lines: Iterable[str]) -> list[str]:
    """One level further in."""
    return [f"    {line}" if line else "" for line in lines]


def block(head: str, lines: Iterable[str]) -> list[str]:
    """A definition with its braces on lines of their own, and a blank line after it."""
    body = list(lines)
    while body and not body[-1]:
        body.pop()
    return [head, "{", *indented(body), "}", ""]


def summary(doc: str) -> list[str]:
    """C#'s documentation comment, or no lines."""
    if not doc:
        return []
    words = f"<summary>{html.escape(doc, quote=False)}</summary>"
    return [f"/// {line}" for line in textwrap.wrap(words, 88, break_on_hyphens=False)]


def csharp_file(namespace: str, usings: Iterable[str], lines: Iterable[str]) -> str:
    """A whole source file. Inside the namespace, a `using` outranks a game's global types."""
    body = [*(f"using {name};" for name in usings), "", *lines]
    return "\n".join([f"// {NOTICE}", "", *block(f"namespace {namespace}", body)])
