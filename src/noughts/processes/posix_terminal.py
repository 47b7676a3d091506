"""Our end of a program's terminal, on Linux and macOS."""

import contextlib
import fcntl
import os
import select
import sys
import termios
import time
from collections.abc import Iterator

CAN_STOP_WRITERS = sys.platform == "linux"  # on macOS, a stopped terminal still queues output
FILLER = b"\x16"  # ASCII's "synchronous idle", which no game prints
POLL_SECONDS = 0.0001
_INPUT_MODES, _LOCAL_MODES = 0, 3  # places in the list that `tcgetattr` returns


class Terminal:
    """A pseudo-terminal. The program is given the file descriptors `stdin` and `stdout`."""

    def __init__(self) -> None:
        self._ours, self.stdin = os.openpty()
        self.stdout = self.stdin
        try:  # the program's end again, opened so that we never block on it
            flags = os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK
            self._theirs = os.open(os.ttyname(self.stdin), flags)
        except OSError:
            os.close(self._ours)
            os.close(self.stdin)
            raise
        termios.tcsetwinsize(self._theirs, (50, 120))  # rows and columns
        self.type(b"")  # which turns the echo off before the program looks at it

    def read(self, seconds: float) -> bytes:
        """What the program has printed. If that is nothing, wait up to `seconds` for it."""
        return os.read(self._ours, 1 << 16) if _has_data(self._ours, seconds) else b""

    def type(self, keys: bytes) -> None:
        """Send keys just as they are: the terminal neither echoes them nor turns CR into LF."""
        modes = termios.tcgetattr(self._theirs)
        unwanted_input_modes = termios.ICRNL if b"\r" in keys else 0
        if modes[_LOCAL_MODES] & termios.ECHO or modes[_INPUT_MODES] & unwanted_input_modes:
            modes[_LOCAL_MODES] &= ~termios.ECHO
            modes[_INPUT_MODES] &= ~unwanted_input_modes
            termios.tcsetattr(self._theirs, termios.TCSANOW, modes)
        os.write(self._ours, keys)

    def has_unread_keys(self) -> bool:
        """Whether the program has yet to take something that was typed."""
        return self._count_unread_keys() > 0

    def is_raw(self) -> bool:
        """Whether the program takes each key as it comes, as a line editor does."""
        return not termios.tcgetattr(self._theirs)[_LOCAL_MODES] & termios.ICANON

    def offer(self, keys: bytes, seconds: float, printed: bytearray) -> bool:
        """Whether the program takes these keys within `seconds`, without printing anything more.

        If not, they are taken back. What it had already printed may be added to `printed`.
        """
        with self._output_held(printed) as is_held:
            if not is_held:
                return False
            self.type(keys)
            give_up_at = time.monotonic() + seconds
            while time.monotonic() < give_up_at:
                time.sleep(POLL_SECONDS)
                if self._count_unread_keys() < len(keys):
                    return True
            try:
                unread = os.read(self._theirs, len(keys))
            except BlockingIOError:  # it is taking them at this moment
                return True
            if len(unread) < len(keys):  # it has begun, a key at a time
                self.type(unread)
            return len(unread) < len(keys)

    def close(self) -> None:
        """Close both ends."""
        for end in (self._ours, self._theirs, self.stdin):
            os.close(end)

    def _count_unread_keys(self) -> int:
        if not _has_data(self._theirs, 0):  # this also waits for keys that are on their way
            return 0
        return int.from_bytes(fcntl.ioctl(self._theirs, termios.FIONREAD, bytes(4)), sys.byteorder)

    @contextlib.contextmanager
    def _output_held(self, printed: bytearray) -> Iterator[bool]:
        """Make the program block if it prints. The value is False if it has printed just now."""
        if CAN_STOP_WRITERS:
            termios.tcflow(self._theirs, termios.TCOOFF)
            yield not _has_data(self._ours, 0)
            termios.tcflow(self._theirs, termios.TCOON)
            return
        filler_left = self._fill_output()
        yield filler_left > 0
        while filler_left > 0 and _has_data(self._ours, 1):
            chunk = os.read(self._ours, filler_left)  # never past the end of the filler
            filler_left -= chunk.count(FILLER)
            printed += chunk.replace(FILLER, b"")

    def _fill_output(self) -> int:
        """Print filler until the terminal has room for no more, and return how many bytes."""
        count = 0
        with contextlib.suppress(BlockingIOError):
            while True:
                count += os.write(self._theirs, FILLER * 4096)
        return count


def _has_data(end: int, seconds: float) -> bool:
    return bool(select.select([end], [], [], seconds)[0])
