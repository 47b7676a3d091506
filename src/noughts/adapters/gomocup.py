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
from noughts.engine.standard.hard import hard_move
from noughts.engine.standard.position import Position
from noughts.rules import Board, IllegalMoveError, InvalidOptionError, Move, NoughtsError
from noughts.text import brief

OWN, OPPONENT = 1, 2  # how the protocol says whose a mark is
DEFAULT_TURN_MS = 1000  # until a manager says otherwise
MOVES_AHEAD = 15  # what is left of the game's time is shared among this many moves
MIN_MEMORY_BYTES = 50_000_000
MAX_LINE_BYTES = 1000
CHUNK_BYTES = 4096  # read at a time
MAX_BOARD_LINES = 1000  # more than any board has cells
_SETTING_NAMES = ("timeout_turn", "timeout_match", "time_left", "max_memory", "rule", "k")


class Brain:
    """The engine, which Gomocup calls a brain. It answers one line at a time.

    A command that is refused changes nothing.
    """

    def __init__(self) -> None:
        self._empty: Board | None = None
        self._stones: dict[Move, int] = {}
        self._board_lines: list[str] | None = None  # the lines of a BOARD command, until DONE
        self._settings: dict[str, int] = {}
        self._spent_ms = 0.0  # since the manager last told us the time left
        self._is_skipping = False  # the lines that belong to a command that we do not know
        self.clock = Clock(0)

    def answer(self, line: str) -> str | None:
        """The reply to a line, if it has one."""
        words = line.split(maxsplit=1)
        command = words[0].upper() if words else ""
        rest = words[1].strip() if len(words) > 1 else ""
        if self._is_skipping and re.fullmatch(r"[-0-9,\s]*", line):
            return None
        was_skipping, self._is_skipping = self._is_skipping, False
        if was_skipping and command == "DONE":
            return None
        try:
            if self._board_lines is None or not command:
                return self._run_command(command, rest)
            if command == "DONE":
                board_lines, self._board_lines = self._board_lines, None
                return self._reply_with_move(self._read_stones(board_lines))
        except NoughtsError as error:
            return f"ERROR {error}"
        self._board_lines = [*self._board_lines, line][:MAX_BOARD_LINES]
        return None

    def _run_command(self, command: str, rest: str) -> str | None:
        match command:
            case "":
                pass
            case "INFO":
                self._store_setting(rest)
            case "BOARD":
                self._board_lines = []
            case "START":
                return self._start(Board(*_numbers(rest, "n")))
            case "RECTSTART":
                return self._start(Board(*_numbers(rest, "width,height")))
            case "RESTART":
                return self._start(self._started_board())
            case "BEGIN":
                return self._reply_with_move(self._stones)
            case "TURN":
                x, y = _numbers(rest, "x,y")
                return self._reply_with_move(self._with_stone(self._stones, x, y, OPPONENT))
            case "PLAY":
                x, y = _numbers(rest, "x,y")
                self._stones = self._with_stone(self._stones, x, y, OWN)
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
        if self._settings.get("timeout_match"):
            self._settings.pop("time_left", None)  # that was the last game's
        return "OK"

    def _started_board(self) -> Board:
        if self._empty is None:
            raise InvalidOptionError("START must come first.")
        return self._empty

    def _store_setting(self, text: str) -> None:
        found = re.fullmatch(r"(\w+)\s+(-?[0-9]{1,20})", text.lower())
        if found and found[1] in _SETTING_NAMES:
            self._settings[found[1]] = int(found[2])
            if found[1] == "time_left":
                self._spent_ms = 0

    def _read_stones(self, lines: list[str]) -> dict[Move, int]:
        stones: dict[Move, int] = {}
        for line in lines:
            stones = self._with_stone(stones, *_numbers(line, "x,y,owner"))
        return stones

    def _with_stone(self, stones: dict[Move, int], x: int, y: int, owner: int) -> dict[Move, int]:
        if not (0 <= x < self._started_board().width and 0 <= y < self._started_board().height):
            raise IllegalMoveError(f"{x},{y} is off the board.")
        if Move(y, x) in stones:
            raise IllegalMoveError(f"{x},{y} is taken.")
        if owner not in (OWN, OPPONENT):
            raise InvalidOptionError(f"A mark's owner is 1 or 2, not {owner}.")
        return stones | {Move(y, x): owner}

    def _reply_with_move(self, stones: dict[Move, int]) -> str:
        started = time.monotonic()
        if self._settings.get("rule"):
            raise InvalidOptionError("Only rule 0 is played: five or more in a row win.")
        if 0 < self._settings.get("max_memory", 0) < MIN_MEMORY_BYTES:
            raise InvalidOptionError(f"max_memory must be at least {MIN_MEMORY_BYTES}.")
        self.clock = Clock(self.seconds_to_think())
        move = self._choose_move(stones)
        self._stones = stones | {move: OWN}
        self._spent_ms += 1000 * (time.monotonic() - started)
        return f"{move.col},{move.row}"

    def _choose_move(self, stones: dict[Move, int]) -> Move:
        """Choose our move. We are X if the sides have as many marks, and O with one fewer."""
        empty = Board(
            self._started_board().width, self._started_board().height, k=self._settings.get("k")
        )
        owners = list(stones.values())
        behind = owners.count(OPPONENT) - owners.count(OWN)
        if behind not in (0, 1):
            return _handicap_move(empty, stones, self.clock)
        marks = {OWN: "XO"[behind], OPPONENT: "OX"[behind]}
        rows = [["."] * empty.width for _ in range(empty.height)]
        for (row, col), owner in stones.items():
            rows[row][col] = marks[owner]
        return choose_move(Board.from_rows(rows, k=empty.k), "hard", self.clock, Random())

    def seconds_to_think(self) -> float:
        """The time that the move's and the game's limits allow, less a margin for delays."""
        allowed: float = self._settings.get("timeout_turn", DEFAULT_TURN_MS)
        match_ms = self._settings.get("timeout_match")
        left = self._settings.get("time_left", match_ms)
        if left is not None and match_ms != 0:
            allowed = min(allowed, (left - self._spent_ms) / MOVES_AHEAD)
        return max(0.0, 0.9 * allowed - 30) / 1000


def _handicap_move(empty: Board, stones: dict[Move, int], clock: Clock) -> Move:
    """Choose a move when one side has extra marks.

    No `Board` has such counts, so the engine's own position is built, in which a side may pass.
    """
    position = Position.of(empty)
    grid = position.tables.grid
    for move, owner in stones.items():
        cell = grid.cell_of(move)
        position = position.play(cell).passed() if owner == OWN else position.passed().play(cell)
    if position.is_over() or position.passed().is_over():
        raise IllegalMoveError("The game is over.")
    return grid.moves[hard_move(position, clock, Random())]


def _numbers(text: str, form: str) -> list[int]:
    """The numbers between the commas of `text`. There must be as many as `form` has names."""
    parts = [part.strip() for part in text.split(",")]
    are_numbers = all(re.fullmatch(r"-?[0-9]{1,9}", part) for part in parts)
    if len(parts) != form.count(",") + 1 or not are_numbers:
        raise InvalidOptionError(f"Expected {form}, not {brief(text)}.")
    return [int(part) for part in parts]


def _read_input(lines: queue.Queue[str | None], brain: Brain) -> None:
    """Queue the lines of standard input. It has its own thread, so that END can stop a search.

    A manager waits for each answer, and wants none after END. Input that is all there when we
    start is a script instead, whose commands get their answers first.
    """
    unfinished_line, is_script = b"", True
    with contextlib.suppress(OSError):
        # At the end of the input, an unfinished line is given its line end.
        while chunk := os.read(0, CHUNK_BYTES) or (unfinished_line and b"\n"):
            pieces = re.split(rb"[\r\n]", unfinished_line + chunk)
            unfinished_line = pieces.pop()[:MAX_LINE_BYTES]
            for piece in pieces:
                line = piece[:MAX_LINE_BYTES].decode("utf-8-sig", "replace")
                if line.strip().upper() == "END":
                    if not is_script:
                        os._exit(0)
                    lines.put(None)
                    _cancel_searches(brain)
                lines.put(line)
            if len(chunk) < CHUNK_BYTES and not unfinished_line:
                is_script = False
    lines.put(None)


def _cancel_searches(brain: Brain) -> None:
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
    threading.Thread(target=_read_input, args=(lines, brain), daemon=True).start()
    try:
        while (line := lines.get()) is not None:
            if reply := brain.answer(line):
                os.write(1, (reply + os.linesep).encode("ascii", "backslashreplace"))
    except OSError:
        pass  # the manager has gone: a broken pipe, or on Windows an invalid argument
    except KeyboardInterrupt:
        raise SystemExit(130) from None
