"""Threat-space search: wins by forcing moves alone. The names come from gomoku, but any k works.

A *four* threatens to win next move, so the reply is forced. A *three* threatens a win by fours,
so only a few replies can help. With so few replies, these searches see far ahead even on a
large board. A win that they find is proven; finding none proves nothing.

Gomoku programs call a win by fours a VCF (victory by continuous fours), and a win by threes a
VCT (victory by continuous threats).
"""

import math
from typing import NamedTuple

from noughts.engine.clock import Clock
from noughts.engine.standard.move_ordering import highest_first, score_cells
from noughts.engine.standard.position import Position
from noughts.engine.transpositions import TranspositionTable
from noughts.rules.grid import members

NO_LIMIT = 999  # more moves, and more cells, than any game has
LATER_TURN_WIDTH = 8  # cells that a win by threes tries at each turn after its first

# The line weights, the mover's and then the opponent's, that order attacks and defences.
_ATTACK_WEIGHTS = (0, 0, 10, 8, 1), (0, 0, 6, 1)
_DEFENCE_WEIGHTS = (0, 0, 2, 2), (0, 0, 16, 4, 1)


class WinByFours(NamedTuple):
    """A win in which every reply is forced."""

    line: tuple[int, ...]  # both sides' cells, to the end of the game
    zone: int  # its relevance zone: one more mark of the loser's outside it would change nothing

    @property
    def cell(self) -> int:
        """The winner's first move."""
        return self.line[0]

    @property
    def moves(self) -> int:
        """How many moves the winner makes, the last included."""
        return (len(self.line) + 1) // 2


class ThreatSearch:
    """Searches for forcing wins, and remembers where it found none."""

    def __init__(self, clock: Clock, capacity: int) -> None:
        self._clock = clock
        self._fours_failed = TranspositionTable[int](capacity)  # the most moves tried in vain
        self._threes_won = TranspositionTable[int | None](capacity // 4)  # the winning cell
        self._threes_failed = TranspositionTable[int](capacity)  # the most threes tried in vain

    def win_by_fours(
        self, position: Position, moves: int = NO_LIMIT, new_chains: float = 1, chain_lines: int = 0
    ) -> WinByFours | None:
        """A win for the mover in at most `moves`, in which every move is a four.

        Most such wins are one chain, in which each four builds on an earlier one. `chain_lines`
        are the lines through the fours so far. At most `new_chains` fours that are on none of
        them are played, which spares trying unrelated fours in every order.
        """
        my_lines, tables = position.my_lines, position.tables
        if my_lines[1] and moves > 0:
            cell = position.one_empty_cell_in(my_lines[1])
            return WinByFours((cell,), 1 << cell)
        if moves < 2 or not my_lines[2]:
            return None
        fours = position.threatening_moves()
        their_threats = position.their_lines[1]
        if their_threats:  # the mover must block, so the attack goes on only if that is a four
            block = position.empty_cells_in(their_threats)
            fours = {cell: wins for cell, wins in fours.items() if 1 << cell == block}
        for cell, wins in fours.items():
            if wins.bit_count() > 1:  # a fork, and the opponent has no win of their own
                blocked, completed, *_ = members(wins)
                return WinByFours((cell, blocked, completed), _relevance_zone(position, cell, wins))
        if moves < 3 or not fours:
            return None

        key = (position.key() << 3) | int(min(new_chains, 7))  # three bits for `new_chains`
        if self._fours_failed.get(key, 0) >= moves:
            return None
        self._clock.tick()
        chained_fours = my_lines[2] & chain_lines
        for cell, wins in fours.items():
            through, reply = tables.lines_through[cell], wins.bit_length() - 1
            continues_chain = their_threats or through & chained_fours
            chains_left = new_chains if continues_chain else new_chains - 1
            follow_ups = (my_lines[3] & through) | (chained_fours & tables.lines_avoiding[cell])
            if chains_left > 0 or (chains_left == 0 and follow_ups & tables.lines_avoiding[reply]):
                after = position.play(cell).play(reply)
                if rest := self.win_by_fours(after, moves - 1, chains_left, chain_lines | through):
                    zone = rest.zone | _relevance_zone(position, cell, wins)
                    return WinByFours((cell, reply, *rest.line), zone)
        self._fours_failed.put(key, moves)
        return None

    def any_win_by_fours(self, position: Position) -> WinByFours | None:
        """A win by fours if there is one at all, however many chains it needs."""
        for new_chains in (1, 2, 3, 4, math.inf):
            if win := self.win_by_fours(position, new_chains=new_chains):
                return win
        return None

    def shortest_win_by_fours(self, position: Position) -> WinByFours | None:
        """The shortest win by one chain of fours."""
        win = self.win_by_fours(position)
        while win and (shorter := self.win_by_fours(position, win.moves - 1)):
            win = shorter
        return win

    def win_by_threes(self, position: Position, threes: int, width: int = NO_LIMIT) -> int | None:
        """The first cell of a win by at most `threes` threes or fours, and then by fours.

        Only the likeliest `width` cells are tried as the first.
        """
        if win := self.win_by_fours(position):
            return win.cell
        if position.their_lines[1]:
            block = position.one_empty_cell_in(position.their_lines[1])
            return block if self.loses_to_threes(position.play(block), threes) else None
        if threes == 0:
            return None
        key = position.key()
        known_cell = self._threes_won.get(key, None)
        if known_cell is not None:
            return known_cell
        if width == LATER_TURN_WIDTH and self._threes_failed.get(key, 0) >= threes:
            return None
        forcing = position.empty_cells_in(position.my_lines[2] | position.my_lines[3])
        for cell in highest_first(score_cells(position, forcing, *_ATTACK_WEIGHTS))[:width]:
            if self.loses_to_threes(position.play(cell), threes - 1):
                self._threes_won.put(key, cell)
                return cell
        self._threes_failed.put(key, threes)
        return None

    def loses_to_threes(self, position: Position, threes: int) -> bool:
        """Whether the mover is under a threat, and every answer loses to `win_by_threes`."""
        self._clock.tick()
        if position.my_lines[1]:
            return False
        if position.their_lines[1]:  # Sound: any move but the block loses at once.
            answers = [position.one_empty_cell_in(position.their_lines[1])]
        elif threat := self.win_by_fours(position.passed()):
            # Sound: after a move outside the zone, that same win by fours still works.
            answers = highest_first(score_cells(position, threat.zone, *_DEFENCE_WEIGHTS))
        else:
            return False
        for cell in answers:
            if self.win_by_threes(position.play(cell), threes, LATER_TURN_WIDTH) is None:
                return False
        return True


def _relevance_zone(position: Position, cell: int, wins: int) -> int:
    """The cells where one more mark of the defender's could upset a four played at `cell`.

    It could take that cell, or one of `wins`, where the four would be completed. Or it could give
    the defender a threat, which takes a line that lacks two marks and that the four leaves open.
    """
    counter_threats = position.their_lines[2] & position.tables.lines_avoiding[cell]
    return (1 << cell) | wins | position.empty_cells_in(counter_threats)
