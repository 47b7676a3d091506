"""Alpha-beta search, to estimate positions that are too large to prove.

It is negamax with a transposition table and these standard techniques, each named where it is
used: principal variation search, late move reductions, futility pruning, forward pruning,
fractional extensions for forcing moves, and a quiescence search. Depths are in plies, and scores in
the points of `evaluation.py`.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import compress

from noughts.engine.clock import Clock
from noughts.engine.standard.evaluation import evaluate
from noughts.engine.standard.pattern_position import PatternPosition
from noughts.engine.standard.patterns import FOUR, OPEN_FOUR, OPEN_THREE, decode
from noughts.engine.standard.policy import promising_cells
from noughts.engine.transpositions import TranspositionTable

DECISIVE_SCORE = 100_000  # beyond any evaluation. It still is no proof: most replies go untried.
WIN_SCORE = 2 * DECISIVE_SCORE  # less the plies from the root, so a sooner win scores higher
TABLE_ENTRIES = 15_000

# All found in self-play on 15×15 with k=5.
BASE_WIDTH, WIDTH_PER_PLY = 9, 3  # the moves that are tried, and how many more for each ply
THREE_PLIES, DEFENCE_PLIES = 0.4, 0.8  # the depth that it costs to make an open three, or stop one
REDUCTION_PLIES, DEFENCE_REDUCTION_PLIES = 0.9, 1.8  # times the logarithm of a move's place
BETA_MARGIN_PER_PLY, ALPHA_MARGIN_PER_PLY = 60, 180  # points, for futility pruning
QUIESCENCE_FOURS = 10  # the most fours in a win that is looked for where the depth has run out

# The kinds of cell, by what a mark there makes, the strongest last. A building four is a four
# that also makes a three or an open two.
QUIET, DOUBLE_THREE, PLAIN_FOUR, BUILDING_FOUR, FOUR_THREE, FORK = range(6)


def _kind_of(code: int) -> int:
    counts = decode(code)
    if counts.fours > 1:
        return FORK
    if counts.fours == 0:
        return DOUBLE_THREE if counts.open_threes > 1 else QUIET
    if counts.open_threes:
        return FOUR_THREE
    return BUILDING_FOUR if counts.threes or counts.open_twos else PLAIN_FOUR


# Tables for `bytes.translate`, by code.
_KINDS = bytes(map(_kind_of, range(256)))
_IS_USEFUL_FOUR = bytes(kind >= BUILDING_FOUR for kind in _KINDS)


def _cost_in_plies(code: int, is_defence: bool) -> float:
    """Fractional extensions: an open three and its answer leave few choices, so they cost less."""
    if code >= FOUR:
        return 1
    if is_defence:
        return DEFENCE_PLIES
    return THREE_PLIES if code >= OPEN_THREE else 1


class AlphaBetaSearch:
    """For iterative deepening: call `improving_moves` at a growing depth until the time is up."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # For a position: (depth, lower_bound, upper_bound, best_cell). Plain tuples are faster.
        self._table = TranspositionTable[tuple[float, int, int, int]](TABLE_ENTRIES)

    def improving_moves(
        self,
        position: PatternPosition,
        cells: list[int],
        depth: int,
        bonuses: Mapping[int, int] | None = None,
    ) -> Iterator[tuple[int, int]]:
        """Yield each of `cells` that beats those before it, with its score.

        The last is the best, but the caller can use the others if the time runs out first.
        A cell's entry in `bonuses` is added to its score, unless that is a win or a loss.
        """
        best_score = -WIN_SCORE
        for rank, cell in enumerate(cells):
            bonus = bonuses.get(cell, 0) if bonuses else 0
            alpha = best_score - bonus if abs(best_score) < DECISIVE_SCORE else best_score
            score = self.score_move(position.play(cell), rank, depth - 1, alpha, WIN_SCORE)
            if abs(score) < DECISIVE_SCORE:
                score += bonus
            if score > best_score:
                best_score = score
                yield cell, score

    def score_move(
        self,
        after: PatternPosition,
        rank: int,
        depth: float,
        alpha: int,
        beta: int,
        reduction_plies: float = REDUCTION_PLIES,
    ) -> int:
        """The score of the move that led to `after`, which is then searched to `depth`.

        Principal variation search: any move but the first, of `rank` 0, is expected to fall short
        of alpha, which a null window shows cheaply. Late move reductions: later ones are first
        tried less deeply.
        """
        self._clock.tick()
        if rank > 0:
            reduction = reduction_plies * math.log(rank + 1) if depth > 0 else 0
            score = -self._negamax(after, depth - reduction, -alpha - 1, -alpha)
            if score <= alpha or (score >= beta and not reduction):
                return score
        return -self._negamax(after, depth, -beta, -alpha)

    def _negamax(self, position: PatternPosition, depth: float, alpha: int, beta: int) -> int:
        """The score for the mover: exact between alpha and beta, and a bound outside them."""
        win_now = WIN_SCORE - position.key.bit_count()  # `win_now - n` is a win in n plies
        if threats := position.threats:
            if threats.bit_count() > 1:
                return -(win_now - 2)
            blocked = position.play(threats.bit_length() - 1)
            return -self._negamax(blocked, depth, -beta, -alpha)  # extension: it costs no depth

        my_codes, their_codes = position.cell_codes()
        my_kinds, their_kinds = my_codes.translate(_KINDS), their_codes.translate(_KINDS)
        if FORK in my_kinds:
            return win_now - 3
        if (FOUR_THREE in my_kinds or DOUBLE_THREE in my_kinds) and max(their_kinds) < PLAIN_FOUR:
            return win_now - 5  # they have no four to answer with

        # Futility pruning: trust the evaluation of a quiet position that is far outside a null
        # window. Where the depth has run out it is always trusted, bar a win by fours.
        they_can_fork = FORK in their_kinds
        is_quiet = not they_can_fork and FOUR_THREE not in their_kinds
        if depth <= 0 or (is_quiet and beta - alpha == 1 and abs(beta) < DECISIVE_SCORE):
            score = evaluate(my_codes, their_codes)
            if score - BETA_MARGIN_PER_PLY * max(depth, 0) >= beta:
                return score
            if depth <= 0 or score + ALPHA_MARGIN_PER_PLY * depth < alpha:
                has_useful_four = FOUR_THREE in my_kinds or BUILDING_FOUR in my_kinds
                if has_useful_four and self._wins_by_fours(position, QUIESCENCE_FOURS):
                    return win_now - 15  # a guess at the length
                return score

        known_depth, lower_bound, upper_bound, best_cell = self._table.get(
            position.key, (0, 0, 0, -1)
        )
        if known_depth >= depth and (lower_bound >= beta or upper_bound <= alpha):
            return lower_bound if lower_bound >= beta else upper_bound

        cells = promising_cells(position)
        if they_can_fork:  # only a block or a four can help
            cells = [cell for cell in cells if their_codes[cell] >= FOUR or my_codes[cell] >= FOUR]
        else:
            del cells[BASE_WIDTH + int(WIDTH_PER_PLY * depth) :]  # forward pruning
        if best_cell in cells:
            cells.remove(best_cell)
            cells.insert(0, best_cell)

        best_score = -WIN_SCORE if cells else 0
        rank, reduction_plies = 0, DEFENCE_REDUCTION_PLIES if they_can_fork else REDUCTION_PLIES
        for cell in cells:
            depth_left = depth - _cost_in_plies(my_codes[cell], they_can_fork)
            after, to_beat = position.play(cell), max(alpha, best_score)
            score = self.score_move(after, rank, depth_left, to_beat, beta, reduction_plies)
            if score > -DECISIVE_SCORE or not they_can_fork:  # a failed defence is not counted
                rank += 1
            if score > best_score:
                best_score, best_cell = score, cell
                if score >= beta:  # the opponent has something better than to allow this position
                    break
        lower_bound = best_score if best_score > alpha else -WIN_SCORE
        upper_bound = best_score if best_score < beta else WIN_SCORE
        self._table.put(position.key, (depth, lower_bound, upper_bound, best_cell))
        return best_score

    def _wins_by_fours(
        self, position: PatternPosition, fours_left: int, earlier_codes: bytes = b""
    ) -> bool:
        """The quiescence search: whether the mover seems to win by a chain of fours.

        After the first four, only cells whose code has grown since `earlier_codes` are tried.
        """
        self._clock.tick()
        codes, _ = position.cell_codes()
        if threats := position.threats:  # their block was a four, so our block must be a fork
            return threats.bit_count() == 1 and codes[threats.bit_length() - 1] >= OPEN_FOUR
        if FORK in codes.translate(_KINDS):
            return True
        if fours_left == 0:
            return False
        for cell in compress(range(len(codes)), codes.translate(_IS_USEFUL_FOUR)):
            if not earlier_codes or codes[cell] > earlier_codes[cell]:
                after = position.play(cell)
                if after.threats:
                    blocked = after.play(after.threats.bit_length() - 1)
                    if self._wins_by_fours(blocked, fours_left - 1, codes):
                        return True
        return False
