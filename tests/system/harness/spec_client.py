"""A game client that follows docs/reference/replication.md and shares no code with the server."""

import math
import secrets
import struct
import time

from .raw_client import PAYLOAD
from .spec_records import Cursor, decode, encode, numbered_rows, prefixed, varint
from .waiting import PATIENCE_S

SEGMENT, SEGMENT_ACK, INPUTS, SNAPSHOT, SNAPSHOT_ACK = range(1, 6)
SEGMENT_SIZE, SEGMENT_WINDOW, INPUT_REPEATS = 512, 32, 8
WIDTHS = (0, 6, 8, 10, 13, 20, 32)
ENTITY_FIELDS = numbered_rows("Entity updates")
EVENTS = numbered_rows("Events")
COMMANDS = {name: (number, record) for number, (name, record) in numbered_rows("Commands").items()}


def rotation(word):
    """The quaternion [w, x, y, z] that a word holds."""
    parts = [((word >> shift) + 512) % 1024 - 512 for shift in (2, 12, 22)]
    parts = [part / 722 for part in parts]
    parts.insert(word % 4, math.sqrt(max(1 - sum(part**2 for part in parts), 0)))
    return parts


CODINGS = {
    "rotation": rotation,
    "whole": lambda word: word,
    "distance": lambda word: ((word + 2**31) % 2**32 - 2**31) / 256,
    "angle": lambda word: word % 1024 / 1024 * math.tau,
    "amount": lambda word: struct.unpack("<f", struct.pack("<I", word))[0],
    "bytes": lambda data: int.from_bytes(data or b"", "little"),
    "text": lambda data: (data or b"").decode(),
}


def section(kind, body):
    """The bytes of a section."""
    return bytes([kind]) + prefixed(body)


def apply_updates(places, data):
    """Applies a snapshot's entity updates to {place: {field number: word or bytes}}."""
    stream = int.from_bytes(data, "little")

    def bits(width):
        nonlocal stream
        stream, value = divmod(stream, 2**width)
        return value

    place = -1
    while step := bits(2):
        place = bits(13) if step == 3 else place + 1 + (1 + bits(4) if step == 2 else 0)
        if bits(1):
            places[place] = dict.fromkeys(ENTITY_FIELDS, 0)
            if bits(1):
                del places[place]
                continue
        held = places[place]
        for field in range(4):
            if width := WIDTHS[bits(3)]:
                half = 2 ** (width - 1)
                held[field] += (bits(width) - held[field] + half) % 2**width - half
        while bits(1):
            field, size = bits(7), bits(3)
            held[field] = bits(WIDTHS[size]) if size < 7 else bytes(bits(8) for _ in range(bits(8)))


def apply_pieces(pieces, changes):
    """Applies a `pieces` event to {number: piece}."""
    cursor, number = Cursor(changes["removed"]), 0
    while cursor.rest:
        pieces.pop(number := number + cursor.sint(), None)
    for run in changes["structures"]:
        cursor, number = Cursor(run["pieces"]), 0
        while cursor.rest:
            number += cursor.sint()
            piece = pieces[number] = {"structure": run["structure"], "type": cursor.varint()}
            flags = cursor.take(1)[0]
            piece |= {"side": flags % 4, "cell": [cursor.sint() for _ in range(3)]}
            piece["hp_lost"] = cursor.floats(1)[0] if flags & 64 else 0
            piece["place"] = cursor.floats(4) if flags & 128 else None


class Link:
    """All that a client knows in one presence. `events` lists (name, record) as they came."""

    def __init__(self, presence):
        self.presence = presence
        self.tick = self.applied = 0
        self.own = None
        self.places = {}
        self.pieces = {}
        self.events = []
        self.inputs = []
        self.segments_made = 0
        self.unacknowledged = {}
        self.next_segment = 0
        self.held_segments = {}
        self.stream = b""

    def entities(self):
        """The entities in view, by id."""
        entities = [
            {
                name: CODINGS[coding](held[number])
                for number, (name, coding) in ENTITY_FIELDS.items()
            }
            for held in self.places.values()
        ]
        return {entity["id"]: entity for entity in entities}

    def records(self, event):
        """The records of the events so far that have this name."""
        return [record for name, record in self.events if name == event]

    def queue_input(self, move_x=0, move_z=0):
        """Makes the next input."""
        self.inputs.append(struct.pack("<bbHhH", move_x, move_z, 0, 0, 0))

    def queue_command(self, name, /, **values):
        """Queues a command, and returns its op."""
        number, record = COMMANDS[name]
        op = secrets.randbits(64)
        self.queue_frame(encode("CommandFrame", kind=number, op=op, body=encode(record, **values)))
        return op

    def queue_frame(self, frame):
        """Queues any bytes as one message on the channel."""
        message = prefixed(frame)
        for start in range(0, len(message), SEGMENT_SIZE):
            self.unacknowledged[self.segments_made] = message[start : start + SEGMENT_SIZE]
            self.segments_made += 1

    def read(self, cursor):
        """Takes a payload's sections."""
        readers = {
            SEGMENT: self._read_segment,
            SEGMENT_ACK: self._read_segment_ack,
            SNAPSHOT: self._read_snapshot,
        }
        while cursor.rest:
            kind, body = cursor.take(1)[0], cursor.prefixed()
            if kind in readers:
                readers[kind](Cursor(body))

    def write(self):
        """The next payload."""
        held = sum(1 << number - self.next_segment for number in self.held_segments)
        payload = varint(self.presence)
        payload += section(SEGMENT_ACK, varint(self.next_segment) + struct.pack("<I", held))
        payload += section(SNAPSHOT_ACK, varint(self.tick) + struct.pack("<I", self.applied))
        passed = max(self.own["last_input"] if self.own else 0, len(self.inputs) - INPUT_REPEATS)
        if self.inputs[passed:]:
            payload += section(
                INPUTS, varint(passed + 1) + b"\x08" + b"".join(self.inputs[passed:])
            )
        oldest = min(self.unacknowledged, default=0)
        for number, data in self.unacknowledged.items():
            if number < oldest + SEGMENT_WINDOW and len(payload) < SEGMENT_SIZE:
                payload += section(SEGMENT, varint(number) + data)
        return payload

    def _read_snapshot(self, body):
        tick = body.varint()
        if tick > self.tick:
            self.applied = (self.applied << min(tick - self.tick, 32) | 1) % 2**32
            self.tick = tick
            self.own = decode("OwnState", body.prefixed())
            apply_updates(self.places, body.rest)

    def _read_segment_ack(self, body):
        first, held = body.varint(), int.from_bytes(body.take(4), "little")
        for number in list(self.unacknowledged):
            if number < first or held >> number - first & 1:
                del self.unacknowledged[number]

    def _read_segment(self, body):
        number = body.varint()
        if 0 <= number - self.next_segment < SEGMENT_WINDOW:
            self.held_segments[number] = body.rest
        while self.next_segment in self.held_segments:
            self.stream += self.held_segments.pop(self.next_segment)
            self.next_segment += 1
        while frame := self._take_frame():
            if frame["kind"] in EVENTS:
                name, record = EVENTS[frame["kind"]]
                self.events.append((name, decode(record, frame["body"])))
                if name == "pieces":
                    apply_pieces(self.pieces, self.events[-1][1])

    def _take_frame(self):
        cursor = Cursor(self.stream)
        try:
            message = cursor.prefixed()
        except IndexError:
            return None
        self.stream = cursor.rest
        return decode("EventFrame", message)


class SpecClient:
    """Plays over a connected RawClient, answering each payload with one of its own."""

    def __init__(self, session):
        self.session = session
        self.link = Link(0)

    def receive(self):
        """Takes the next payload."""
        cursor = Cursor(self.session.wait_for(PAYLOAD))
        presence = cursor.varint()
        if presence > self.link.presence:
            self.link = Link(presence)
        if presence == self.link.presence:
            self.link.read(cursor)

    def send(self):
        """Sends a payload."""
        self.session.send(PAYLOAD, self.link.write())

    def play_until(self, condition):
        """Plays until `condition(link)` gives something true, and returns that."""
        deadline = time.monotonic() + PATIENCE_S
        while not (result := condition(self.link)):
            assert time.monotonic() < deadline, "played too long for a condition"
            self.receive()
            self.send()
        return result

    def wait_for_join(self, after_presence=0):
        """The `joined` record of a later presence than this, once a snapshot has come too."""
        return self.play_until(
            lambda link: link.presence > after_presence and link.own and link.records("joined")
        )[0]

    def wait_for_done(self, op):
        """The `done` record of a command."""
        return self.play_until(
            lambda link: [done for done in link.records("done") if done["op"] == op]
        )[0]
