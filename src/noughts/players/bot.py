"""A user's Python file as a player. The file itself runs in another process: see `bot_host`."""

import os
from collections.abc import Callable
from typing import NamedTuple

from noughts.players.failures import Failure, FailureError, FailureKind
from noughts.players.host import Message
from noughts.players.host_client import ask_host, interrupt_host, start_host, wait_for_host
from noughts.players.outside import OutsidePlayer
from noughts.players.standard_only import require_standard_for_cs50
from noughts.processes import Child, ChildTimeoutError
from noughts.rules import Board, Move


class OutputSize(NamedTuple):
    """How much a bot printed."""

    byte_count: int = 0
    line_count: int = 0


class BotPlayer(OutsidePlayer):
    """A bot in its own process, which is kept between moves and games."""

    def __init__(
        self,
        path: str,
        name: str,
        timeout: float,
        seed: int = 0,
        echo: Callable[[bytes], None] | None = None,
    ) -> None:
        """`seed` is for the random numbers that the file draws as it is imported."""
        super().__init__(name, timeout, lambda: start_host("noughts.players.bot_host", echo))
        self.most_printed = OutputSize()  # in one move
        self._path = os.path.abspath(path)
        self._import_seed = seed
        self._game_seed: int | None = None  # sent with the first request of a game
        self._loaded_in: Child | None = None
        self._is_cs50 = False

    def new_game(self, seed: int) -> None:
        self._game_seed = seed

    def _ask(self, board: Board) -> Move:
        child = self._loaded_host()
        if self._is_cs50:
            require_standard_for_cs50(self.name, board)
        seed, self._game_seed = self._game_seed, None
        reply = self._request(child, board=str(board), k=board.k, variant=board.variant, seed=seed)
        return Move(*reply["move"])

    def _loaded_host(self) -> Child:
        """The bot's process, started if need be, with the bot's file imported."""
        is_new = self._supervisor.running is None
        child = self._supervisor.child()
        if is_new:
            wait_for_host(child)
        if child is not self._loaded_in:
            reply = self._request(child, load=self._path, seed=self._import_seed)
            self._loaded_in = child
            self._is_cs50 = reply["is_cs50"]
        return child

    def _request(self, child: Child, **request: object) -> Message:
        """The host's reply to a request. If the bot fails, this raises `FailureError`."""
        try:
            reply = ask_host(child, request, self._timeout)
        except ChildTimeoutError:
            timeout = Failure(FailureKind.MOVE_TIMED_OUT, limit=self._timeout)
            raise FailureError(interrupt_host(child, timeout)["failure"]) from None
        child.stderr.wait_for_end_mark()
        printed = OutputSize(child.stderr.byte_count, child.stderr.line_count)
        self.most_printed = max(self.most_printed, printed)
        if failure := reply.get("failure"):
            raise FailureError(failure, is_reusable=failure.kind is not FailureKind.OUT_OF_MEMORY)
        return reply
