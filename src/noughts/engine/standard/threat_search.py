"""Wins by forcing moves alone. The names come from gomoku, but any k works.

A *four* threatens to win next move, so the reply is forced. A *three* threatens a win by fours,
so only a few replies can help. With so few replies, these searches see far ahead even on a
large board. A win that they find is proven; finding none proves nothing.
"""

import math
from typing import NamedTuple

from noughts.engine.clock import Clock
from noughts.engine.standard.position import Position, by_weight
from noughts.engine.transpositions import TranspositionTable
from noughts.rules.grid import members

ANY_LENGTH = 999
THREES_TRIED = 8  # at each turn after the first
# What a line is worth to a forcing move, by the marks that it lacks.
_ATTACK, _BLOCK = (0, 0, 10, 8, 1), (0, 0, 6, 1)
_DEFENCE, _COUNTER = (0, 0, 16, 4, 1), (0, 0, 2, 2)


class Win(NamedTuple):
    """A win by fours."""

    line: tuple[int, ...]  # both sides' cells, to the end of the game
    zone: int  # one more mark of the loser's anywhere else would make no difference

    @property
    def cell(self) -> int:
        """The first move."""
        return self.line[0]

    @property
    def moves(self) -> int:
        """The winner's moves, the last included."""
        return (len(self.line) + 1) // 2


class Threats:
    """Searches for forcing wins, and remembers where it found none."""

    def __init__(self, clock: Clock, capacity: int) -> None:
        self._clock = clock
        self._no_fours = TranspositionTable[int](capacity)  # -> the length tried
        self._threes = TranspositionTable[int | None](capacity // 4)  # -> a winning cell
        self._no_threes = TranspositionTable[int](capacity)  # -> the depth tried

    def by_fours(
        self, position: Position, moves: int = ANY_LENGTH, fresh: float = 1, chain: int = 0
    ) -> Win | None:
        """A win for the mover in at most `moves`, in which every move is a four.

        Most such wins build each four on an earlier one, whose lines are `chain`. Only `fresh`
        fours that do not are tried, which spares trying unrelated fours in every order.
        """
        mine, theirs, tables = position.mine, position.theirs, position.tables
        if mine[1] and moves > 0:
            cell = position.a_gap(mine[1])
            return Win((cell,), 1 << cell)
        if moves < 2 or not mine[2]:
            return None
        fours = position.threats_to_make()
        if theirs[1]:  # the mover must block, so the attack goes on only if the block is a four
            block = position.gaps(theirs[1])
            fours = {cell: wins for cell, wins in fours.items() if 1 << cell == block}
        for cell, wins in fours.items():
            if wins & (wins - 1):  # two threats, and the opponent has no win of their own
                blocked, completed, *_ = members(wins)
                return Win((cell, blocked, completed), _zone(position, cell, wins))
        if moves < 3 or not fours:
            return None

        key = position.key() << 3 | int(min(fresh, 7))
        if self._no_fours.get(key, 0) >= moves:
            return None
        self._clock.tick()
        for cell, block in fours.items():
            through, reply = tables.through[cell], block.bit_length() - 1
            left = fresh if theirs[1] or through & mine[2] & chain else fresh - 1
            sequels = mine[3] & through | mine[2] & chain & tables.missing[cell]
            if left > 0 or (left == 0 and sequels & tables.missing[reply]):
                after = position.play(cell).play(reply)
                if win := self.by_fours(after, moves - 1, left, chain | through):
                    return Win((cell, reply, *win.line), win.zone | _zone(position, cell, block))
        self._no_fours.put(key, moves)
        return None

    def by_any_fours(self, position: Position) -> Win | None:
        """A win by fours if there is one at all, trying the likely kinds first."""
        for fresh in (1, 2, 3, 4, math.inf):
            if win := self.by_fours(position, fresh=fresh):
                return win
        return None

    def by_fewest_fours(self, position: Position) -> Win | None:
        """The shortest win that `by_fours` sees."""
        win = self.by_fours(position)
        while win and (shorter := self.by_fours(position, win.moves - 1)):
            win = shorter
        return win

    def by_threes(self, position: Position, depth: int, tried: int = ANY_LENGTH) -> int | None:
        """The first move of a win by at most `depth` threes or fours, and then by fours."""
        if win := self.by_fours(position):
            return win.cell
        if position.theirs[1]:
            cell = position.a_gap(position.theirs[1])
            return cell if self.is_lost(position.play(cell), depth) else None
        if depth == 0:
            return None
        if (known := self._threes.get(key := position.key(), None)) is not None:
            return known
        if tried == THREES_TRIED and self._no_threes.get(key, 0) >= depth:
            return None
        forcing = position.gaps(position.mine[2] | position.mine[3])
        for cell in by_weight(position.weights(forcing, _ATTACK, _BLOCK))[:tried]:
            if self.is_lost(position.play(cell), depth - 1):
                self._threes.put(key, cell)
                return cell
        self._no_threes.put(key, depth)
        return None

    def is_lost(self, position: Position, depth: int) -> bool:
        """Whether the mover is under a threat, and every answer loses to `by_threes`."""
        self._clock.tick()
        if position.mine[1]:
            return False
        if position.theirs[1]:
            answers = [position.a_gap(position.theirs[1])]  # anything else loses at once
        elif threat := self.by_fours(position.passed()):
            # Sound: after a move outside the zone, that same win by fours still works.
            answers = by_weight(position.weights(threat.zone, _COUNTER, _DEFENCE))
        else:
            return False
        for cell in answers:
            if self.by_threes(position.play(cell), depth, THREES_TRIED) is None:
                return False
        return True


def _zone(position: Position, cell: int, wins: int) -> int:
    """Where one more mark of the defender's could upset this four.

    It could take the four's cell or its winning cell. Or it could give the defender a threat of
    their own, which takes a line that lacks two marks and that the four does not close.
    """
    return 1 << cell | wins | position.gaps(position.theirs[2] & position.tables.missing[cell])
