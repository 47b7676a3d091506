"""An ultimate position as the engine sees it, with an estimate of each move.

A side's prospects are the sum, over the eight big lines, of the product of its chances in the three
boards. That is linear in any one board's chance, so a move's effect costs two multiplications.
"""

from __future__ import annotations

from collections.abc import Sequence

from noughts.engine.ultimate.small_boards import LINES, Small, deciders, small
from noughts.rules import Board, Move
from noughts.rules.grid import members
from noughts.rules.ultimate import board_of, cell_in

WON = 1000.0  # less the marks on the board at the end, so that a sooner win scores higher
ANYWHERE = 9
BOARD_WORTH = 0.015  # what a chance in any board adds, whatever the big lines
TEMPO = 0.5  # how much of the best move in a board is credited to the side that is sent there
FREEDOM = 0.025  # and what a free move is worth besides

# An estimate for the mover, the board, the place in it, the board afterwards, and the new score.
Option = tuple[float, int, int, Small, float]


class Position:
    """Immutable, and seen by the side to move. `mine` and `theirs` are the same nine boards."""

    __slots__ = ("key", "lost", "marks", "mine", "score", "target", "theirs", "won")

    mine: list[Small]
    theirs: list[Small]
    won: int  # the boards that the mover has won, as bits
    lost: int
    target: int
    score: float  # the mover's prospects less the opponent's
    marks: int
    key: int  # tells positions in one game apart

    @classmethod
    def of(cls, board: Board) -> Position:
        """The engine's view of a board."""

        def held(number: int, mark: str) -> int:
            return sum(1 << place for place in range(9) if board[cell_in(number, place)] == mark)

        self = cls()
        self.mine = [small(held(n, board.turn), held(n, board.turn.other)) for n in range(9)]
        self.theirs = [each.flipped for each in self.mine]
        self.won, self.lost = (
            sum(1 << n for n in range(9) if not side[n].lacks) for side in (self.mine, self.theirs)
        )
        due = set(map(board_of, board.legal_moves()))
        self.target = due.pop() if len(due) == 1 else ANYWHERE
        self.score = _prospects(self.mine) - _prospects(self.theirs)
        self.marks = sum((each.held | each.others).bit_count() for each in self.mine)
        self.key = self.target
        return self

    def options(self) -> list[Option]:
        """Every move. An estimate beyond half of `WON` is a fact: it wins, or loses, at once."""
        mine, theirs, score = self.mine, self.theirs, self.score
        gains, harms = _slopes(mine), _slopes(theirs)
        danger, free, found = deciders(self.lost), None, []
        for number in range(9) if self.target == ANYWHERE else (self.target,):
            gain, harm = gains[number] + BOARD_WORTH, harms[number] + BOARD_WORTH
            for place, after, rise, fall in mine[number].moves:
                value = score + gain * rise + harm * fall
                there = after if place == number else theirs[place]
                if not after.flipped.lacks and deciders(self.won) >> number & 1:
                    estimate = WON - self.marks - 1
                elif there.is_open:
                    if there.lacks == 1 and danger >> place & 1:
                        estimate = self.marks + 2 - WON
                    else:
                        rise, fall = there.promise
                        estimate = value - TEMPO * (harms[place] * rise + gains[place] * fall)
                elif danger and any(
                    (after if n == number else theirs[n]).lacks == 1 for n in members(danger)
                ):
                    estimate = self.marks + 2 - WON
                else:
                    free = free or _best_promise(theirs, harms, gains)
                    estimate = value - FREEDOM - TEMPO * free
                found.append((estimate, number, place, after, value))
        return found

    def play(self, option: Option) -> Position:
        """The position after a move, seen by the opponent."""
        _, number, place, after, value = option
        new = Position()
        new.mine, new.theirs = self.theirs.copy(), self.mine.copy()
        new.mine[number], new.theirs[number] = after, after.flipped
        new.won, new.lost = self.lost, self.won | (not after.flipped.lacks) << number
        new.target = place if new.mine[place].is_open else ANYWHERE
        new.score, new.marks = -value, self.marks + 1
        bit = 16 << 2 * (9 * number + place) + self.marks % 2
        new.key = self.key - self.target + new.target + bit
        return new

    def moves_needed(self) -> int:
        """The fewest marks with which the mover could complete a big line."""
        mine = self.mine
        return min(mine[a].lacks + mine[b].lacks + mine[c].lacks for a, b, c in _TRIPLES)


def move_of(option: Option) -> Move:
    """An option as a move."""
    return cell_in(option[1], option[2])


_TRIPLES = [tuple(members(line)) for line in LINES]


def _prospects(boards: Sequence[Small]) -> float:
    lines = sum(boards[a].chance * boards[b].chance * boards[c].chance for a, b, c in _TRIPLES)
    return lines + BOARD_WORTH * sum(each.chance for each in boards)


def _slopes(boards: Sequence[Small]) -> tuple[float, ...]:
    """How fast a side's prospects grow with its chance in each board. The boards are:

    a b c
    d e f
    g h i
    """
    a, b, c, d, e, f, g, h, i = [each.chance for each in boards]
    return (
        b * c + d * g + e * i,
        a * c + e * h,
        a * b + f * i + e * g,
        e * f + a * g,
        d * f + b * h + a * i + c * g,
        d * e + c * i,
        h * i + a * d + c * e,
        g * i + b * e,
        g * h + c * f + a * e,
    )


def _best_promise(boards: Sequence[Small], gains: Sequence[float], harms: Sequence[float]) -> float:
    best = 0.0
    for each, gain, harm in zip(boards, gains, harms, strict=True):
        if each.is_open:
            rise, fall = each.promise
            best = max(best, gain * rise + harm * fall)
    return best
