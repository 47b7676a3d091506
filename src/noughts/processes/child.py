"""A child process that is spoken to in lines, and that can never make us wait for ever."""

import contextlib
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from typing import IO

from noughts.processes.clocks import ProgramClock
from noughts.processes.deadline import Deadline
from noughts.processes.errors import (
    NO_THREAD,
    ChildError,
    ChildKilledError,
    ChildStoppedError,
    ChildTimeoutError,
    MachineError,
)
from noughts.processes.launching import launch
from noughts.processes.reaper import forget_child, kill_tree
from noughts.processes.stderr_buffer import CATCH_UP_SECONDS, MAX_OUTPUT_BYTES, StderrBuffer
from noughts.rules import NoughtsError

EXIT_SECONDS = 0.5  # for a child that has closed its output to exit
KILLING_SIGNALS = 9, 15  # SIGKILL and SIGTERM, which no crash gives


class Child:
    """A running process. Threads read its output, so waiting for it can have a deadline."""

    def __init__(
        self,
        command: list[str],
        *,
        limited: bool,
        env: Mapping[str, str] | None = None,
        echo: Callable[[bytes], None] | None = None,
    ) -> None:
        """Start `command`, with `env` added to our environment.

        `limited` bounds its memory and the size of its answers, and keeps it off the terminal.
        `echo` is called with what it prints on its standard error.
        """
        self.stderr = StderrBuffer(echo)
        self._limited = limited
        self._answer_bytes = 0  # since the last `send`
        self._unfinished_line = b""
        self._lines: queue.SimpleQueue[bytes | NoughtsError] = queue.SimpleQueue()
        self._stop_lock = threading.Lock()
        self._is_stopped = False
        self._stderr_ended = threading.Event()
        pipe = subprocess.PIPE
        self._process = launch(command, limited=limited, env=env, stdout=pipe, stderr=pipe)
        self._start_reader(self._process.stdout, self._on_stdout)
        self._start_reader(self._process.stderr, self._on_stderr)

    def send(self, text: str) -> None:
        """Write to the child. If it has died, `receive` will say so."""
        self._answer_bytes = 0
        self.stderr.clear()
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):
            data = text.encode()
            while data:
                data = data[self._process.stdin.write(data) :]

    def clock(self, limit_seconds: float) -> ProgramClock:
        """A new clock of the child's own time, fine enough to measure this limit by."""
        return ProgramClock(self._process.pid, limit_seconds)

    def deadline(self, seconds: float) -> Deadline:
        """A limit on the child's own time from now on, which a busy machine does not use up."""
        return Deadline(seconds, self.clock(seconds))

    def receive(self, deadline: Deadline | float | None = None) -> str:
        """The next line that is not empty. A number is a time on the monotonic clock."""
        if not isinstance(deadline, Deadline):
            deadline = Deadline() if deadline is None else Deadline(deadline - time.monotonic())
        for seconds in deadline.slices():
            with contextlib.suppress(queue.Empty):
                if isinstance(line := self._lines.get(timeout=seconds), NoughtsError):
                    raise line
                return line.decode(errors="replace").strip()
        raise ChildTimeoutError("did not answer in time")

    def discard_pending(self) -> None:
        """Drop the lines that have come so far. If the child has died, `receive` still says so."""
        for _ in range(self._lines.qsize()):
            if isinstance(line := self._lines.get(), NoughtsError):
                self._lines.put(line)

    def send_alarm(self) -> None:
        """Send the child an alarm signal, on the systems that have one."""
        if sys.platform != "win32":
            self._process.send_signal(signal.SIGALRM)

    def stop(self, *, grace_seconds: float = 0) -> None:
        """End the child and all that it has started, once it has had `grace_seconds` to exit.

        Any thread may call this, more than once.
        """
        with self._stop_lock:
            if self._is_stopped:
                return
            self._lines.put(ChildStoppedError())
            if grace_seconds:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._process.wait(grace_seconds)
            kill_tree(self._process.pid)
            self._process.wait()
            forget_child(self._process.pid)
            self._is_stopped = True
            assert self._process.stdin
            self._process.stdin.close()

    def stderr_tail(self) -> str:
        """The end of the child's standard error. After `stop`, this waits for the last of it."""
        if self._is_stopped:
            Deadline(CATCH_UP_SECONDS).wait_until(self._stderr_ended.wait)
        return self.stderr.tail.decode(errors="replace")

    def _start_reader(self, pipe: IO[bytes] | None, on_chunk: Callable[[bytes], None]) -> None:
        """Start a thread that passes a pipe's bytes to `on_chunk`, and then b"" at its end."""

        def read_to_end() -> None:
            assert pipe
            try:
                with pipe:
                    while chunk := pipe.read(1 << 16):
                        on_chunk(chunk)
                on_chunk(b"")
            except ChildError as error:
                self._lines.put(error)
            except MemoryError:
                self._lines.put(MachineError("out of memory"))

        try:
            threading.Thread(target=read_to_end, daemon=True).start()
        except (RuntimeError, MemoryError):
            self.stop()
            raise MachineError(NO_THREAD) from None

    def _on_stdout(self, chunk: bytes) -> None:
        """Queue each whole line for `receive`, and at the end an error that says how it ended."""
        self._answer_bytes += len(chunk)
        if self._limited and self._answer_bytes > MAX_OUTPUT_BYTES:
            raise ChildError("answered with more than 1 MB in one move")
        data = self._unfinished_line + (chunk or b"\n")  # the last line may have no line end
        *lines, self._unfinished_line = re.split(rb"[\r\n]", data)
        for line in lines:
            if line.strip():
                self._lines.put(line)
        if not chunk:
            self._lines.put(self._how_it_ended())

    def _on_stderr(self, chunk: bytes) -> None:
        self.stderr.add(chunk)
        if not chunk:
            self._stderr_ended.set()

    def _how_it_ended(self) -> ChildError:
        try:
            status = self._process.wait(EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return ChildError("closed its output")
        if status >= 0:
            return ChildError(f"exited with status {status}")
        error = ChildKilledError if -status in KILLING_SIGNALS else ChildError
        return error(f"was killed by signal {-status}")
