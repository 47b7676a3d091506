"""Estimates, for positions too large to prove: alpha-beta over the likely moves."""

from collections.abc import Iterator
from itertools import compress

from noughts.engine.clock import Clock
from noughts.engine.standard.evaluation import evaluate, promising
from noughts.engine.standard.patterns import FOUR, OPEN_FOUR, Patterns, parts
from noughts.engine.transpositions import TranspositionTable

DECIDED = 100_000  # beyond any evaluation. It still is no proof: most replies go untried.
WON = 2 * DECIDED  # less the moves that it takes

# All found in self-play on 15×15 with k=5.
WIDTH, WIDTH_A_MOVE = 6, 3  # the moves that are tried, and how many more for each move of depth
LATE, LATER = 2, 3  # moves from these places in the order on are first tried less deeply
AHEAD, BEHIND = 60, 120  # for each move of depth, a score this far outside the window is trusted
MOST_FOURS = 8  # in a win that is looked for where the depth has run out

# The kinds of cell, the sharpest last. A live four is one that makes something else too.
QUIET, DOUBLE_THREE, PLAIN_FOUR, LIVE_FOUR, FOUR_THREE, FORK = range(6)


def _kind(code: int) -> int:
    fours, open_threes, threes, twos = parts(code)
    if fours == 1:
        return FOUR_THREE if open_threes else LIVE_FOUR if threes or twos else PLAIN_FOUR
    return FORK if fours else DOUBLE_THREE if open_threes > 1 else QUIET


_KINDS = bytes(map(_kind, range(256)))
_IS_LIVE = bytes(kind >= LIVE_FOUR for kind in _KINDS)


class Lookahead:
    """Iterative deepening: ask for `improvements` at a growing depth until the time is up."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # A position's depth, lower and upper bound, and best cell.
        self._known = TranspositionTable[tuple[int, int, int, int]](15_000)

    def improvements(
        self, position: Patterns, cells: list[int], depth: int
    ) -> Iterator[tuple[int, int]]:
        """Each of `cells` that beats those before it, so time running out loses little."""
        best = -WON
        for rank, cell in enumerate(cells):
            if (score := self._try(position.play(cell), rank, depth, best, WON)) > best:
                best = score
                yield cell, score

    def _try(self, after: Patterns, rank: int, depth: int, alpha: int, beta: int) -> int:
        """A move's score. Any but the first is expected to fall short, which is cheaper to show."""
        self._clock.tick()
        if rank:
            cut = (rank >= LATE and depth > 2) + (rank >= LATER and depth > 3)
            score = -self._score(after, depth - 1 - cut, -alpha - 1, -alpha)
            if score <= alpha or (score >= beta and not cut):
                return score
        return -self._score(after, depth - 1, -beta, -alpha)

    def _score(self, position: Patterns, depth: int, alpha: int, beta: int) -> int:
        """The value to the mover: exact between alpha and beta, and a bound outside them."""
        won = WON - position.key.bit_count()
        if threats := position.threats:
            if threats & threats - 1:
                return 2 - won
            block = position.play(threats.bit_length() - 1)
            return -self._score(block, depth, -beta, -alpha)  # a forced move costs no depth
        mine, theirs = position.planes()
        ours, others = mine.translate(_KINDS), theirs.translate(_KINDS)
        if FORK in ours:
            return won - 3
        if (FOUR_THREE in ours or DOUBLE_THREE in ours) and max(others) < PLAIN_FOUR:
            return won - 5  # they have no four to answer with
        is_calm = FORK not in others and FOUR_THREE not in others
        if depth <= 0 or (is_calm and beta - alpha == 1 and abs(beta) < DECIDED):
            score = evaluate(mine, theirs)
            if score - AHEAD * max(depth, 0) >= beta:
                return score
            if depth <= 0 or score + BEHIND * depth < alpha:
                may_win = FOUR_THREE in ours or LIVE_FOUR in ours
                return won - 15 if may_win and self._has_fours(position, MOST_FOURS) else score

        reach, lower, upper, favourite = self._known.get(position.key, (0, 0, 0, -1))
        if reach >= depth and (lower >= beta or upper <= alpha):
            return lower if lower >= beta else upper
        cells = promising(mine, theirs)
        if FORK in others:  # only a block or a four can help
            cells = [cell for cell in cells if theirs[cell] >= FOUR or mine[cell] >= FOUR]
        else:
            del cells[WIDTH + WIDTH_A_MOVE * depth :]
        if favourite in cells:
            cells.insert(0, cells.pop(cells.index(favourite)))
        best, rank = -WON if cells else 0, 0
        for cell in cells:
            score = self._try(position.play(cell), rank, depth, max(alpha, best), beta)
            rank += score > -DECIDED or FORK not in others
            if score > best:
                best, favourite = score, cell
                if best >= beta:  # the opponent has something better than to allow this position
                    break
        lower, upper = best if best > alpha else -WON, best if best < beta else WON
        self._known.put(position.key, (depth, lower, upper, favourite))
        return best

    def _has_fours(self, position: Patterns, length: int, before: bytes = b"") -> bool:
        """Whether the mover seems to win by fours, each of which builds on the last."""
        self._clock.tick()
        mine = position.planes()[0]
        if threats := position.threats:  # the block was a four, so ours must be a fork
            return not threats & threats - 1 and mine[threats.bit_length() - 1] >= OPEN_FOUR
        if FORK in mine.translate(_KINDS):
            return True
        for cell in compress(range(len(mine)), mine.translate(_IS_LIVE)) if length else ():
            if not before or mine[cell] > before[cell]:
                four = position.play(cell)
                block = four.threats.bit_length() - 1
                if block >= 0 and self._has_fours(four.play(block), length - 1, mine):
                    return True
        return False
