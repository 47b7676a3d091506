"""Alpha-beta search for ultimate: the best move by estimate.

It is negamax with iterative deepening, a transposition table, principal variation search,
late move reductions and futility pruning. Depths are in plies.
"""

from noughts.engine.clock import Clock
from noughts.engine.transpositions import TranspositionTable
from noughts.engine.ultimate.position import (
    DECISIVE_SCORE,
    WIN_SCORE,
    Position,
    ScoredMove,
    estimate_of,
)

CELL_COUNT = 81
INFINITE_SCORE = 2 * WIN_SCORE
NULL_WINDOW = 1e-6  # the width of a window that only asks "is it better?"
REDUCE_FROM_RANK = 2  # moves from this place in the order on are first searched less deeply
FUTILITY_MARGIN_PER_PLY = 0.02  # points; the most that a search is expected to add to an estimate
TABLE_ENTRIES = 40_000


class AlphaBetaSearch:
    """The search from one position. Its table is of no use for any other."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # For a position: (depth, lower_bound, upper_bound, best_index), where the index is into
        # `moves_best_first`. Plain tuples are faster.
        self._table = TranspositionTable[tuple[int, float, float, int]](TABLE_ENTRIES)

    def rank_moves(
        self, position: Position, moves: list[ScoredMove], max_depth: int = CELL_COUNT
    ) -> list[ScoredMove]:
        """`moves` with the best first, and after it those that were the best at a lesser depth."""
        ranked = sorted(moves, key=estimate_of, reverse=True)
        max_depth = min(max_depth, CELL_COUNT - position.marks) if len(moves) > 1 else 0
        with self._clock.budget():
            for depth in range(2, max_depth + 1):  # the estimates are already depth 1
                best_score = -INFINITE_SCORE
                for rank, move in enumerate(ranked.copy()):
                    score = self.score_move(position, move, rank, depth, best_score, INFINITE_SCORE)
                    if score > best_score:
                        best_score = score
                        ranked.remove(move)
                        ranked.insert(0, move)
                if abs(best_score) > DECISIVE_SCORE:
                    break
        return ranked

    def score_move(
        self, position: Position, move: ScoredMove, rank: int, depth: int, alpha: float, beta: float
    ) -> float:
        """The score of a move that is at `rank` in the order of moves.

        Principal variation search: any move but the first is expected to fall short of alpha,
        which a null window shows cheaply. Late move reductions: later ones are tried less deeply.
        """
        if abs(move.estimate) > DECISIVE_SCORE:
            return move.estimate
        after = position.play(move)
        if rank > 0:
            reduction = 1 if rank >= REDUCE_FROM_RANK and depth > 2 else 0
            score = -self._negamax(after, depth - 1 - reduction, -alpha - NULL_WINDOW, -alpha)
            if score <= alpha or (score >= beta and not reduction):
                return score
        return -self._negamax(after, depth - 1, -beta, -alpha)

    def _negamax(self, position: Position, depth: int, alpha: float, beta: float) -> float:
        """The score for the mover: exact between alpha and beta, and a bound outside them."""
        if depth == 1:
            return position.best_estimate(enough=beta)
        self._clock.tick()
        known_depth, lower_bound, upper_bound, best_index = self._table.get(
            position.key, (0, 0.0, 0.0, 0)
        )
        if known_depth >= depth and (lower_bound >= beta or upper_bound <= alpha):
            return lower_bound if lower_bound >= beta else upper_bound

        moves = position.moves_best_first()
        if not moves:
            return 0.0
        if abs(moves[0].estimate) > DECISIVE_SCORE:  # one move wins at once, or all lose at once
            return moves[0].estimate
        order = list(range(len(moves)))
        if best_index > 0:
            order.insert(0, order.pop(best_index))

        best_score, margin = -INFINITE_SCORE, FUTILITY_MARGIN_PER_PLY * (depth - 1)
        for rank, index in enumerate(order):
            move, to_beat = moves[index], max(alpha, best_score)
            # Futility pruning: once some move does not lose, skip those that look far too weak.
            if best_score > -DECISIVE_SCORE and move.estimate + margin <= to_beat:
                best_score = max(best_score, move.estimate + margin)
                break
            score = self.score_move(position, move, rank, depth, to_beat, beta)
            if score > best_score:
                best_score, best_index = score, index
                if score >= beta:  # the opponent has something better than to allow this position
                    break
        lower_bound = best_score if best_score > alpha else -INFINITE_SCORE
        upper_bound = best_score if best_score < beta else INFINITE_SCORE
        self._table.put(position.key, (depth, lower_bound, upper_bound, best_index))
        return best_score
