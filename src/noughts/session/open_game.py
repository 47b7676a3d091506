"""One game of a session, with its identity, its automatic save and its result."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from noughts.game import Record, TicTacToe, game_from, record_of
from noughts.game.autosave import Autosave
from noughts.rules import Mark, Move

if TYPE_CHECKING:
    from pathlib import Path


class Forfeit(NamedTuple):
    """Who has lost without a line on the board. A person who resigns has no `fault`."""

    mark: Mark
    fault: str = ""


class GameState(NamedTuple):
    """All that is stored of an `OpenGame`."""

    id: str
    record: Record  # its `undone` moves may only have been stepped back over
    is_finished: bool = False
    forfeit: Forfeit | None = None
    is_retry: bool = False  # it branches from another game, so it is not scored

    def whole_record(self, hidden_moves: int) -> Record:
        """The game as it is to be saved, if so many moves have only been stepped back over."""
        moves = self.record.moves + self.record.undone
        played = len(moves) if self.is_finished else len(self.record.moves) + hidden_moves
        return self.record._replace(moves=moves[:played], undone=moves[played:])


class OpenGame:
    """A game that is being played or looked at. Once it is finished, its moves never change."""

    def __init__(
        self, game: TicTacToe, file: Path | None = None, *, is_retry: bool = False
    ) -> None:
        self.game, self.id, self.is_retry = game, os.urandom(16).hex(), is_retry
        self.autosave = Autosave(file, record_of(game))
        self.forfeit: Forfeit | None = None
        self.final_moves = game.moves if game.board.is_over() else None  # None until it ends

    @classmethod
    def restored(cls, state: GameState, file: Path | None = None) -> OpenGame:
        """A game as it was stored, which goes on in the automatic save `file` if it has one."""
        opened = cls(game_from(state.record), file, is_retry=state.is_retry)
        opened.id, opened.forfeit = state.id, state.forfeit
        opened.final_moves = opened.all_moves if state.is_finished else None
        return opened

    def state(self) -> GameState:
        """The game, to be stored."""
        record = record_of(self.game)
        return GameState(self.id, record, self.is_finished, self.forfeit, self.is_retry)

    @property
    def is_finished(self) -> bool:
        """Whether it has had its result, though an earlier position may be shown."""
        return self.final_moves is not None

    @property
    def winner(self) -> Mark | None:
        """Who has won in the position that is shown, on the board or by a forfeit."""
        return self.forfeit.mark.other if self.forfeit else self.game.winner()

    @property
    def all_moves(self) -> tuple[Move, ...]:
        """The moves up to the position that is shown, and those after it."""
        return self.game.moves + self.game.undone

    def forget_undone_moves(self) -> None:
        """Make the position that is shown the last."""
        self.game = game_from(record_of(self.game)._replace(undone=()))

    def seek(self, number: int) -> None:
        """Undo or redo until the position after so many moves is shown."""
        while len(self.game.moves) > max(number, 0):
            self.game.undo()
        while len(self.game.moves) < number and self.game.redo():
            pass
