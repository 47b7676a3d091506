"""The best move by estimate: alpha-beta, deeper and deeper until the time is up."""

from operator import itemgetter

from noughts.engine.clock import Clock
from noughts.engine.transpositions import TranspositionTable
from noughts.engine.ultimate.position import WON, Option, Position

DECIDED = WON / 2
SLIVER = 1e-6  # the width of a window that only asks "is it better?"
LATE = 2  # moves from this place in the order on are first searched less deeply
BY_ESTIMATE = itemgetter(0)


class Search:
    """One move's thinking."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # A position's depth, lower and upper bound, and best move.
        self._known = TranspositionTable[tuple[int, float, float, int]](40_000)

    def rank(self, position: Position, options: list[Option], deepest: int = 81) -> list[Option]:
        """The options, with the best first and those that were once the best after it."""
        ranked = sorted(options, key=BY_ESTIMATE, reverse=True)
        with self._clock.budget():
            for depth in range(1, min(deepest, 81 - position.marks) if ranked[1:] else 0):
                best = -2 * WON
                for rank, option in enumerate(list(ranked)):
                    if (score := self._try(position, option, rank, depth, best, 2 * WON)) > best:
                        best = score
                        ranked.insert(0, ranked.pop(ranked.index(option)))
                if abs(best) > DECIDED:
                    break
        return ranked

    def _try(
        self, position: Position, option: Option, rank: int, depth: int, alpha: float, beta: float
    ) -> float:
        """A move's score. Any but the first is expected to fall short, which is cheaper to show."""
        if abs(option[0]) > DECIDED:
            return option[0]
        after = position.play(option)
        if rank:
            shallow = depth - 1 if rank >= LATE and depth > 1 else depth
            score = -self._score(after, shallow, -alpha - SLIVER, -alpha)
            if score <= alpha or (score >= beta and shallow == depth):
                return score
        return -self._score(after, depth, -beta, -alpha)

    def _score(self, position: Position, depth: int, alpha: float, beta: float) -> float:
        """The value to the mover: exact between alpha and beta, and a bound outside them."""
        if depth == 1:
            return max(map(BY_ESTIMATE, position.options()), default=0.0)
        self._clock.tick()
        reach, lower, upper, favourite = self._known.get(position.key, (0, 0.0, 0.0, -1))
        if reach >= depth and (lower >= beta or upper <= alpha):
            return lower if lower >= beta else upper
        options = sorted(position.options(), key=BY_ESTIMATE, reverse=True)
        if not options or abs(options[0][0]) > DECIDED:
            return options[0][0] if options else 0.0
        order = list(range(len(options)))
        if favourite > 0:
            order.insert(0, order.pop(favourite))
        best = -2 * WON
        for rank, index in enumerate(order):
            score = self._try(position, options[index], rank, depth - 1, max(alpha, best), beta)
            if score > best:
                best, favourite = score, index
                if best >= beta:
                    break
        lower, upper = best if best > alpha else -2 * WON, best if best < beta else 2 * WON
        self._known.put(position.key, (depth, lower, upper, favourite))
        return best
