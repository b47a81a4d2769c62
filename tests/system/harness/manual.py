"""Reads the manual's Markdown: its code blocks and its links."""

import json
import re

BLOCK = re.compile(r"^```(\w*)( .*)?\n((?:.*\n)*?)```", re.MULTILINE)


def blocks(page, *languages):
    """The text of each block in those languages, after the other words on its fence."""
    found = BLOCK.findall(page.read_text())
    return [(words.split(), text) for language, words, text in found if language in languages]


def orders(page):
    """The page's lines for `paddock play`."""
    return [json.loads(line) for _, text in blocks(page, "jsonl") for line in text.splitlines()]


def anchors(page):
    """Those that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def dead_links(folder):
    """The relative links of the README, the changelog and docs/ that lead to no file or heading."""
    pages = [folder / "README.md", folder / "CHANGELOG.md", *folder.glob("docs/**/*.md")]
    headings = {page.resolve(): anchors(page) for page in pages}
    dead = []
    for page in pages:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", page.read_text())):
            path, _, anchor = link.partition("#")
            target = (page.parent / path if path else page).resolve()
            if not target.exists() or (anchor and anchor not in headings.get(target, ())):
                dead.append(f"{page.relative_to(folder)}: {link}")
    return dead
