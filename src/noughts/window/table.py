"""The game in the window: who sits where, whose move is awaited, and the score. No widgets."""

from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QObject, Signal

from noughts.game import HUMAN, Player, TicTacToe
from noughts.game.turns import moves_to_undo, redo_turn, undo_turn
from noughts.players.seats import BUILT_IN, Settings, dismiss, make_player
from noughts.rules import Board, Mark, emptied
from noughts.window.background import Background
from noughts.window.saver import Saver

# Seconds before a computer's move appears, so that the eye can follow.
REPLY_PACE, WATCHING_PACE = 0.35, 0.7


class Table(QObject):
    """Every change to the game goes through here, and ends in `changed`."""

    changed = Signal()
    warned = Signal(str)

    def __init__(self, parent: QObject, game: TicTacToe, seats: dict[Mark, str]) -> None:
        super().__init__(parent)
        self.game, self.seats = game, seats
        self.fault = ""  # why the side to move has forfeited, if it has
        self.settings = Settings()
        self._seeds = Random()
        self._players: dict[Mark, Player] = {}
        self._thinking = Background(self, self._fail)
        self._autosave = Saver(self.warned.emit)
        self._score: Counter[Mark | None] = Counter()  # of the games before this one
        self._result: Counter[Mark | None] = Counter()  # this game's, once it has been played out
        self._is_closed = False

    @property
    def humans(self) -> list[Mark]:
        """The sides that people play."""
        return [mark for mark in Mark if self.seats[mark] == HUMAN]

    @property
    def score(self) -> Counter[Mark | None]:
        """Games by their winner; None counts the draws."""
        return self._score + self._result

    def awaits_human(self) -> bool:
        """Whether a click on an empty cell would be a move."""
        return not self.game.board.is_over() and self.game.board.turn in self.humans

    def is_thinking(self) -> bool:
        """Whether a computer's move is on its way."""
        return self._thinking.is_busy()

    def is_paused(self) -> bool:
        """Whether it is a computer's turn, but it is waiting to be told to go on."""
        return not (self.is_decided() or self.awaits_human() or self.is_thinking())

    def is_decided(self) -> bool:
        """Whether the game has ended, on the board or by a forfeit."""
        return self.game.board.is_over() or bool(self.fault)

    def can_undo(self) -> bool:
        """Whether `undo` would do anything."""
        return moves_to_undo(self.game, self.humans) > 0

    def show(self, game: TicTacToe, seats: dict[Mark, str] | None = None) -> None:
        """Take up another game, or this one after it was changed from outside."""
        self._stop_thinking()
        if game is not self.game:
            self._score, self._result = self.score, Counter()
            self._autosave.new_game()
        if seats not in (None, self.seats) or emptied(game.board) != emptied(self.game.board):
            self._reseat(seats or self.seats)
        self.game = game
        self._name_players()
        self._go_on()

    def configure(self, settings: Settings, seed: int | None, resumed: Path | None) -> None:
        """Take the command line's options. `resumed` is the automatic save to go on with."""
        self.settings, self._seeds = settings, Random(seed)
        self._autosave = Saver(self.warned.emit, resumed=resumed)

    def new_game(self, board: Board | None = None) -> None:
        """Start again, by default on an empty board of the same size."""
        self.show(TicTacToe(board or emptied(self.game.board)))

    def seat(self, mark: Mark, seat: str) -> None:
        """Give one side to another player, in the middle of the game if need be."""
        if seat != self.seats[mark]:
            self._reseat({**self.seats, mark: seat})
            self.game.players[mark] = seat
            if not self.game.board.is_over():
                self._autosave.save(self.game)
            self.play_on()

    def swap_sides(self) -> None:
        """Start a new game in which each player, with their score, has the other mark."""
        score = Counter({mark and mark.other: games for mark, games in self.score.items()})
        self._reseat({mark: self.seats[mark.other] for mark in Mark})
        self._score = score
        self.new_game()

    def click(self, row: int, col: int) -> None:
        """A person's move. One that is out of turn or on a taken cell changes nothing."""
        if self.awaits_human() and self.game.board[row, col] is None:
            self._play((row, col))

    def undo(self) -> None:
        """Go back to a person's previous turn."""
        if undo_turn(self.game, self.humans):
            self._record()

    def redo(self) -> None:
        """Play an undone turn again."""
        if redo_turn(self.game, self.humans):
            self._record()

    def go_to(self, number: int) -> None:
        """Look at the position after so many moves. The result and the saved game stay."""
        while len(self.game.moves) > max(number, 0) and self.game.undo():
            pass
        while len(self.game.moves) < number and self.game.redo():
            pass
        self._go_on()

    def step_back(self) -> None:
        """Look at the position before this one."""
        self.go_to(len(self.game.moves) - 1)

    def step_forward(self) -> None:
        """Look at the position after this one."""
        self.go_to(len(self.game.moves) + 1)

    def play_on(self) -> None:
        """Let the computer move from here, although that replaces the later moves."""
        self._go_on(overwrite=True)

    def close(self) -> None:
        """End all thinking, for good, and finish saving."""
        self._is_closed = True
        self._dismiss_players()
        self._autosave.finish()

    def _play(self, move: tuple[int, int]) -> None:
        self.game.put_mark(*move)
        self._record()

    def _record(self) -> None:
        self._result = Counter([self.game.winner()] if self.game.board.is_over() else [])
        self._autosave.save(self.game)
        self._go_on()

    def _go_on(self, *, overwrite: bool = False) -> None:
        """Drop any search, and start one if a computer is to move at the end of the game so far."""
        self._stop_thinking()
        self.fault = ""
        board, mark = self.game.board, self.game.board.turn
        is_due = not board.is_over() and mark not in self.humans and not self._is_closed
        if is_due and (overwrite or not self.game.undone):
            if mark not in self._players:
                seed = self._seeds.getrandbits(64)
                self._players[mark] = make_player(self.seats[mark], self.settings, seed, apart=True)
            self._thinking.start(
                partial(self._players[mark].choose_move, board),  # a board is its own snapshot
                partial(self._answer, board),
                at_least=REPLY_PACE if self.humans else WATCHING_PACE,
            )
        self.changed.emit()

    def _answer(self, asked: Board, move: tuple[int, int]) -> None:
        if asked == self.game.board:
            self._play(move)
        else:  # a program has changed the game behind our back
            self._go_on()

    def _fail(self, message: str) -> None:
        self.fault = message
        self._result = Counter([self.game.board.turn.other])
        self.changed.emit()

    def _stop_thinking(self) -> None:
        if self._thinking.drop():
            self._dismiss_players()

    def _dismiss_players(self) -> None:
        self._thinking.drop()
        while self._players:
            dismiss(self._players.popitem()[1])

    def _reseat(self, seats: dict[Mark, str]) -> None:
        self._dismiss_players()
        self.seats = seats
        self._score, self._result = Counter(), Counter()

    def _name_players(self) -> None:
        """Record who plays, but let a person keep a name that they were given."""
        for mark, seat in self.seats.items():
            if seat != HUMAN or self.game.players.get(mark, HUMAN) in BUILT_IN:
                self.game.players[mark] = seat
