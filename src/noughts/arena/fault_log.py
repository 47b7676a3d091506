"""Counting the forfeits of a match or a tournament, for its report."""

from noughts.players.failures import Failure
from noughts.players.forfeit import Fault

MAX_FAULTS_PER_PLAYER = 5  # different ones that are reported


class FaultLog:
    """Each player's different faults: the first example of each, and how often it came up."""

    def __init__(self) -> None:
        self._by_player: dict[str, dict[str | Failure, tuple[Fault, int]]] = {}
        self.total = 0

    def add(self, fault: Fault) -> None:
        """Count a fault. Faults at one line of a bot count as the same."""
        self.total += 1
        counts = self._by_player.setdefault(fault.name, {})
        key = fault.where or fault.failure
        if key in counts or len(counts) < MAX_FAULTS_PER_PLAYER:
            first, count = counts.get(key, (fault, 0))
            counts[key] = first, count + 1

    def counted(self) -> tuple[tuple[Fault, int], ...]:
        """The first example of each different fault, with its count."""
        return tuple(each for counts in self._by_player.values() for each in counts.values())
