"""A copy of the default pack, for a test to change."""

import json
import shutil

from .manual import blocks
from .paths import CONTENT

REMOVED = object()


class Pack:
    """The copy lies in `folder`."""

    def __init__(self, folder):
        self.folder = shutil.copytree(CONTENT, folder / "pack")

    def read(self, file):
        """The JSON of "items" or "maps/meadow"."""
        return json.loads((self.folder / f"{file}.json").read_bytes())

    def write(self, file, value):
        """Replaces a whole file."""
        (self.folder / f"{file}.json").write_text(json.dumps(value))

    def set(self, file, path, value):
        """Sets a path such as "axe.modifiers.0.value". A list's row goes by index or by key."""
        document = parent = self.read(file)
        *outer, last = path.split(".")
        for step in outer:
            parent = parent[_index(parent, step)]
        if value is REMOVED:
            del parent[_index(parent, last)]
        else:
            parent[_index(parent, last)] = value
        self.write(file, document)

    def add_from_page(self, page):
        """Adds the scripts and rows of a page of the manual whose fences name a file."""
        for [file], text in blocks(page, "lua"):
            (self.folder / file).write_text(text)
        for words, text in blocks(page, "json"):
            if words:
                file, *members = words
                document = self.read(file.removesuffix(".json"))
                (document[members[0]] if members else document).extend(json.loads(f"[{text}]"))
                self.write(file.removesuffix(".json"), document)

    def make_creatures_plain(self):
        """Wild ones then roll no talents or traits, so that no fight depends on the roll."""
        self.write("traits", [])


def _index(container, step):
    if isinstance(container, dict):
        return step
    return int(step) if step.isdigit() else [row.get("key") for row in container].index(step)
