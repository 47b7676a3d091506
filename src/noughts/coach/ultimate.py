"""Reasons in the language of ultimate: boards won, and where a move sends the opponent."""

from noughts.coach.reasons import Reason, Stroke, joined, missed_win, winning_strokes
from noughts.engine import Verdict
from noughts.rules import Board, Mark, Move
from noughts.rules.grid import grid_for, members
from noughts.rules.ultimate import BOARD_NAMES, board_of, cell_in, sends_to


class UltimateExplainer:
    """Explains the moves of one position."""

    def __init__(self, board: Board) -> None:
        self._board, self._me, self._them = board, board.turn, board.turn.other

    def deed(self, verdict: Verdict) -> Reason:
        """What a move does in its own board, and where it sends the opponent."""
        move, name = verdict.move, BOARD_NAMES[board_of(verdict.move)]
        if verdict.plies == 1:
            text = f"Wins the {name} board, and the game."
            return Reason(text, (), winning_strokes(self._board, move))
        text = ""
        if strokes := _lines(self._board, move, self._me, 2):
            text = f"Wins the {name} board."
        elif strokes := _lines(self._board, move, self._them, 2):
            text = f"Blocks {self._them}'s line in the {name} board."
        elif strokes := _lines(self._board, move, self._me, 1):
            text = f"Threatens to win the {name} board."
        return joined([Reason(text, (), strokes), self._sending(move)])

    def missed(self, best: Verdict, verdict: Verdict) -> Reason:
        """The win that a move passes over."""
        return missed_win(self._board, best, verdict)

    def refutation(self, verdict: Verdict) -> Reason:
        """How the opponent wins after a move."""
        move, reply, *rest = verdict.line
        what = "then plays" if rest else "wins the game"
        return joined([self._sending(move), Reason(f"{self._them} {what} at {reply}.", (reply,))])

    def _sending(self, move: Move) -> Reason:
        after, them = self._board.play(move), self._them
        if after.is_over():
            return Reason("It is the last move.")
        if after.small_boards()[sends_to(move)].is_closed:
            return Reason(f"Gives {them} a free move.")
        text = f"Sends {them} to the {BOARD_NAMES[sends_to(move)]} board"
        for reply in after.legal_moves():
            if strokes := _lines(after, reply, them, 2):
                return Reason(f"{text}, which {them} can win.", (reply,), strokes)
        return Reason(f"{text}.")


def _lines(board: Board, move: Move, mark: Mark, count: int) -> tuple[Stroke, ...]:
    """The small lines through an empty cell with so many of one mark, and none of the other."""
    strokes = []
    for line in grid_for(3).lines_through[sends_to(move)]:
        cells = [cell_in(board_of(move), place) for place in members(line)]
        if [board[cell] for cell in cells if board[cell]] == [mark] * count:
            strokes.append(Stroke(mark, cells[0], cells[-1]))
    return tuple(strokes)
