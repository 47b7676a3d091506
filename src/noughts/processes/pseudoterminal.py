"""A console program on a terminal of its own, where we can tell when it is waiting for a line.

Silence proves nothing: the program may be asleep, or short of a processor. So we offer it its next
line while its output is held up. If it takes the line, it had nothing more to print. If not, we
take the line back and go on listening. Linux can often show that it is reading, which is quicker.
"""

import sys
import time
from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path

from noughts.processes.clocks import ProgramClock
from noughts.processes.deadline import Deadline
from noughts.processes.errors import ChildMemoryError, MachineError
from noughts.processes.launching import launch
from noughts.processes.reaper import forget_child, kill_tree
from noughts.processes.stderr_buffer import MAX_OUTPUT_BYTES
from noughts.processes.system_calls import MAX_PAUSE_SECONDS, Activity, ThreadViewer

if sys.platform == "win32":
    from noughts.processes.windows_terminal import Terminal
else:
    from noughts.processes.posix_terminal import Terminal

FIRST_POLL_SECONDS = 0.0005  # of silence before we look at a program; then we look ever less often
BUSY_SECONDS = 0.25  # of silence before a running program gets an offer: it may poll for a key
_WHERE_IS_THE_CURSOR, _CURSOR_IS_AT_HOME = b"\x1b[6n", b"\x1b[1;1R"


class State(Enum):
    """What a program is doing once it has finished printing, or we have stopped listening."""

    READING = auto()
    ENDED = auto()
    CRASHED = auto()
    PRINTING_FOREVER = auto()
    TIMED_OUT = auto()


class PseudoTerminal:
    """A user's program on a terminal. One thread talks to it and closes it; any may kill it."""

    def __init__(self, command: list[str], folder: Path, env: Mapping[str, str]) -> None:
        try:
            terminal = self._terminal = Terminal()
        except OSError as error:
            raise MachineError(f"no terminal could be opened ({error.strerror})") from None
        streams = {"stdin": terminal.stdin, "stdout": terminal.stdout, "stderr": terminal.stdout}
        try:
            self._process = launch(command, limited=True, env=env, cwd=folder, **streams)
        except BaseException:
            terminal.close()
            raise
        self._threads = ThreadViewer(self._process.pid)
        self.may_echo = False  # whether the last line went to a line editor, which shows each key

    @property
    def status(self) -> int | None:
        """The program's exit status, or None while it runs."""
        return self._process.poll()

    def listen(
        self, timeout: float, quiet_seconds: float = 0, *, then_type: str = ""
    ) -> tuple[str, State]:
        """Read until the program ends or takes the line `then_type`. Return its output and state.

        With no line, it is given none. A line editor may take keys before it has a use for them,
        so where we cannot see its timers, it must first be silent for `quiet_seconds`.
        """
        printed = bytearray()
        deadline = Deadline(timeout, ProgramClock(self._process.pid, timeout))
        try:
            state = self._listen(printed, deadline, quiet_seconds, then_type.encode())
        except ChildMemoryError:
            state = State.CRASHED
        return printed.decode(errors="replace"), state

    def kill(self) -> None:
        """End the program, and all that it has started."""
        kill_tree(self._process.pid)

    def close(self) -> None:
        """Kill the program, and close its terminal."""
        self.kill()
        self._terminal.close()
        self._process.wait()
        forget_child(self._process.pid)

    def _listen(
        self, printed: bytearray, deadline: Deadline, quiet_seconds: float, line: bytes
    ) -> State:
        """Add the program's output to `printed`, until it is in one of the states."""
        printed_at = time.perf_counter()
        queries_answered = 0
        for slice_seconds in deadline.slices():
            silence = time.perf_counter() - printed_at
            seconds = min(slice_seconds, FIRST_POLL_SECONDS + silence / 8)
            status = self.status  # first, so that no last words are missed
            if chunk := self._terminal.read(seconds):
                printed += chunk
                printed_at = time.perf_counter()
                if len(printed) > MAX_OUTPUT_BYTES:
                    return State.PRINTING_FOREVER
            elif status is not None:
                return State.CRASHED if _is_crash(status) else State.ENDED
            elif not line or self._terminal.has_unread_keys():
                continue
            elif printed.count(_WHERE_IS_THE_CURSOR) > queries_answered:
                self._terminal.type(_CURSOR_IS_AT_HOME)
                queries_answered += 1
            elif self._takes(line, printed, silence, quiet_seconds, seconds):
                self.may_echo = self._terminal.is_raw()
                return State.READING
        return State.TIMED_OUT
