"""`pbrain-noughts`: our engine on the Gomocup protocol, for gomoku managers and interfaces.

The protocol writes a cell as `x,y` with x the column: the reverse of our order.
"""

import contextlib
import os
import queue
import re
import sys
import threading
import time
from random import Random

from noughts import __version__
from noughts.engine import Clock, choose_move
from noughts.engine.hard import hard_move
from noughts.engine.position import Position
from noughts.rules import Board, IllegalMoveError, InvalidOptionError, Move, NoughtsError
from noughts.text import brief

OWN, OPPONENT = 1, 2
DEFAULT_TURN_MS = 1000  # until a manager says otherwise
MOVES_AHEAD = 15  # a move gets this fraction of what is left of the game's time
MIN_MEMORY = 50_000_000
MAX_LINE = 1000
CHUNK = 4096  # bytes read at a time
_SETTINGS = ("timeout_turn", "timeout_match", "time_left", "max_memory", "rule", "k")


class Brain:
    """Answers one line at a time. A command that is refused changes nothing."""

    def __init__(self) -> None:
        self._empty: Board | None = None
        self._stones: dict[Move, int] = {}
        self._listed: list[str] | None = None  # the lines of a BOARD command, until DONE
        self._info: dict[str, int] = {}
        self._spent_ms = 0.0  # since the manager last told us the time left
        self._is_skipping = False  # the lines that belong to a command that we do not know
        self.clock = Clock(0)

    def answer(self, line: str) -> str | None:
        """The reply to a line, if it has one."""
        command, rest = [*line.split(maxsplit=1), "", ""][:2]
        if self._is_skipping and re.fullmatch(r"[-0-9,\s]*", line):
            return None
        was_skipping, self._is_skipping = self._is_skipping, False
        if was_skipping and command.upper() == "DONE":
            return None
        try:
            if self._listed is None or not command:
                return self._obey(command.upper(), rest.strip())
            if command.upper() == "DONE":
                listed, self._listed = self._listed, None
                return self._move(self._read_stones(listed))
        except NoughtsError as error:
            return f"ERROR {error}"
        self._listed = [*self._listed, line][:1000]  # more than any board holds
        return None

    def _obey(self, command: str, rest: str) -> str | None:
        match command:
            case "":
                pass
            case "INFO":
                self._take_setting(rest)
            case "BOARD":
                self._listed = []
            case "START":
                return self._start(Board(*_numbers(rest, "n")))
            case "RECTSTART":
                return self._start(Board(*_numbers(rest, "width,height")))
            case "RESTART":
                return self._start(self._board())
            case "BEGIN":
                return self._move(self._stones)
            case "TURN":
                x, y = _numbers(rest, "x,y")
                return self._move(self._with(self._stones, x, y, OPPONENT))
            case "PLAY":
                x, y = _numbers(rest, "x,y")
                self._stones = self._with(self._stones, x, y, OWN)
                return f"{x},{y}"
            case "TAKEBACK":
                x, y = _numbers(rest, "x,y")
                if self._stones.pop(Move(y, x), None) is None:
                    raise IllegalMoveError(f"There is no mark at {x},{y}.")
                return "OK"
            case "ABOUT":
                return f'name="Noughts", version="{__version__}"'
            case _:
                self._is_skipping = True
                return f"UNKNOWN {brief(command)} is not a command."
        return None

    def _start(self, empty: Board) -> str:
        self._empty, self._stones, self._spent_ms = empty, {}, 0
        if self._info.get("timeout_match"):
            self._info.pop("time_left", None)  # that was the last game's
        return "OK"

    def _board(self) -> Board:
        if self._empty is None:
            raise InvalidOptionError("START must come first.")
        return self._empty

    def _take_setting(self, text: str) -> None:
        found = re.fullmatch(r"(\w+)\s+(-?[0-9]{1,20})", text.lower())
        if found and found[1] in _SETTINGS:
            self._info[found[1]] = int(found[2])
            if found[1] == "time_left":
                self._spent_ms = 0

    def _read_stones(self, lines: list[str]) -> dict[Move, int]:
        stones: dict[Move, int] = {}
        for line in lines:
            stones = self._with(stones, *_numbers(line, "x,y,owner"))
        return stones

    def _with(self, stones: dict[Move, int], x: int, y: int, owner: int) -> dict[Move, int]:
        if not (0 <= x < self._board().width and 0 <= y < self._board().height):
            raise IllegalMoveError(f"{x},{y} is off the board.")
        if Move(y, x) in stones:
            raise IllegalMoveError(f"{x},{y} is taken.")
        if owner not in (OWN, OPPONENT):
            raise InvalidOptionError(f"A mark's owner is 1 or 2, not {owner}.")
        return stones | {Move(y, x): owner}

    def _move(self, stones: dict[Move, int]) -> str:
        started = time.monotonic()
        if self._info.get("rule"):
            raise InvalidOptionError("Only rule 0 is played: five or more in a row win.")
        if 0 < self._info.get("max_memory", 0) < MIN_MEMORY:
            raise InvalidOptionError(f"max_memory must be at least {MIN_MEMORY}.")
        self.clock = Clock(self.seconds_to_think())
        move = self._choose(stones)
        self._stones = stones | {move: OWN}
        self._spent_ms += 1000 * (time.monotonic() - started)
        return f"{move.col},{move.row}"

    def _choose(self, stones: dict[Move, int]) -> Move:
        """It is our turn, so we are X if both sides have as many marks, and O if one fewer."""
        empty = Board(self._board().width, self._board().height, k=self._info.get("k"))
        behind = len(stones) - 2 * sum(owner == OWN for owner in stones.values())
        if behind not in (0, 1):
            return _handicap_move(empty, stones, self.clock)
        marks = {OWN: "XO"[behind], OPPONENT: "OX"[behind]}
        rows = [["."] * empty.width for _ in range(empty.height)]
        for (row, col), owner in stones.items():
            rows[row][col] = marks[owner]
        return choose_move(Board.from_rows(rows, k=empty.k), "hard", self.clock, Random())

    def seconds_to_think(self) -> float:
        """What both clocks allow, less a margin for the manager's own delays."""
        allowed: float = self._info.get("timeout_turn", DEFAULT_TURN_MS)
        match_ms = self._info.get("timeout_match")
        left = self._info.get("time_left", match_ms)
        if left is not None and match_ms != 0:
            allowed = min(allowed, (left - self._spent_ms) / MOVES_AHEAD)
        return max(0.0, 0.9 * allowed - 30) / 1000


def _handicap_move(empty: Board, stones: dict[Move, int], clock: Clock) -> Move:
    """No `Board` has such counts, but in the engine's own positions a side may pass."""
    position = Position.of(empty)
    grid = position.tables.grid
    for move, owner in stones.items():
        cell = grid.cell_of(move)
        position = position.play(cell).passed() if owner == OWN else position.passed().play(cell)
    if position.is_over() or position.passed().is_over():
        raise IllegalMoveError("The game is over.")
    return grid.moves[hard_move(position, clock, Random())]


def _numbers(text: str, form: str) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    are_numbers = all(re.fullmatch(r"-?[0-9]{1,9}", part) for part in parts)
    if len(parts) != form.count(",") + 1 or not are_numbers:
        raise InvalidOptionError(f"Expected {form}, not {brief(text)}.")
    return [int(part) for part in parts]


def _listen(lines: queue.Queue[str | None], brain: Brain) -> None:
    """Read on a thread of its own, so that END can cut a long search short.

    A manager waits for each answer, and wants none after END. Input that is all there when we
    start is a script instead, whose commands get their answers first.
    """
    pending, is_script = b"", True
    with contextlib.suppress(OSError):
        while chunk := os.read(0, CHUNK) or (pending and b"\n"):
            *whole, pending = (line[:MAX_LINE] for line in re.split(rb"[\r\n]", pending + chunk))
            for line in (each.decode("utf-8-sig", "replace") for each in whole):
                if line.strip().upper() == "END":
                    if not is_script:
                        os._exit(0)
                    lines.put(None)
                    _hurry(brain)
                lines.put(line)
            if len(chunk) < CHUNK and not pending:
                is_script = False
    lines.put(None)


def _hurry(brain: Brain) -> None:
    """After a moment, cut every search short, until the program ends."""
    time.sleep(0.5)
    while True:
        brain.clock.cancel()
        time.sleep(0.01)


def main() -> None:
    """Serve a manager on standard input and output."""
    if sys.argv[1:]:
        print("Noughts for Gomocup managers. It takes no arguments, and reads commands instead.")
        print("Example: printf 'START 15\\nBEGIN\\nEND\\n' | pbrain-noughts")
        raise SystemExit(0 if sys.argv[1] in ("-h", "--help") else 2)
    brain, lines = Brain(), queue.Queue[str | None](maxsize=10_000)
    threading.Thread(target=_listen, args=(lines, brain), daemon=True).start()
    try:
        while (line := lines.get()) is not None:
            if reply := brain.answer(line):
                os.write(1, (reply + os.linesep).encode("ascii", "backslashreplace"))
    except OSError:
        pass  # the manager has gone: a broken pipe, or on Windows an invalid argument
    except KeyboardInterrupt:
        raise SystemExit(130) from None
