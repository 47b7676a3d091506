"""The coach in the window: hints, outcomes, and the move where a game turned. No widgets."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from noughts.coach import MoveReport, Review, analyze, review
from noughts.game.turns import replayed
from noughts.players.processes import Worker
from noughts.rules import Move
from noughts.window.background import Background
from noughts.window.table import Table


class Adviser(QObject):
    """Knows what the coach has to say about the position on the table, and no other."""

    changed = Signal()

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.shows_outcomes = False
        self._table = table
        self._worker = Worker()
        self._thinking = Background(self, self._fail)
        self._board = table.game.board
        self._reports: dict[Move, MoveReport] = {}  # best first
        self._wants_hint = False
        self._better: Move | None = None
        self._remark = ""
        self._warning = ""  # it stays, and shows whenever there is nothing else to say
        table.changed.connect(self._follow)
        table.warned.connect(self._warn)

    @property
    def hint(self) -> Move | None:
        """The cell to point out."""
        return next(iter(self._reports), None) if self._wants_hint else self._better

    @property
    def outcomes(self) -> dict[Move, MoveReport | None]:
        """What to write in each empty cell."""
        moves = self._board.legal_moves() if self.shows_outcomes else ()
        return {move: self._reports.get(move) for move in moves}

    def words(self, aim: Move | None) -> str:
        """What to say, given the cell under the pointer or the focus."""
        if self.shows_outcomes and aim in self._reports and aim:
            return f"{aim}: {self._reports[aim].reason}"
        if self._wants_hint:
            return (
                f"Try {self.hint}. {self._reports[self.hint].reason}" if self.hint else "Thinking…"
            )
        if self.shows_outcomes and not self._remark and not self._board.is_over():
            return f"Outcomes for {self._board.turn}, with best play. Point at a cell to see why."
        return self._remark or self._warning

    def remark(self, text: str) -> None:
        """Say something until the position changes."""
        self._remark = text
        self.changed.emit()

    def give_hint(self) -> None:
        """Point out the best move."""
        self._wants_hint = not self._board.is_over()
        self._study()

    def show_outcomes(self, shown: bool) -> None:
        """Turn the overlay on or off."""
        self.shows_outcomes = shown
        self._study()

    def find_turning_point(self) -> None:
        """Review the whole game, then go to its last mistake."""
        self._stop()
        self._wants_hint = False
        shown = self._table.game
        game = replayed(shown.moves + shown.undone, shown.start)
        self._thinking.start(partial(self._worker.call, review, game), self._show_turning_point)
        self.remark("Looking back through the game…")

    def close(self) -> None:
        """End all thinking, for good."""
        self._thinking.drop()
        self._worker.close()

    def _follow(self) -> None:
        if self._board != self._table.game.board:
            self._stop()
            self._board, self._reports = self._table.game.board, {}
            self._wants_hint, self._better, self._remark = False, None, ""
        self._study()

    def _study(self) -> None:
        is_wanted = self._wants_hint or self.shows_outcomes
        if is_wanted and not (self._reports or self._thinking.is_busy() or self._board.is_over()):
            seconds = self._table.settings.seconds
            work = partial(self._worker.call, analyze, self._board, seconds=seconds)
            self._thinking.start(work, self._take_reports)
        self.changed.emit()

    def _take_reports(self, reports: list[MoveReport]) -> None:
        self._reports = {report.move: report for report in reports}
        self.changed.emit()

    def _show_turning_point(self, found: Review) -> None:
        if found.mistakes:
            mistake = found.mistakes[-1]
            self._table.go_to(mistake.number)
            self._better = mistake.better
            self.remark(f"{mistake.headline} {mistake.reason} {mistake.advice}: {mistake.better}.")
        elif found.unproven:
            self.remark("No move could be proven to have turned the game.")
        else:
            self.remark("Nobody gave away a win or a draw.")
        self._study()

    def _warn(self, text: str) -> None:
        self._warning = text
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self._wants_hint = False
        self.remark(message)

    def _stop(self) -> None:
        if self._thinking.drop():
            self._worker.close()
            self._worker = Worker()
