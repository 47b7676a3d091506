"""A console program on a terminal of its own, where we can see when it is waiting for a line.

Linux says which system call each thread is blocked in. Elsewhere, and for a program that does not
wait in a plain `read`, a spell of silence has to do. Windows gets pipes in place of a terminal.
"""

import contextlib
import os
import select
import sys
import time
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from noughts.processes.deadline import Deadline
from noughts.processes.errors import MachineError
from noughts.processes.launching import launch
from noughts.processes.reaper import forget_child, kill_tree
from noughts.processes.stderr_buffer import MAX_OUTPUT_BYTES

FIRST_POLL_SECONDS = 0.0005  # of silence before we look at a program; then we look ever less often


class State(Enum):
    """What a program is doing once it has finished printing, or we have stopped listening."""

    READING = auto()  # the system says that it is waiting for input
    QUIET = auto()  # it has been silent for so long that it seems to be waiting for input
    ENDED = auto()
    CRASHED = auto()
    PRINTING_FOREVER = auto()
    TIMED_OUT = auto()


class _Descriptors(NamedTuple):
    """The file descriptors at the two ends of a terminal."""

    screen: int  # we read what the program prints
    keyboard: int  # we write what it is to read
    stdin: int
    stdout: int


class PseudoTerminal:
    """A user's program on a terminal. One thread talks to it and closes it; any may kill it."""

    def __init__(self, command: list[str], folder: Path, env: Mapping[str, str]) -> None:
        try:
            self._ends = _open_ends()
        except OSError as error:
            raise MachineError(f"no terminal could be opened ({error.strerror})") from None
        self._reader_syscall_file: Path | None = None  # of the thread that last read a line
        streams = {
            "stdin": self._ends.stdin,
            "stdout": self._ends.stdout,
            "stderr": self._ends.stdout,
        }
        try:
            self._process = launch(command, limited=True, env=env, cwd=folder, **streams)
        except BaseException:
            self._close_ends()
            raise

    @property
    def status(self) -> int | None:
        """The program's exit status, or None while it runs."""
        return self._process.poll()

    def type(self, line: str) -> None:
        """Type a line, and press Enter."""
        os.write(self._ends.keyboard, f"{line}\n".encode())

    def listen(self, timeout: float, quiet_seconds: float) -> tuple[str, State]:
        """Read until the program waits for input or ends, and return its output and its state.

        A silence longer than `quiet_seconds` counts as waiting for input.
        """
        printed = bytearray()
        printed_at = time.monotonic()
        for seconds in Deadline(timeout).slices():
            silence = time.monotonic() - printed_at
            if not _has_data(self._ends.screen, min(seconds, FIRST_POLL_SECONDS + silence / 4)):
                state = self._state(is_quiet=silence > quiet_seconds)
                if not state or _has_data(self._ends.screen, 0):  # it may have printed as we looked
                    continue
                return printed.decode(errors="replace"), state
            printed += os.read(self._ends.screen, 1 << 16)
            printed_at = time.monotonic()
            if len(printed) > MAX_OUTPUT_BYTES:
                return printed.decode(errors="replace"), State.PRINTING_FOREVER
        return printed.decode(errors="replace"), State.TIMED_OUT

    def kill(self) -> None:
        """End the program, and all that it has started."""
        kill_tree(self._process.pid)

    def close(self) -> None:
        """Kill the program, and close its terminal."""
        self.kill()
        self._close_ends()
        self._process.wait()
        forget_child(self._process.pid)

    def _close_ends(self) -> None:
        for end in set(self._ends):
            os.close(end)

    def _state(self, *, is_quiet: bool) -> State | None:
        """What the program is doing, or None if it is still at work."""
        if (status := self.status) is not None:
            return State.CRASHED if status < 0 else State.ENDED
        if _has_data(self._ends.stdin, 0):  # it has not yet taken the last line
            return None
        is_running = False
        likeliest = [self._reader_syscall_file] if self._reader_syscall_file else []
        for file in chain(likeliest, _syscall_files(str(self._process.pid))):
            if (call := _current_syscall(file)) and call == _read_stdin_syscall():
                self._reader_syscall_file = file
                return State.READING
            is_running |= call == ["running"]
        return State.QUIET if is_quiet and not is_running else None


def _syscall_files(pid: str) -> Iterator[Path]:
    """Where Linux shows the system call of each thread, in a process and its children."""
    with contextlib.suppress(OSError):
        for thread in Path("/proc", pid, "task").iterdir():
            yield thread / "syscall"
            for child in (thread / "children").read_text().split():
                yield from _syscall_files(child)


def _current_syscall(file: Path) -> list[str]:
    """The number of a thread's system call, and its first argument."""
    try:
        return file.read_text().split()[:2]
    except OSError:
        return []


@cache
def _read_stdin_syscall() -> list[str]:
    """What `_current_syscall` gives for a thread that is reading its standard input.

    The number of `read` differs by processor, so we take it from the call that reads our own file.
    """
    return [*_current_syscall(Path("/proc/thread-self/syscall"))[:1], "0x0"]


if sys.platform == "win32":
    import _winapi
    import msvcrt

    def _open_ends() -> _Descriptors:
        screen, stdout = os.pipe()
        stdin, keyboard = os.pipe()
        return _Descriptors(screen, keyboard, stdin, stdout)

    def _has_data(end: int, seconds: float) -> bool:
        time.sleep(seconds)
        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(end), 0)[-2])

else:
    import termios

    def _open_ends() -> _Descriptors:
        ours, theirs = os.openpty()
        modes = termios.tcgetattr(theirs)
        modes[3] &= ~termios.ECHO  # the local modes: what we type is not shown back to us
        termios.tcsetattr(theirs, termios.TCSANOW, modes)
        termios.tcsetwinsize(theirs, (50, 120))  # rows and columns
        return _Descriptors(screen=ours, keyboard=ours, stdin=theirs, stdout=theirs)

    def _has_data(end: int, seconds: float) -> bool:
        return bool(select.select([end], [], [], seconds)[0])
