"""A console program on a terminal of its own, where we can tell when it is waiting for a line.

Silence proves nothing: the program may be asleep, or short of a processor. So we offer it its next
line while its output is held up. If it takes the line, it had nothing more to print. If not, we
take the line back and go on listening.

That does not hold for a runtime that reads ahead: Node takes a line even while a timer runs. Linux
shows us such a timer. Elsewhere we wait for a prompt, or else for a spell of silence. Java takes a
second line if that is there the moment after it has read the first, so we let that moment pass.
"""

import sys
import time
from collections.abc import Callable, Mapping
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from noughts.processes.clocks import ProgramClock
from noughts.processes.deadline import Deadline
from noughts.processes.errors import ChildMemoryError, MachineError
from noughts.processes.launching import launch
from noughts.processes.prompts import Exchange, Prompts
from noughts.processes.reaper import forget_child, kill_tree
from noughts.processes.stderr_buffer import MAX_OUTPUT_BYTES
from noughts.processes.system_calls import Activity, ThreadViewer
from noughts.processes.usage import own_processor_seconds

if sys.platform == "win32":
    from noughts.processes.windows_terminal import Terminal
else:
    from noughts.processes.posix_terminal import Terminal

FIRST_POLL_SECONDS = 0.0005  # of silence before we look at a program; then we look ever less often
BUSY_SECONDS = 0.25  # of silence before a running program gets an offer: it may poll for a key
RUNTIMES_THAT_READ_AHEAD = ("node", "nodejs", "npm", "mono")
_WINDOWS_EXCEPTIONS = 0xC0000000  # the first exit status that stands for one
_WHERE_IS_THE_CURSOR, _CURSOR_IS_AT_HOME = b"\x1b[6n", b"\x1b[1;1R"


class State(Enum):
    """What a program is doing once it has finished printing, or we have stopped listening."""

    READING = auto()
    QUIET = auto()  # it reads ahead, and was silent for so long that it seemed to want the line
    ENDED = auto()
    CRASHED = auto()
    PRINTING_FOREVER = auto()
    TIMED_OUT = auto()


class NextLine(NamedTuple):
    """A line to type as soon as a program wants it.

    `text_after` gives it, from what has been printed. If that is None, we only want to know whether
    the program waits: Linux shows that, and elsewhere an empty line is offered.
    """

    text_after: Callable[[str], str | None]
    line_end: str
    prompts: Prompts

    def text(self, printed: bytearray) -> str | None:
        """The line that answers this output."""
        return self.text_after(printed.decode(errors="replace"))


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
        self._runtime = Path(command[0]).stem.lower()
        self._last_exchange: Exchange | None = None
        self.processor_seconds = 0.0  # that it had used when it last waited
        self.may_echo = False  # whether the last line went to a line editor, which shows each key

    @property
    def status(self) -> int | None:
        """The program's exit status, or None while it runs."""
        return self._process.poll()

    def listen(
        self, timeout: float, quiet_seconds: float = 0, *, then_type: NextLine | None = None
    ) -> tuple[str, State]:
        """Read until the program ends or takes the line `then_type`. Return its output and state.

        If it reads ahead and shows no prompt, it must first be silent for `quiet_seconds`.
        """
        printed = bytearray()
        deadline = Deadline(timeout, ProgramClock(self._process.pid, timeout))
        try:
            state = self._listen(printed, deadline, min(quiet_seconds, timeout / 2), then_type)
        except ChildMemoryError:
            state = State.CRASHED
        self.processor_seconds = own_processor_seconds(self._process.pid) or self.processor_seconds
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
        self, printed: bytearray, deadline: Deadline, quiet_seconds: float, line: NextLine | None
    ) -> State:
        """Add the program's output to `printed`, until it is in one of the states."""
        printed_at = time.perf_counter()
        queries_answered = 0
        is_seen_reading = False
        for slice_seconds in deadline.slices():
            silence = time.perf_counter() - printed_at
            seconds = min(slice_seconds, FIRST_POLL_SECONDS + silence / 8)
            status = self.status  # first, so that no last words are missed
            if chunk := self._terminal.read(seconds):
                printed += chunk
                printed_at, is_seen_reading = time.perf_counter(), False
                if len(printed) > MAX_OUTPUT_BYTES:
                    return State.PRINTING_FOREVER
            elif status is not None:
                return State.ENDED if 0 <= status < _WINDOWS_EXCEPTIONS else State.CRASHED
            elif not line or self._terminal.has_unread_keys():
                continue
            elif printed.count(_WHERE_IS_THE_CURSOR) > queries_answered:  # as Mono asks
                self._terminal.type(_CURSOR_IS_AT_HOME)
                queries_answered += 1
            elif is_seen_reading:  # and it printed nothing more as we looked
                return State.READING
            elif (
                Activity.READING in (activities := self._threads.activities())
                and line.text(printed) is None
            ):
                is_seen_reading = True
            elif state := self._readiness(activities, printed, line, silence, quiet_seconds):
                was_raw = self._terminal.is_raw()
                keys = ((line.text(printed) or "") + line.line_end).encode()
                if self._terminal.offer(keys, seconds, printed):
                    self.may_echo = was_raw or self._terminal.is_raw()
                    if state is State.QUIET:
                        line.prompts.learn(printed)
                    if self._last_exchange and not printed:
                        line.prompts.unanswered.add(self._last_exchange)
                    self._last_exchange = Exchange.of(printed, keys)
                    return state
        return State.TIMED_OUT

    def _readiness(
        self,
        activities: set[Activity],
        printed: bytearray,
        line: NextLine,
        silence: float,
        quiet_seconds: float,
    ) -> State | None:
        """The state that a silent program was in if it now takes a line. None if it is too soon."""
        if Activity.READING in activities or activities - {Activity.BLOCKED} == {Activity.IDLE}:
            return State.READING
        if Activity.RUNNING in activities and silence < BUSY_SECONDS:
            return None
        if self._runtime == "java" and self._last_exchange and not printed:
            is_expected = self._last_exchange in line.prompts.unanswered
            return State.READING if is_expected or silence > quiet_seconds / 4 else None
        reads_ahead = self._runtime in RUNTIMES_THAT_READ_AHEAD or Activity.PAUSING in activities
        if not reads_ahead or line.prompts.is_prompt(printed):
            return State.READING
        return State.QUIET if silence > quiet_seconds else None
