"""Transposition tables: what a search found out, for when other moves reach the same position."""

from typing import Generic, TypeVar

Value = TypeVar("Value")

ENTRY_BYTES = 120  # a dict's overhead for one entry, and an integer's
KEY_BITS_PER_BYTE = 7  # about: Python keeps 30 bits of an integer in 4 bytes


def entries_that_fit(memory_bytes: int, *, key_bits: int) -> int:
    """How many table entries fit in this much memory, if their keys are this long."""
    return memory_bytes // (ENTRY_BYTES + key_bits // KEY_BITS_PER_BYTE)


class TranspositionTable(Generic[Value]):
    """Holds at most twice `capacity` entries, and forgets the older half when it is full.

    Keys are plain integers, which Python's garbage collector never has to visit.
    """

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._recent: dict[int, Value] = {}
        self._older: dict[int, Value] = {}

    def get(self, key: int, default: Value) -> Value:
        """What was stored under this key, or `default` if nothing was or it is forgotten."""
        found = self._recent.get(key)
        return self._older.get(key, default) if found is None else found

    def put(self, key: int, value: Value) -> None:
        """Store a value under a position's key."""
        if len(self._recent) >= self._capacity:
            self._older, self._recent = self._recent, {}
        self._recent[key] = value
