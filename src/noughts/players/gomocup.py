"""A program that speaks the Gomocup protocol, as a player. We are its manager.

The protocol writes a cell as `x,y` with x the column: the reverse of our order.
"""

import contextlib
import re
import time
from collections.abc import Callable

from noughts.players.outside import BadAnswerError, OutsidePlayer
from noughts.processes import Child, ChildError, ChildTimeoutError, Deadline
from noughts.processes.child import MAX_MEMORY
from noughts.rules import Board, Mark, Move, require_standard
from noughts.rules.grid import default_k
from noughts.text import brief

GRACE_SECONDS = 0.05  # an engine that uses all its time still needs a moment to say its move
SETUP_SECONDS = 10.0  # on top of the timeout, for START and the like, which are not moves
SETTINGS_SECONDS = 1.0  # on top of a first move's time: nothing says when INFO has been taken in
PAUSE_SECONDS = 0.005  # from an answer to the next request, for stray lines to arrive in
DOUBT_SECONDS = 0.5  # how long a line that will not do waits for a better one
END_SECONDS = 0.7  # from END to the kill, as in Piskvork


class _Engine(Child):
    """An engine's process, which is always sent END before it is killed."""

    def stop(self, *, grace: float = 0) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):
            self._process.stdin.write(b"END\r\n")  # `send` would forget what it printed last
        super().stop(grace=max(grace, END_SECONDS))


class EnginePlayer(OutsidePlayer):
    """Follows a game with TURN where it can, and sends the whole BOARD where it cannot."""

    def __init__(self, command: list[str], name: str, timeout: float) -> None:
        super().__init__(name, timeout, lambda: _Engine(command, limited=True))
        self._known: Board | None = None  # the position as the idle engine has it
        self._answered_at = 0.0

    def _ask(self, board: Board) -> Move:
        require_standard(board, f"{self.name}, a Gomocup engine,")
        known, self._known = self._known, None
        empty = board.emptied()
        seconds = self._timeout + GRACE_SECONDS
        if not (known and _last_move(known, board)):
            if not (known and known.emptied() == empty and self._restart()):
                self._start(empty)
                seconds += SETTINGS_SECONDS
            known = empty
        if board == empty:
            request = "BEGIN"
        elif last := _last_move(known, board):
            request = f"TURN {last.col},{last.row}"
        else:
            request = "\r\n".join(["BOARD", *_stones(board), "DONE"])
        answer = self._exchange(
            f"INFO time_left 2147483647\r\n{request}",
            seconds,
            lambda line: _move_in(line) in board.legal_moves(),
        )
        if (move := _move_in(answer)) is None:
            raise _unexpected(answer, "a move as x,y")
        after = board.play(move)
        if answer.upper().startswith("SUGGEST"):
            self._command(f"PLAY {move.col},{move.row}", "that cell", lambda a: _move_in(a) == move)
        self._known = after
        return move

    def _restart(self) -> bool:
        """Whether the engine has emptied its board. RESTART is optional, so a no is no fault."""
        try:
            self._command("RESTART", "OK", _is_ok)
        except BadAnswerError:
            return False
        return True

    def _start(self, empty: Board) -> None:
        """Get a new process with an empty board."""
        self._keeper.stop()
        width, height = empty.width, empty.height
        start = f"START {width}" if width == height else f"RECTSTART {width},{height}"
        self._command(start, "OK", _is_ok)
        settings = {
            "timeout_turn": round(1000 * self._timeout),
            "timeout_match": 0,
            "max_memory": MAX_MEMORY // 2,  # the rest is for its code and its runtime
            "rule": 0,
        }
        if empty.k != default_k(width, height):
            settings["k"] = empty.k
        self._keeper.child().send("".join(f"INFO {key} {n}\r\n" for key, n in settings.items()))

    def _command(self, command: str, wanted: str, fits: Callable[[str], bool]) -> None:
        """Send something that is not a request for a move, and so is not on a move's clock."""
        seconds = self._timeout + SETUP_SECONDS
        try:
            answer = self._exchange(command, seconds, fits)
        except ChildTimeoutError:
            cause = f"timed out: no answer to {command} within {seconds:g} s"
            raise BadAnswerError(cause, is_timeout=True) from None
        if not fits(answer):
            raise _unexpected(answer, f"{wanted} to {command}")

    def _exchange(self, request: str, seconds: float, fits: Callable[[str], bool]) -> str:
        """The answer to a request. A line that does not fit is stray if one that does follows."""
        child = self._keeper.child()
        time.sleep(max(0, self._answered_at + PAUSE_SECONDS - time.monotonic()))
        child.discard_pending()
        child.send(request + "\r\n")
        answer = _next_line(child, Deadline(seconds))
        if not fits(answer) and not answer.upper().startswith("UNKNOWN"):
            deadline = Deadline(min(seconds, DOUBT_SECONDS))
            with contextlib.suppress(ChildError):
                while not fits(line := _next_line(child, deadline)):
                    pass
                answer = line
        self._answered_at = time.monotonic()
        return answer


def _next_line(child: Child, deadline: Deadline) -> str:
    while (line := child.receive(deadline)).upper().startswith(("MESSAGE", "DEBUG")):
        pass
    return line


def _is_ok(answer: str) -> bool:
    return answer.upper() == "OK"


def _move_in(answer: str) -> Move | None:
    found = re.fullmatch(r"(?:SUGGEST\s+)?(-?\d{1,9})\s*,\s*(-?\d{1,9})", answer.upper())
    return Move(int(found[2]), int(found[1])) if found else None


def _unexpected(answer: str, wanted: str) -> BadAnswerError:
    if answer.upper().startswith(("ERROR", "UNKNOWN")):
        return BadAnswerError(f"answered {answer[:250]}")
    return BadAnswerError(f"answered {brief(answer)}, not {wanted}")


def _last_move(before: Board, after: Board) -> Move | None:
    """The one move that leads from one position to the other, if there is one."""
    for move in set(before.legal_moves()) - set(after.legal_moves()):
        return move if before.play(move) == after else None
    return None


def _stones(board: Board) -> list[str]:
    """The marks in an order that a game could have had, as some engines count on that."""
    cells = board.emptied().legal_moves()
    held = {mark: [cell for cell in cells if board[cell] is mark] for mark in Mark}
    lines = []
    for number in range(len(held[Mark.X]) + len(held[Mark.O])):
        mark = Mark.O if number % 2 else Mark.X
        row, col = held[mark].pop()
        lines.append(f"{col},{row},{1 if mark is board.turn else 2}")
    return lines
