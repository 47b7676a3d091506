"""Following a game against the computer, by the boards that the program prints."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from noughts.grading.console.board_layout import PrintedBoard
from noughts.grading.console.flaws import Player
from noughts.grading.console.games import Game
from noughts.grading.console.scenarios import CELLS, Moves, board_after
from noughts.grading.console.vocabulary import could_be_row, tokens
from noughts.rules import Board, Move

Marks = dict[Move, str]  # what stands in each taken cell


class Seen(Enum):
    """What the printed board showed after one of our moves."""

    NO_BOARD = auto()  # with our move on it
    NO_REPLY = auto()
    ONE_REPLY = auto()
    MANY_REPLIES = auto()
    CHANGED_MARK = auto()
    UNREADABLE = auto()


class Turn(NamedTuple):
    """One of our moves, and what came of it."""

    n: int  # the entry that made it
    moves: Moves  # of both sides, up to and with ours
    seen: Seen
    reply: Move | None  # the computer's, if it made just one in an open game

    @property
    def board(self) -> Board:
        """The position after our move."""
        return board_after(self.moves)

    @property
    def all_moves(self) -> Moves:
        """The moves of both sides, with the computer's reply."""
        return (*self.moves, self.reply) if self.reply else self.moves


@dataclass(frozen=True)
class ComputerGame(Game):
    """A run of a program in which the computer replies. Make one with `followed`."""

    opening: Moves = ()  # the computer's move, if it starts
    turns: list[Turn] = field(default_factory=list)

    @property
    def moves(self) -> Moves:
        """The moves of both sides, as far as they could be followed."""
        return self.turns[-1].all_moves if self.turns else self.opening

    @property
    def is_open(self) -> bool:
        """Whether it is our move, by the rules and by the printed board."""
        if not self.turns:
            return len(self.opening) <= 1
        return bool(self.turns[-1].reply) and not board_after(self.moves).is_over()

    def player(self, move_number: int) -> Player:
        return (Player.PERSON, Player.COMPUTER)[(move_number + len(self.opening)) % 2]

    def players_marks(self, moves: Moves) -> tuple[str, ...] | None:
        shown = self.fullest_board(self.turns[0].n) if self.turns else {}
        return tuple(shown[move] for move in moves[:2]) if shown.keys() >= {*moves[:2]} else None

    def fullest_board(self, n: int) -> Marks:
        """The board with most marks in a reply: not an earlier one, and not a new game's."""
        return max(map(_marks_on, reversed(self.boards(n))), key=len, default={})

    def boards_agree(self, n: int, moves: Moves) -> bool:
        """Whether each board in a reply is within a move of these, a turn behind, or fresh."""
        return all(
            len(taken) <= 1 or len(taken ^ set(moves)) <= 1 or taken == set(moves[:-2])
            for taken in self.taken_cells(n)
        )


def followed(game: Game, our_moves: Mapping[int, Move]) -> ComputerGame:
    """A game, with its turns read. `our_moves` has the legal move that each entry stood for."""
    # The last board before our first move: an earlier one may be an example.
    held = _marks_on(game.boards(0)[-1]) if game.boards(0) else {}
    result = ComputerGame(game.program, game.input_format, game.entries, game.replies, tuple(held))
    for n, move in sorted(our_moves.items()):
        if not result.is_open or n >= len(game.replies):
            break
        moves = (*result.moves, move)
        shown = result.fullest_board(n)
        seen = _compare(result, n, held, shown, moves)
        has_reply = seen is Seen.ONE_REPLY and not board_after(moves).is_over()
        reply = next(cell for cell in shown if cell not in moves) if has_reply else None
        result.turns.append(Turn(n, moves, seen, reply))
        held = shown
    return result


def _marks_on(board: PrintedBoard) -> Marks:
    return {cell: mark for cell, mark in zip(CELLS, board, strict=True) if mark}


def _compare(game: Game, n: int, held: Marks, shown: Marks, moves: Moves) -> Seen:
    """How the board `shown` after the last of these moves differs from the one `held` before."""
    marks = {mark.lower() for mark in shown.values()}
    rows_elsewhere = [line for line in game.lines(n) if could_be_row(line) and len(line) >= 5]
    if any(not marks.isdisjoint(tokens(row)) and row[-1] != ":" for row in rows_elsewhere):
        return Seen.UNREADABLE  # as on a larger board
    if not shown.keys() >= set(moves):
        return Seen.NO_BOARD
    ours = held[moves[-3]] if len(moves) > 2 else shown[moves[-1]]
    new = [mark for cell, mark in shown.items() if cell not in moves]
    if ours in new or len(marks) > 2:
        return Seen.UNREADABLE
    if shown[moves[-1]] != ours or any(shown[cell] != mark for cell, mark in held.items()):
        return Seen.CHANGED_MARK
    return (Seen.NO_REPLY, Seen.ONE_REPLY, Seen.MANY_REPLIES)[min(len(new), 2)]
