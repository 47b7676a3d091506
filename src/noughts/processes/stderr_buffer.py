"""What a child prints on its standard error. However much that is, little is kept."""

import threading
from collections.abc import Callable

from noughts.processes.deadline import Deadline

MAX_OUTPUT_BYTES = 1_000_000  # between two requests
CATCH_UP_SECONDS = 3  # for our thread to read what is already in the pipe
END_MARK = b"\xff"  # a child's way to say that it has printed all for now; it is never in UTF-8
_TAIL_BYTES = 2000
_TRUNCATION_NOTICE = b"\n[The rest of what it prints in this move is not shown.]\n"


class StderrBuffer:
    """The size and the tail of a child's standard error. One thread adds, and another reads."""

    def __init__(self, echo: Callable[[bytes], None] | None) -> None:
        self._echo = echo
        self._is_complete = threading.Event()
        self.clear()

    def clear(self) -> None:
        """Forget what has been printed, as a new request is about to be sent."""
        self.tail = b""
        self.byte_count = 0
        self.line_count = 0
        self._is_complete.clear()

    def add(self, chunk: bytes) -> None:
        """Add bytes that were read from the pipe. An empty chunk means that the pipe has closed."""
        text = chunk.replace(END_MARK, b"")
        room = MAX_OUTPUT_BYTES - self.byte_count
        self.tail = (self.tail + text)[-_TAIL_BYTES:]
        self.byte_count += len(text)
        self.line_count += text.count(b"\n")
        if self._echo and text and room >= 0:
            self._echo(text if len(text) <= room else text[:room] + _TRUNCATION_NOTICE)
        if not chunk or END_MARK in chunk:
            self._is_complete.set()

    def wait_for_end_mark(self) -> None:
        """Wait until all is read, up to the `END_MARK` that the child has written."""
        Deadline(CATCH_UP_SECONDS).wait_until(self._is_complete.wait)
