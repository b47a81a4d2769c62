"""The item rules at their simplest, with no ledger or storage, to check the services against.

Each action changes the model, or raises Refused with the code that the services should give.
"""

from dataclasses import dataclass, field

BAG_SLOTS = 6
STACK_CAP = 10
BOX_SLOTS = 3
PILE_LIMIT = 2
MATERIALS = {"wood": 2, "stone": 1}
RESULT = "sphere"
SLOTS = {
    "club": ["weapon_1", "weapon_2", "weapon_3", "weapon_4"],
    "straw_hat": ["head"],
    "swift_charm": ["accessory_1", "accessory_2"],
}


class Refused(Exception):
    """Its one argument is the code."""


def require(condition, code):
    """Refuses with `code` unless the condition holds."""
    if not condition:
        raise Refused(code)


@dataclass
class Stack:
    """`piece` stands for the instance of a piece of gear."""

    item: str
    count: int
    piece: object = None


class Holder(list):
    """A bag or a container."""

    def __init__(self, slots):
        super().__init__()
        self.slots = slots

    def at(self, index):
        """The stack there."""
        require(index < len(self), "no_such_slot")
        return self[index]

    def total(self, item):
        """Over all its stacks."""
        return sum(stack.count for stack in self if stack.item == item)

    def add(self, item, count, piece=None):
        """INV-2. Returns how many fitted."""
        cap = 1 if item in SLOTS else STACK_CAP
        left = count
        for stack in self:
            if stack.item == item:
                part = min(left, cap - stack.count)
                stack.count += part
                left -= part
        while left and len(self) < self.slots:
            self.append(Stack(item, min(left, cap), (piece or object()) if item in SLOTS else None))
            left -= self[-1].count
        return count - left

    def take(self, index, count):
        """Takes up to `count` from one stack, and returns them."""
        stack = self.at(index)
        taken = Stack(stack.item, min(count, stack.count), stack.piece)
        stack.count -= taken.count
        if not stack.count:
            del self[index]
        return taken

    def spend(self, item, count):
        """INV-3."""
        require(self.total(item) >= count, "not_enough_items")
        while count:
            count -= self.take([stack.item for stack in self].index(item), count).count

    def pour(self, index, count, add, code):
        """Gives `add` up to `count` from one stack, and keeps what it does not take."""
        stack = self.at(index)
        fitted = add(stack.item, min(count, stack.count), stack.piece)
        require(fitted, code)
        self.take(index, fitted)

    def arrange(self, how, source, target, count):
        """INV-4."""
        stack = self.at(source)
        if how == "split":
            require(count < stack.count, "bad_split")
            require(len(self) < self.slots, "bag_full")
            self.append(self.take(source, count))
            return
        other = self.at(target)
        require(source != target, "same_slot")
        if how == "swap":
            self[source], self[target] = other, stack
        elif how == "move":
            self.insert(target, self.pop(source))
        else:
            require(stack.item == other.item, "different_items")
            require(not other.piece and other.count < STACK_CAP, "stack_full")
            other.count += self.take(source, STACK_CAP - other.count).count


@dataclass
class Owner:
    """A player."""

    bag: Holder = field(default_factory=lambda: Holder(BAG_SLOTS))
    worn: dict = field(default_factory=dict)
    owed: dict = field(default_factory=dict)

    def _empty_slot(self, item):
        return next((slot for slot in SLOTS.get(item, ()) if slot not in self.worn), None)

    def take(self, item, count, piece=None):
        """INV-9, then INV-2. Returns how many fitted."""
        slot = self._empty_slot(item)
        if not slot:
            return self.bag.add(item, count, piece)
        self.worn[slot] = Stack(item, 1, piece or object())
        return 1 + self.bag.add(item, count - 1)

    def acquire(self, item, count):
        """What does not fit is owed (INV-6)."""
        excess = count - self.take(item, count)
        if excess:
            self.owed[item] = self.owed.get(item, 0) + excess

    def settle(self):
        """Owed items enter the bag as far as there is room."""
        left = {item: count - self.bag.add(item, count) for item, count in self.owed.items()}
        self.owed = {item: count for item, count in left.items() if count}

    def equip(self, index, slot):
        """INV-8."""
        item = self.bag.at(index).item
        require(item in SLOTS, "not_gear")
        slot = slot or self._empty_slot(item)
        require(slot or item != "swift_charm", "no_free_slot")
        slot = slot or SLOTS[item][0]
        require(slot in SLOTS[item], "wrong_slot")
        piece = self.bag.pop(index)
        if slot in self.worn:
            self.bag.insert(index, self.worn[slot])
        self.worn[slot] = piece

    def unequip(self, slot):
        """INV-8."""
        require(slot in self.worn, "no_such_slot")
        require(len(self.bag) < BAG_SLOTS, "bag_full")
        self.bag.append(self.worn.pop(slot))


@dataclass
class Station:
    """A shared one. `unfinished` counts the units of its job that are still to make."""

    starter: Owner = None
    done: int = 0
    unfinished: int = 0
    output: int = 0

    def start(self, owner, units):
        """CRAFT-3."""
        require(not self.unfinished and not self.output, "station_busy")
        units = min(units, *(owner.bag.total(item) // each for item, each in MATERIALS.items()))
        require(units, "not_enough_items")
        for item, each in MATERIALS.items():
            owner.bag.spend(item, units * each)
        self.starter, self.done, self.unfinished = owner, 0, units

    def finish_unit(self):
        """CRAFT-5."""
        require(self.unfinished, "no_such_job")
        self.done += 1
        self.unfinished -= 1
        self.output += 1

    def collect(self, owner):
        """CRAFT-6."""
        require(self.output, "nothing_to_collect")
        taken = owner.take(RESULT, self.output)
        require(taken, "bag_full")
        self.output -= taken

    def cancel(self, owner):
        """CRAFT-7."""
        require(self.unfinished, "no_such_job")
        require(owner is self.starter, "not_your_job")
        for item, each in MATERIALS.items():
            owner.acquire(item, self.unfinished * each)
        self.unfinished = 0
