"""An exhaustive AND/OR search for ultimate: can the attacker win within so many moves?

Its answers are proofs. Estimates only order the moves, except for decisive ones, which are facts.
"""

from noughts.engine.clock import Clock
from noughts.engine.results import WIN
from noughts.engine.transpositions import TranspositionTable
from noughts.engine.ultimate.position import DECISIVE_SCORE, Position, ScoredMove
from noughts.rules import Move

NO_LIMIT = 41  # moves; neither side can make more in a game
WON_TABLE_ENTRIES, FAILED_TABLE_ENTRIES = 100_000, 300_000


class ProofSearch:
    """Proves wins and losses. A `limit` is the most moves that the winner may make."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._won = TranspositionTable[int](WON_TABLE_ENTRIES)  # a limit that suffices
        self._failed = TranspositionTable[int](FAILED_TABLE_ENTRIES)  # a limit that does not

    def can_win(self, position: Position, limit: int) -> bool:
        """Whether the mover can force a win in at most `limit` moves of their own."""
        if not position.could_win_within(limit) or self._failed.get(position.key, 0) >= limit:
            return False
        if self._won.get(position.key, NO_LIMIT + 1) <= limit:
            return True
        self._clock.tick()
        is_won = any(self.move_wins(position, move, limit) for move in position.moves_best_first())
        table = self._won if is_won else self._failed
        table.put(position.key, limit)
        return is_won

    def move_wins(self, position: Position, move: ScoredMove, limit: int) -> bool:
        """Whether this move forces a win in at most `limit` of the mover's moves, counting it."""
        if abs(move.estimate) > DECISIVE_SCORE or limit == 1:
            return move.estimate > DECISIVE_SCORE
        after = position.play(move)
        replies = after.moves_best_first()
        if not replies:
            return False  # a draw
        limit_after = _one_move_less(limit)
        return all(self.move_loses(after, reply, limit_after) for reply in replies)

    def move_loses(self, position: Position, move: ScoredMove, limit: int) -> bool:
        """Whether after this move the opponent can force a win in at most `limit` of their own."""
        if abs(move.estimate) > DECISIVE_SCORE:
            return move.estimate < 0
        return self.can_win(position.play(move), limit)

    def line_to_end(
        self, position: Position, move: ScoredMove, value: int, limit: int
    ) -> tuple[Move, ...]:
        """Both sides' moves, from one that is a proven `WIN` or `LOSS` to the end of the game.

        `limit` is the exact number of the winner's moves, or NO_LIMIT if that is not known.
        """
        line = [move.as_move()]
        is_exact = limit != NO_LIMIT
        while move.estimate < DECISIVE_SCORE:
            if value == WIN:
                limit = _one_move_less(limit)
            position, value = position.play(move), -value
            moves = position.moves_best_first()
            if value == WIN:  # ask just what was proven, as any other question may take ages
                limit = min(limit, self._won.get(position.key, limit))
                move = next(each for each in moves if self.move_wins(position, each, limit))
            elif is_exact and limit > 1:  # the longest defence
                move = next(m for m in moves if not self.move_loses(position, m, limit - 1))
            else:
                move = moves[0]
            line.append(move.as_move())
        return tuple(line)


def _one_move_less(limit: int) -> int:
    """The limit that is left after one of the winner's moves."""
    return limit if limit == NO_LIMIT else limit - 1
