"""A program that speaks the Gomocup protocol, as a player. We are its manager.

The protocol writes a cell as `x,y` with x the column: the reverse of our order.
"""

import contextlib
import re
import time
from collections.abc import Callable

from noughts.players.failures import Failure, FailureError, FailureKind
from noughts.players.outside import OutsidePlayer
from noughts.players.standard_only import require_standard_for_engine
from noughts.processes import Child, ChildError, ChildTimeoutError, Deadline
from noughts.processes.launching import MAX_MEMORY_BYTES
from noughts.rules import Board, Mark, Move
from noughts.rules.grid import default_k
from noughts.text import brief

GRACE_SECONDS = 0.05  # an engine that uses all its time still needs a moment to say its move
SETUP_SECONDS = 10.0  # on top of the timeout, for START and the like, which are not moves
SETTINGS_SECONDS = 1.0  # on top of a first move's time: nothing says when INFO has been taken in
PAUSE_SECONDS = 0.005  # from an answer to the next request, for stray lines to arrive in
STRAY_LINE_SECONDS = 0.5  # after a line that is no valid answer, to wait for one that is
END_SECONDS = 0.7  # from END to the kill, as in Piskvork
NO_TIME_LIMIT_MS = 2**31 - 1  # the protocol's time_left for a match without a clock


class _EngineProcess(Child):
    """An engine's process, which is always sent END before it is killed."""

    def stop(self, *, grace_seconds: float = 0) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):
            self._process.stdin.write(b"END\r\n")  # `send` would forget what it printed last
        super().stop(grace_seconds=max(grace_seconds, END_SECONDS))


class EnginePlayer(OutsidePlayer):
    """Follows a game with TURN where it can, and sends the whole BOARD where it cannot."""

    def __init__(self, command: list[str], name: str, timeout: float) -> None:
        super().__init__(name, timeout, lambda: _EngineProcess(command, limited=True))
        self._known: Board | None = None  # the position as the idle engine has it
        self._answered_at = 0.0

    def _ask(self, board: Board) -> Move:
        require_standard_for_engine(self.name, board)
        known, self._known = self._known, None  # if this move fails, we cannot tell what it has
        empty = board.emptied()
        seconds = self._timeout + GRACE_SECONDS
        if not (known and _move_between(known, board)):
            has_same_rules = known and known.emptied() == empty
            if not (has_same_rules and self._restart()):
                self._start(empty)
                seconds += SETTINGS_SECONDS
            known = empty
        answer = self._exchange(
            f"INFO time_left {NO_TIME_LIMIT_MS}\r\n{_move_request(known, board)}",
            seconds,
            lambda line: _parse_move(line) in board.legal_moves(),
        )
        if (move := _parse_move(answer)) is None:
            raise _wrong_answer(FailureKind.ENGINE_GAVE_NO_MOVE, answer)
        after = board.play(move)
        if answer.upper().startswith("SUGGEST"):  # it has not made the move, and waits to be told
            self._command(
                f"PLAY {move.col},{move.row}",
                lambda line: _parse_move(line) == move,
                FailureKind.ENGINE_GAVE_OTHER_CELL,
            )
        self._known = after
        return move

    def _restart(self) -> bool:
        """Ask the engine to empty its board, and say if it has. RESTART is an optional command."""
        try:
            self._command("RESTART", _is_ok, FailureKind.ENGINE_GAVE_NO_OK)
        except FailureError:
            return False
        return True

    def _start(self, empty: Board) -> None:
        """Start a new process, and give it the board's size and our settings."""
        self._supervisor.stop()
        width, height = empty.width, empty.height
        start = f"START {width}" if width == height else f"RECTSTART {width},{height}"
        self._command(start, _is_ok, FailureKind.ENGINE_GAVE_NO_OK)
        settings = {
            "timeout_turn": round(1000 * self._timeout),
            "timeout_match": 0,
            "max_memory": MAX_MEMORY_BYTES // 2,  # the rest is for its code and its runtime
            "rule": 0,
        }
        if empty.k != default_k(width, height):
            settings["k"] = empty.k
        self._supervisor.child().send("".join(f"INFO {key} {n}\r\n" for key, n in settings.items()))

    def _command(self, command: str, is_valid: Callable[[str], bool], if_not: FailureKind) -> None:
        """Send something that is not a request for a move, and so is not on a move's clock."""
        seconds = self._timeout + SETUP_SECONDS
        try:
            answer = self._exchange(command, seconds, is_valid)
        except ChildTimeoutError:
            failure = Failure(FailureKind.COMMAND_TIMED_OUT, command=command, limit=seconds)
            raise FailureError(failure) from None
        if not is_valid(answer):
            raise _wrong_answer(if_not, answer, command)

    def _exchange(self, request: str, seconds: float, is_valid: Callable[[str], bool]) -> str:
        """Send a request, and return the answer. Stray lines before a valid one are skipped."""
        child = self._supervisor.child()
        time.sleep(max(0, self._answered_at + PAUSE_SECONDS - time.monotonic()))
        child.discard_pending()
        child.send(request + "\r\n")
        answer = _next_line(child, child.deadline(seconds))
        if not is_valid(answer) and not answer.upper().startswith("UNKNOWN"):
            deadline = child.deadline(min(seconds, STRAY_LINE_SECONDS))
            with contextlib.suppress(ChildError):
                while not is_valid(line := _next_line(child, deadline)):
                    pass
                answer = line
        self._answered_at = time.monotonic()
        return answer


def _next_line(child: Child, deadline: Deadline) -> str:
    """The engine's next line that is not a message for people."""
    while (line := child.receive(deadline)).upper().startswith(("MESSAGE", "DEBUG")):
        pass
    return line


def _is_ok(answer: str) -> bool:
    return answer.upper() == "OK"


def _parse_move(answer: str) -> Move | None:
    found = re.fullmatch(r"(?:SUGGEST\s+)?(-?\d{1,9})\s*,\s*(-?\d{1,9})", answer.upper())
    return Move(int(found[2]), int(found[1])) if found else None


def _wrong_answer(kind: FailureKind, answer: str, command: str = "") -> FailureError:
    """The error for an answer that is not valid. An engine's own error message is quoted."""
    if answer.upper().startswith(("ERROR", "UNKNOWN")):
        return FailureError(Failure(FailureKind.ENGINE_ERROR, answer[:250]))
    return FailureError(Failure(kind, brief(answer), command=command))


def _move_request(known: Board, board: Board) -> str:
    """The shortest request for a move on `board`, to an engine whose own board is `known`."""
    if board == board.emptied():
        return "BEGIN"
    if move := _move_between(known, board):
        return f"TURN {move.col},{move.row}"
    return "\r\n".join(["BOARD", *_board_lines(board), "DONE"])


def _move_between(before: Board, after: Board) -> Move | None:
    """The one move that leads from one position to the other, if there is one."""
    for move in set(before.legal_moves()) - set(after.legal_moves()):
        return move if before.play(move) == after else None
    return None


def _board_lines(board: Board) -> list[str]:
    """The lines of a BOARD command, in an order that a game could have had, as engines expect."""
    cells = board.emptied().legal_moves()
    held = {mark: [cell for cell in cells if board[cell] is mark] for mark in Mark}
    lines = []
    for number in range(len(held[Mark.X]) + len(held[Mark.O])):
        mark = Mark.O if number % 2 else Mark.X
        row, col = held[mark].pop()
        lines.append(f"{col},{row},{1 if mark is board.turn else 2}")
    return lines
