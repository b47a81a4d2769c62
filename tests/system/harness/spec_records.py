"""Records as docs/reference/replication.md specifies them. The tables are read from the docs."""

import re
import struct
from pathlib import Path

REFERENCE = Path(__file__).parents[3] / "docs/reference"
PAGE = (REFERENCE / "replication.md").read_text()
RECORDS_PAGE = (REFERENCE / "wire-records.md").read_text()
VARINT, FIXED_64, PREFIXED, FIXED_32 = 0, 1, 2, 5
ZEROS = {"text": "", "bytes": b"", "vec3": (0.0, 0.0, 0.0), "bool": False}
STRUCTS = {"double": ("<d", FIXED_64), "float": ("<f", FIXED_32)}


def numbered_rows(heading):
    """{number: (name, third cell)} for the numbered table under a heading of the page."""
    text = PAGE.partition(f"# {heading}\n")[2].partition("\n#")[0]
    rows = re.findall(r"^\| (\d+) \| `(\w+)` \| `?(\w+)", text, re.MULTILINE)
    return {int(number): (name, third) for number, name, third in rows}


RECORDS = {
    record: {
        int(number): (name, kind) for number, name, kind in re.findall(r"(\d+) (\w+): ([^,]+)", row)
    }
    for record, row in re.findall(r"^\| `([A-Z]\w+)` \| (.*) \|$", RECORDS_PAGE, re.MULTILINE)
}


def varint(value):
    """The bytes of a varint."""
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + varint(value // 128)


def prefixed(data):
    """Bytes behind their length."""
    return varint(len(data)) + data


class Cursor:
    """Reads from the front of some bytes. Raises IndexError past their end."""

    def __init__(self, data):
        self.rest = data

    def take(self, size):
        """The next `size` bytes."""
        if size > len(self.rest):
            raise IndexError("cut short")
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def varint(self):
        """The next varint."""
        byte = self.take(1)[0]
        return byte if byte < 128 else byte - 128 + 128 * self.varint()

    def sint(self):
        """The next signed varint."""
        return _value("sint", self.varint())

    def floats(self, count):
        """The next floats."""
        return list(struct.unpack(f"<{count}f", self.take(4 * count)))

    def prefixed(self):
        """The next prefixed bytes."""
        return self.take(self.varint())

    def framed(self, framing):
        """The next value of a record's field."""
        if framing == VARINT:
            return self.varint()
        return (
            self.prefixed() if framing == PREFIXED else self.take(4 if framing == FIXED_32 else 8)
        )


def _value(kind, raw):
    if kind in RECORDS:
        return decode(kind, raw)
    if kind in STRUCTS:
        return struct.unpack(STRUCTS[kind][0], raw)[0]
    if kind == "vec3":
        return struct.unpack("<3f", raw)
    if kind == "sint":
        return raw // 2 if raw % 2 == 0 else -(raw + 1) // 2
    return raw.decode() if kind == "text" else raw


def _zero(kind):
    if kind.endswith("[]"):
        return []
    return decode(kind, b"") if kind in RECORDS else ZEROS.get(kind, 0)


def decode(record, data):
    """A record as a dict that has all its fields."""
    fields = RECORDS[record]
    values = {name: _zero(kind) for name, kind in fields.values()}
    cursor = Cursor(data)
    while cursor.rest:
        number, framing = divmod(cursor.varint(), 8)
        raw = cursor.framed(framing)
        if number not in fields:
            continue
        name, kind = fields[number]
        if kind.endswith("[]"):
            values[name].append(decode(kind[:-2], raw))
        else:
            values[name] = _value(kind, raw)
    return values


def _framed(kind, value):
    if kind in STRUCTS:
        layout, framing = STRUCTS[kind]
        return framing, struct.pack(layout, value)
    if kind == "vec3":
        return PREFIXED, prefixed(struct.pack("<3f", *value))
    if kind in ("text", "bytes"):
        return PREFIXED, prefixed(value.encode() if kind == "text" else value)
    if kind == "sint":
        value = 2 * value if value >= 0 else -2 * value - 1
    return VARINT, varint(value)


def encode(record, /, **values):
    """The bytes of a record of numbers, points, text and bytes, which is all that commands hold."""
    numbers = {name: (number, kind) for number, (name, kind) in RECORDS[record].items()}
    encoded = b""
    for name, value in values.items():
        number, kind = numbers[name]
        framing, data = _framed(kind, value)
        encoded += varint(number * 8 + framing) + data
    return encoded
