"""A bad network, between one client and a gateway on loopback."""

import heapq
import itertools
import random
import select
import socket
import threading
import time
from collections import Counter
from dataclasses import dataclass

LOOPBACK = "127.0.0.1"
LONGEST_WAIT_S = 0.02


@dataclass
class Weather:
    """What happens to each packet, in each direction. Jitter above a tick's 33 ms reorders."""

    loss: float = 0.10
    duplication: float = 0.05
    round_trip_s: float = 0.150
    jitter_s: float = 0.030


def _open_socket():
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    opened.bind((LOOPBACK, 0))
    return opened


class LossyProxy:
    """Relays UDP for the length of a `with` block. `counts` says what it did to the packets."""

    def __init__(self, gateway_port, seed, weather=None):
        self.weather = weather or Weather()
        self.counts = Counter()
        self._gateway = (LOOPBACK, gateway_port)
        self._client = None
        self._random = random.Random(seed)
        self._front = _open_socket()
        self._back = _open_socket()
        self._in_flight = []
        self._numbers = itertools.count()
        self._newest_delivered = {True: -1, False: -1}
        self._wants_new_address = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._relay, daemon=True)
        self.address = f"{LOOPBACK}:{self._front.getsockname()[1]}"

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._thread.join()
        self._front.close()
        self._back.close()

    def change_address(self):
        """The gateway hears the client from a new port, and the old one goes dead."""
        self._wants_new_address.set()

    def _rebind(self):
        self._wants_new_address.clear()
        old, self._back = self._back, _open_socket()
        old.close()
        self.counts["address changes"] += 1

    def _admit(self, packet, upstream):
        if not upstream:
            self.counts.update({"packets down": 1, "bytes down": len(packet)})
        if self._random.random() < self.weather.loss:
            self.counts["lost"] += 1
            return
        copies = 2 if self._random.random() < self.weather.duplication else 1
        self.counts["duplicated"] += copies - 1
        number = next(self._numbers)
        for _ in range(copies):
            jitter = self._random.uniform(-1, 1) * self.weather.jitter_s
            due = time.monotonic() + self.weather.round_trip_s / 2 + jitter
            heapq.heappush(self._in_flight, (due, number, upstream, packet))

    def _deliver_due(self):
        while self._in_flight and self._in_flight[0][0] <= time.monotonic():
            _, number, upstream, packet = heapq.heappop(self._in_flight)
            self.counts["reordered"] += number < self._newest_delivered[upstream]
            self._newest_delivered[upstream] = max(number, self._newest_delivered[upstream])
            if upstream:
                self._back.sendto(packet, self._gateway)
            else:
                self._front.sendto(packet, self._client)

    def _relay(self):
        while not self._stopping.is_set():
            if self._wants_new_address.is_set():
                self._rebind()
            wait = self._in_flight[0][0] - time.monotonic() if self._in_flight else LONGEST_WAIT_S
            wait = min(max(wait, 0), LONGEST_WAIT_S)
            for ready in select.select([self._front, self._back], [], [], wait)[0]:
                packet, sender = ready.recvfrom(2048)
                if ready is self._front:
                    self._client = sender
                self._admit(packet, upstream=ready is self._front)
            self._deliver_due()
