"""The facts about moves in ultimate: small boards won, and where a move sends the opponent."""

from functools import cached_property

from noughts.coach.explainer import Explainer
from noughts.coach.facts import Fact, Stroke
from noughts.engine import Verdict
from noughts.rules import Board, Mark, Move
from noughts.rules.grid import grid_for, members
from noughts.rules.ultimate import board_of, cell_in, sends_to


class UltimateExplainer(Explainer):
    """Explains the moves of one position of ultimate."""

    goal = Fact("ultimate-goal")
    rules = (Fact("ultimate-rules"), Fact("sending-rule"), Fact("closing-rule"))
    rules_to_learn = (Fact("sending-rule"),)

    def explain_move(self, verdict: Verdict) -> list[Fact]:
        move = verdict.move
        if verdict.plies == 1:
            return [Fact("wins-board-and-game", cell=move, strokes=self.winning_strokes(move))]
        for kind, side, marks in (
            ("wins-board", self.mover, 2),
            ("blocks-in-board", self.opponent, 2),
            ("threatens-board", self.mover, 1),
        ):
            if strokes := small_lines(self.board, move, side, marks):
                return [Fact(kind, side, move, strokes=strokes), self._sending(move)]
        sending = self._sending(move)
        is_safer = sending.kind == "sends" and self._can_give_board_away
        return [sending._replace(kind="sends-safely") if is_safer else sending]

    def explain_loss(self, verdict: Verdict) -> list[Fact]:
        move, reply, *rest = verdict.line
        kind = "then-plays" if rest else "then-wins"
        if verdict.result != self.opponent:
            kind = "can-then-play"
        return [self._sending(move, reply), Fact(kind, self.opponent, reply, lit=(reply,))]

    def where_to_play(self) -> list[Fact]:
        due = [small for small in self.board.small_boards() if small.is_due]
        if len(due) == 1:
            return [Fact("must-play-in", self.mover, due[0].corner)]
        return [Fact("may-play-anywhere", self.mover)] if due else []

    def why_not(self, cell: Move) -> list[Fact]:
        small = self.board.small_boards()[board_of(cell)]
        if small.is_closed:
            closed = Fact("board-won" if small.winner else "board-full", small.winner, cell)
            return [closed, *self.where_to_play()]
        if small.is_due:
            return super().why_not(cell)
        return [Fact("was-sent", self.mover, self.board.legal_moves()[0])]

    def why_drawn(self) -> list[Fact]:
        winners = [small.winner for small in self.board.small_boards()]
        if winners.count(Mark.X) == winners.count(Mark.O):
            return [Fact("no-line-of-boards")]
        return [Fact("more-boards", max(Mark, key=winners.count))]

    def preview(self, move: Move) -> list[Fact]:
        after = self.board.play(move)
        if after.is_over():
            return [Fact("would-end-game")]
        target = after.small_boards()[sends_to(move)]
        kind = "would-free" if target.is_closed else "would-send"
        return [Fact(kind, self.opponent, target.corner)]

    @cached_property
    def _can_give_board_away(self) -> bool:
        """Whether some move would send the opponent to a small board that they can win."""
        return any(self._sending(move).kind == "sends-to-win" for move in self.board.legal_moves())

    def _sending(self, move: Move, shown_reply: Move | None = None) -> Fact:
        """Where a move sends the opponent, and whether they can win that small board.

        With a `shown_reply`, only a win by that reply is named, so that words and picture agree.
        """
        after, opponent = self.board.play(move), self.opponent
        if after.is_over():
            return Fact("last-move")
        target = after.small_boards()[sends_to(move)]
        if target.is_closed:
            return Fact("gives-free-move", opponent)
        for reply in [shown_reply] if shown_reply else after.legal_moves():
            if strokes := small_lines(after, reply, opponent, 2):
                return Fact("sends-to-win", opponent, reply, lit=(reply,), strokes=strokes)
        return Fact("sends", opponent, target.corner)


def small_lines(board: Board, move: Move, mark: Mark, count: int) -> tuple[Stroke, ...]:
    """The small lines through an empty cell with `count` of one mark, and none of the other."""
    strokes = []
    for line in grid_for(3).lines_through[sends_to(move)]:
        cells = [cell_in(board_of(move), place) for place in members(line)]
        if [board[cell] for cell in cells if board[cell]] == [mark] * count:
            strokes.append(Stroke(mark, cells[0], cells[-1]))
    return tuple(strokes)
