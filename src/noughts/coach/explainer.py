"""What the coach must know about a variant. Each variant has a subclass of `Explainer`."""

from abc import ABC, abstractmethod
from typing import ClassVar

from noughts.coach.facts import Fact, Stroke, strokes_for
from noughts.engine import Verdict
from noughts.rules import Board, Move, winning_moves


class Explainer(ABC):
    """Finds the facts about the moves of one position. Each must be true of that position."""

    goal: ClassVar[Fact]  # how to win, in one sentence
    rules: ClassVar[tuple[Fact, ...]]  # all of them
    rules_to_learn: ClassVar[tuple[Fact, ...]] = ()  # those that a beginner is reminded of
    missed_save_kind: ClassVar[str] = "allowed-win-in-one"  # for a move not among `saving_moves`

    def __init__(self, board: Board) -> None:
        self.board, self.mover, self.opponent = board, board.turn, board.turn.other

    @abstractmethod
    def explain_move(self, verdict: Verdict) -> list[Fact]:
        """What a move that does not lose achieves."""

    @abstractmethod
    def explain_loss(self, verdict: Verdict) -> list[Fact]:
        """What a bad move allows, by the verdict's line. If unproven, that has only one reply."""

    def explain_miss(self, best: Verdict, played: Verdict) -> Fact:
        """The win, beginning with the `best` move, that the `played` one passes over."""
        move = best.move
        if best.plies == 1:
            strokes = self.winning_strokes(move)
            return Fact("misses-win-now", cell=move, lit=(move,), strokes=strokes)
        kind = "passes-over-win" if played.result == "unknown" else "misses-win"
        return Fact(kind, cell=move, lit=(move,))

    def saving_moves(self, played: Move) -> list[Move]:
        """What should have been played instead of a move after which the opponent wins at once."""
        board = self.board
        return [move for move in board.legal_moves() if not winning_moves(board.play(move))]

    def threats(self) -> list[tuple[Move, Move]]:
        """The ends of the lines with which the side that has just moved threatens to win."""
        return []

    def threat_strokes(self) -> tuple[Stroke, ...]:
        """The `threats`, in their side's colour."""
        return strokes_for(self.opponent, self.threats())

    def where_to_play(self) -> list[Fact]:
        """Where the next move must be, if the rules allow only some of the empty cells."""
        return []

    def why_not(self, cell: Move) -> list[Fact]:
        """Why a cell that is not among the legal moves cannot be played."""
        return [Fact("taken", self.board[cell], cell), *self.where_to_play()]

    def why_drawn(self) -> list[Fact]:
        """Why a game that has ended in a draw is one, where a player might not see it."""
        return []

    def preview(self, move: Move) -> list[Fact]:
        """What the rules make of a move, where a player might not expect it. It is no advice."""
        return []

    def winning_strokes(self, move: Move) -> tuple[Stroke, ...]:
        """The lines with which a move wins the game."""
        return strokes_for(self.mover, self.board.play(move).winning_runs())
