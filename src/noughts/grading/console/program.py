"""Running a student's program with some input, and keeping what it says."""

import math
import os
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from noughts.processes import ChildStoppedError
from noughts.processes.pseudoterminal import PseudoTerminal, State

FIRST_QUIET_SECONDS = 2.0  # of silence that count as waiting, where the system cannot say
QUIET_SECONDS = 0.1  # of silence that count as waiting, once the program has started
PATIENT_FACTOR = 5  # how many times longer we wait when a fault is to be confirmed
MAX_REPLY_CHARACTERS = 20_000
NO_DISPLAY = {"TERM": "xterm", "DISPLAY": "", "WAYLAND_DISPLAY": ""}

_TERMINAL_CODES = re.compile(r"\x1b(\[[0-9;?]*[ -/]*[@-~]|\(?.)|[\r\f\a]")
_WINDOWS_COMMAND = re.compile(r"(/bin/)?sh: .*not found\n")  # cls, pause or color
_CRASH = re.compile(
    r"^Traceback \(most|^Exception in thread|^\w+Error: |panicked at|^panic: ", re.M
)


class Reply(NamedTuple):
    """What a program printed, and what it did then."""

    text: str
    state: State

    @property
    def is_waiting(self) -> bool:
        """Whether the program is waiting for a line of input."""
        return self.state in (State.READING, State.QUIET)

    @property
    def is_broken(self) -> bool:
        """Whether it crashed or hung. An exit status says nothing: students return 1 for a win."""
        return not self.is_waiting and self.state is not State.ENDED


class Transcript(NamedTuple):
    """One run. `replies[n]` follows the first n entries; it is shorter if the program stopped."""

    entries: Sequence[str]
    replies: list[Reply]
    screen: str  # all of it, with what was typed between « and »


class ProcessRunner:
    """Runs one submission's processes, one at a time, until any thread closes it."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self._lock = threading.Lock()
        self._running: PseudoTerminal | None = None
        self._is_closed = False

    @contextmanager
    def start(
        self, command: list[str], folder: Path, env: Mapping[str, str]
    ) -> Iterator[PseudoTerminal]:
        """Start a process on a terminal, for as long as the `with` block lasts."""
        with self._lock:
            if self._is_closed:
                raise ChildStoppedError
            terminal = self._running = PseudoTerminal(command, folder, {**NO_DISPLAY, **env})
        try:
            yield terminal
        finally:
            with self._lock:
                self._running = None
                terminal.close()

    def close(self) -> None:
        """Kill what is running, and start nothing more."""
        with self._lock:
            self._is_closed = True
            if self._running:
                self._running.kill()


class Program:
    """A command that is started afresh for every experiment."""

    def __init__(
        self, runner: ProcessRunner, command: list[str], folder: Path, env: Mapping[str, str]
    ) -> None:
        self._runner, self._command, self._folder, self._env = runner, command, folder, env
        self._is_seen_reading = False
        self.line_end = "\n"  # what Enter sends; some programs written on Windows need "\r\n"
        self.runs = 0
        self.timeouts = 0

    def run(self, entries: Sequence[str], *, patient: bool = False) -> Transcript:
        """Type each entry, which may be several lines, a line at a time as the program waits."""
        self.runs += 1
        factor = PATIENT_FACTOR if patient else 1
        with self._runner.start(self._command, self._folder, self._env) as terminal:
            reply = self._listen(terminal, FIRST_QUIET_SECONDS * factor)
            replies, screen = [reply], reply.text
            for entry in entries:
                if not reply.is_waiting:
                    break
                for line in entry.split("\n"):
                    if reply.is_waiting:
                        terminal.type(line)
                        reply = self._listen(terminal, QUIET_SECONDS * factor)
                        screen += f"«{line}»\n{reply.text}"
                replies.append(reply)
        return Transcript(entries, replies, screen)

    def _listen(self, terminal: PseudoTerminal, quiet_seconds: float) -> Reply:
        if self._is_seen_reading:  # the system tells us when this program waits, so never guess
            quiet_seconds = math.inf
        printed, state = terminal.listen(self._runner.timeout, quiet_seconds)
        text = clean_output(printed[:MAX_REPLY_CHARACTERS], self._folder)
        if state is State.READING:
            self._is_seen_reading = True
        elif state is State.TIMED_OUT:
            self.timeouts += 1
        elif state is State.ENDED and _CRASH.search(text):
            state = State.CRASHED
        return Reply(text, state)


def clean_output(printed: str, folder: Path) -> str:
    """Output without colours, screen clearing or the name of our temporary folder."""
    text = _WINDOWS_COMMAND.sub("", _TERMINAL_CODES.sub("", printed))
    return text.replace(f"{folder}{os.sep}", "")
