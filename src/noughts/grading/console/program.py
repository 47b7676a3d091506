"""Running a student's program with some input, and keeping what it says."""

import math
import os
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from noughts.processes import ChildStoppedError
from noughts.processes.prompts import TERMINAL_CODES, Prompts
from noughts.processes.pseudoterminal import NextLine, PseudoTerminal, State

# The silence that counts as waiting, in a program that reads ahead and has shown no prompt.
QUIET_SECONDS = 1.2
PATIENT_QUIET_SECONDS = 3.2  # when a fault is to be confirmed
# A quick answer may take so many seconds, or so many times as long as the slowest before it.
QUICK_SECONDS, QUICK_FACTOR = 5, 3
MAX_REPLY_CHARACTERS = 20_000
NO_DISPLAY = {"TERM": "xterm", "DISPLAY": "", "WAYLAND_DISPLAY": ""}

_WINDOWS_COMMAND = re.compile(r"(/bin/)?sh: .*not found\n")  # cls, pause or color
_CRASH = r"^Traceback \(most|^Exception in thread|^\w+Error: |panicked at|^panic: "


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


Chooser = Callable[[Transcript], str | None]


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
    """A command that is started afresh for every experiment.

    `crash_pattern` is what a crash prints in its language, where that is the only sign of one.
    """

    def __init__(
        self,
        runner: ProcessRunner,
        command: list[str],
        folder: Path,
        env: Mapping[str, str],
        crash_pattern: str | None = None,
    ) -> None:
        self._runner, self._command, self._folder, self._env = runner, command, folder, env
        self._crash = re.compile("|".join(filter(None, [_CRASH, crash_pattern])), re.M)
        self._prompts = {patient: Prompts() for patient in (False, True)}
        self.line_end = "\n"  # what Enter sends; some programs written on Windows need "\r\n"
        self.runs = 0
        self.processor_seconds = 0.0  # of all its runs
        self.timeouts = 0

    def run(self, entries: Sequence[str], *, patient: bool = False) -> Transcript:
        """Type each entry, which may be several lines, a line at a time as the program waits."""

        def next_entry(so_far: Transcript) -> str | None:
            return next(iter(entries[len(so_far.entries) :]), None)

        return self.converse(next_entry, patient=patient)._replace(entries=entries)

    def converse(
        self, next_entry: Chooser, *, patient: bool = False, quick_after: float = math.inf
    ) -> Transcript:
        """Start the program, and type what `next_entry` makes of its replies, until that is None.

        A reply may turn out to be unfinished, so `next_entry` can be asked about it several times.
        After `quick_after` entries it has little left to think about, so we wait less long.
        """
        self.runs += 1
        quiet_seconds = PATIENT_QUIET_SECONDS if patient else QUIET_SECONDS
        entries: list[str] = []
        replies: list[Reply] = []
        lines: list[str] = []  # those of the last entry that are still to be typed
        chosen: dict[tuple[int, str], str | None] = {}  # the latest choice, by what it answers
        screen = echo = ""
        slowest_seconds = 0.0

        def lines_after(printed: str) -> list[str]:
            if lines:
                return lines
            if (question := (len(entries), printed)) not in chosen:
                reply = Reply(self._text(printed, echo), State.READING)
                chosen.clear()
                chosen[question] = next_entry(Transcript(entries, [*replies, reply], screen))
            entry = chosen[question]
            return [] if entry is None else entry.split("\n")

        def line_after(printed: str) -> str | None:
            return next(iter(lines_after(printed)), None)

        with self._runner.start(self._command, self._folder, self._env) as terminal:
            next_line = NextLine(line_after, self.line_end, self._prompts[patient])
            while True:
                timeout, asked_at = self._runner.timeout, time.monotonic()
                if len(entries) > quick_after:
                    timeout = min(timeout, max(QUICK_SECONDS, QUICK_FACTOR * slowest_seconds))
                printed, state = terminal.listen(timeout, quiet_seconds, then_type=next_line)
                slowest_seconds = max(slowest_seconds, time.monotonic() - asked_at)
                reply = self._reply(self._text(printed, echo), state)
                screen += reply.text
                taken = lines_after(printed) if reply.is_waiting else []
                if not (lines and taken):
                    replies.append(reply)
                if not taken:
                    break
                if not lines:
                    entries.append("\n".join(taken))
                line, *lines = taken
                screen += f"«{line}»\n"
                echo = f"{line}\n" if terminal.may_echo else ""
            self.processor_seconds += terminal.processor_seconds
        return Transcript(entries, replies, screen)

    def _text(self, printed: str, echo: str) -> str:
        """The text of some output, which may begin with an `echo` of what was typed."""
        return clean_output(printed[:MAX_REPLY_CHARACTERS], self._folder).removeprefix(echo)

    def _reply(self, text: str, state: State) -> Reply:
        if state is State.TIMED_OUT:
            self.timeouts += 1
        elif state is State.ENDED and self._crash.search(text):
            state = State.CRASHED
        return Reply(text, state)


def clean_output(printed: str, folder: Path) -> str:
    """Output without colours, screen clearing or the name of our temporary folder."""
    text = _WINDOWS_COMMAND.sub("", TERMINAL_CODES.sub("", printed))
    return text.replace(f"{folder}{os.sep}", "")
