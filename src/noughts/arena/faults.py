"""Counting forfeits without keeping a million copies of one."""

from noughts.players.forfeit import Fault

MAX_KINDS = 5  # for each bot


class FaultLog:
    """The first fault of each kind, and how often that kind came up."""

    def __init__(self) -> None:
        self._kinds: dict[str, dict[str, tuple[Fault, int]]] = {}
        self.total = 0

    def add(self, fault: Fault) -> None:
        """Count a fault. Faults at one line of a bot are of one kind."""
        self.total += 1
        kinds, kind = self._kinds.setdefault(fault.name, {}), fault.where or fault.cause
        if kind in kinds or len(kinds) < MAX_KINDS:
            first, count = kinds.get(kind, (fault, 0))
            kinds[kind] = first, count + 1

    def counted(self) -> tuple[tuple[Fault, int], ...]:
        """Each kind's first fault, with its count."""
        return tuple(each for kinds in self._kinds.values() for each in kinds.values())
