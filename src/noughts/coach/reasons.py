"""From a verdict to a reason. Each sentence is worked out from the position, and is true of it.

A reason says first if the game is lost. Then comes what a good move does, or what a bad one misses
or allows, and last how the game ends.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from noughts.coach.places import at, line_name, place
from noughts.coach.shapes import DECISIVE, Shape, shape_of
from noughts.engine import Tactics, Verdict
from noughts.engine.minimax import is_classic
from noughts.rules import Board, Mark, Move
from noughts.text import counted

ONLY_HOPE = "Every other move loses."


class Stroke(NamedTuple):
    """A line to draw across the board: one that `mark` has made, or wants to."""

    mark: Mark
    first: Move
    last: Move


class Reason(NamedTuple):
    """Words, with the cells and the lines that they speak of."""

    text: str = ""
    cells: tuple[Move, ...] = ()
    strokes: tuple[Stroke, ...] = ()


def joined(parts: Iterable[Reason | str]) -> Reason:
    """One reason after another."""
    reasons = [Reason(part) if isinstance(part, str) else part for part in parts]
    return Reason(
        " ".join(reason.text for reason in reasons if reason.text),
        tuple(dict.fromkeys(cell for reason in reasons for cell in reason.cells)),
        tuple(dict.fromkeys(stroke for reason in reasons for stroke in reason.strokes)),
    )


def with_subjects(reason: str) -> str:
    """A reason that is to follow other sentences, and not a move in a list.

    >>> with_subjects("Blocks O. Lets O play (0, 0). X must block.")
    'It blocks O. It lets O play (0, 0). X must block.'
    """
    return re.sub(r"(?:^|(?<=\. ))[A-Z][a-z]+s\b", lambda verb: f"It {verb[0].lower()}", reason)


def winners_moves(plies: int) -> int:
    """The N of "wins in N": of the moves to the end of a won game, those that the winner makes."""
    return (plies + 1) // 2


def lost_game(mover: Mark) -> str:
    """What is said first in a lost position."""
    return f"{mover} has lost, if {mover.other} plays well."


def ending(mover: Mark, verdict: Verdict, *, only_hope: bool) -> str:
    """How the game ends. Of what is not proven, nothing is said."""
    if verdict.result == "unknown":
        return ONLY_HOPE if only_hope else ""
    if verdict.result == "draw":
        return f"It keeps the draw. {ONLY_HOPE}" if only_hope else "With best play it is a draw."
    if verdict.plies is None:
        return f"{verdict.result} can force a win."
    moves = counted(winners_moves(verdict.plies), "move")
    return f"{verdict.result} wins in {moves}." if verdict.plies > 2 else ""


def missed_win(board: Board, best: Verdict, verdict: Verdict, fork: Shape | None = None) -> Reason:
    """The win that a move passes over, in any variant, with the fork that it begins with."""
    move = best.move
    if best.plies == 1:
        return Reason(f"Misses the win {at(board, move)}.", (move,), winning_strokes(board, move))
    start = "Passes over a sure win" if verdict.result == "unknown" else "Misses a win"
    if fork:
        text = f"{start}: {place(board, move)} makes {fork.name}."
        return Reason(text, (move,), _strokes(board.turn, fork.lines))
    return Reason(f"{start} that begins {at(board, move)}.", (move,))


def winning_strokes(board: Board, move: Move) -> tuple[Stroke, ...]:
    """The lines with which a move wins."""
    return _strokes(board.turn, board.play(move).winning_runs())


class Explainer:
    """Explains the moves of one position, where lines are made on a plain grid."""

    def __init__(self, board: Board) -> None:
        self._board, self._me, self._them = board, board.turn, board.turn.other
        self._now = Tactics.of(board)
        self._danger = self._now.passed().wins()

    def deed(self, verdict: Verdict) -> Reason:
        """What a move that does not lose does."""
        move = verdict.move
        if verdict.plies == 1:
            runs = self._board.play(move).winning_runs()
            how = f"{len(runs)} lines at once" if runs[1:] else line_name(self._board, *runs[0])
            return Reason(f"Wins now, with {how}.", (), _strokes(self._me, runs))
        after = self._now.after(move)
        parts = [self._block(move) or self._defence(move, after), self._attack(verdict, after)]
        return joined(filter(None, parts)) if any(parts) else self._quiet(move)

    def missed(self, best: Verdict, verdict: Verdict) -> Reason:
        """The win that a move passes over."""
        return missed_win(self._board, best, verdict, self._fork(self._board, self._now, best.move))

    def refutation(self, verdict: Verdict) -> Reason:
        """How the opponent wins after a move."""
        board, them, (move, reply, *rest) = self._board, self._them, verdict.line
        after = self._now.after(move)
        if not rest:
            strokes = _strokes(them, after.threats()[:4])
            if move in self._danger:
                text = f"Blocks one line, but {them} has another way to win, {at(board, reply)}."
            else:
                text = f"Does not block, so {them} wins {at(board, reply)}."
            return Reason(text, (reply,), strokes)
        board = board.play(move)
        shape = self._fork(board, after, reply) or shape_of(board, reply, them)
        sequel = self._sequel(board, after, verdict.line[1:])
        if reply in after.passed().wins():
            makes = f", which makes {shape.name}" if shape else ""
            text = f"{them} must block {at(board, reply)}{makes}."
        else:
            threat = " and threaten to win" if sequel.text else ""
            makes = f" and make {shape.name}" if shape else threat
            text = f"Lets {them} play {place(board, reply)}{makes}."
        block = None if self._now.wins() else self._block(move)
        start = Reason(text, (reply,), _strokes(them, shape.lines if shape else ()))
        return joined([block or "", start, sequel])

    def _fork(self, board: Board, facts: Tactics, move: Move) -> Shape | None:
        """What a move makes, if one block cannot stop it."""
        if (shape := shape_of(board, move, board.turn)) and shape.name in DECISIVE:
            return shape
        ours = facts.after(move).passed()
        return Shape(self._fork_name(), ours.threats()) if len(ours.wins()) > 1 else None

    def _fork_name(self) -> str:
        return "a double four" if self._board.k == 5 else "two ways to win"

    def _sequel(self, board: Board, facts: Tactics, line: Sequence[Move]) -> Reason:
        """The fork that a winning line comes to, if every reply before it is forced."""
        winner, blocks = board.turn, line[1::2]
        for turn, (move, block) in enumerate(zip(line[::2], blocks, strict=False)):
            if fork := self._fork(board, facts, move):
                if not turn:
                    break
                how = f"block {at(board, blocks[0])}" if turn == 1 else "keep blocking"
                text = (
                    f"{winner.other} must {how}, and then {winner} plays {place(board, move)} "
                    f"and makes {fork.name}."
                )
                return Reason(text, (*blocks[:turn], move), _strokes(winner, fork.lines))
            if block not in facts.after(move).passed().wins():
                break
            board, facts = board.play(move).play(block), facts.after(move).after(block)
        return Reason()

    def _block(self, move: Move) -> Reason | None:
        if move not in self._danger or not (line := self._now.passed().fullest_line(move)):
            return None
        text = f"Blocks {self._them} from finishing {line_name(self._board, *line[1:])}."
        return Reason(text, (), _strokes(self._them, [line[1:]]))

    def _defence(self, move: Move, after: Tactics) -> Reason | None:
        """A fork that the opponent could have made, where the move leaves them none."""
        theirs, them = self._now.passed(), self._them
        if theirs.forks() and not after.forks():
            cell = move if move in theirs.forks() else next(iter(theirs.forks()))
            shape = shape_of(self._board, cell, them)
            is_three = shape and shape.name == "an open four"
            what = "'s open three" if is_three else f" from making {self._fork_name()}"
            lines = theirs.after(cell).passed().threats()
            return Reason(f"Stops {them}{what}.", (), _strokes(them, lines))
        if (shape := shape_of(self._board, move, them)) and shape.name in DECISIVE:
            text = f"Takes the cell where {them} would make {shape.name}."
            return Reason(text, (), _strokes(them, shape.lines))
        return None

    def _attack(self, verdict: Verdict, after: Tactics) -> Reason | None:
        board, move, me, ours = self._board, verdict.move, self._me, after.passed()
        sequel = self._sequel(board, self._now, verdict.line)
        if shape := self._fork(board, self._now, move) or shape_of(board, move, me):
            return joined([Reason(f"Makes {shape.name}.", (), _strokes(me, shape.lines)), sequel])
        if wins := ours.wins():
            text = "Threatens to win." if sequel.text else f"Threatens to win {at(board, wins[0])}."
            return joined([Reason(text, wins, _strokes(me, ours.threats())), sequel])
        return None

    def _quiet(self, move: Move) -> Reason:
        """What a move builds or stops, when it is nothing sharp."""
        ours, theirs = self._now.fullest_line(move), self._now.passed().fullest_line(move)
        parts = []
        if ours and ours[0]:
            text = f"Builds a line that has {ours[0] + 1} of its {self._board.k} marks."
            parts.append(Reason(text, (), _strokes(self._me, [ours[1:]])))
        if theirs and theirs[0]:
            if is_classic(self._board):
                text = f"Stops {self._them} from using {line_name(self._board, *theirs[1:])}."
            else:
                text = f"Closes a line in which {self._them} has {counted(theirs[0], 'mark')}."
            parts.append(Reason(text, (), _strokes(self._them, [theirs[1:]])))
        return joined(parts or ["Starts a new line." if ours else f"Makes no line for {self._me}."])


def _strokes(mark: Mark, lines: Iterable[tuple[Move, Move]]) -> tuple[Stroke, ...]:
    return tuple(Stroke(mark, first, last) for first, last in lines)
