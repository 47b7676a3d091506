"""What stands in for a program's terminal on Windows: two pipes that have no buffer.

So a write to either lasts until the other side has read it. That shows us when the program takes a
line, and it cannot take one while we leave its output unread.
"""

import os
import sys
import time

POLL_SECONDS = 0.0002

if sys.platform == "win32":
    import _winapi
    import msvcrt
    from asyncio.windows_utils import pipe

    class Terminal:
        """A pair of pipes. The program is given the file descriptors `stdin` and `stdout`."""

        def __init__(self) -> None:
            stdin, self._keyboard = pipe(overlapped=(False, True), bufsize=0)
            self._screen, stdout = pipe(overlapped=(False, False), bufsize=0)
            self.stdin = msvcrt.open_osfhandle(stdin, os.O_RDONLY)
            self.stdout = msvcrt.open_osfhandle(stdout, os.O_WRONLY)

        def read(self, seconds: float) -> bytes:
            """What the program has printed. If that is nothing, wait up to `seconds` for it."""
            give_up_at = time.perf_counter() + seconds
            while not (count := self._unread_output()) and time.perf_counter() < give_up_at:
                time.sleep(POLL_SECONDS)
            return _winapi.ReadFile(self._screen, count)[0] if count else b""

        def type(self, keys: bytes) -> None:
            """Send keys to a program that is about to read them."""
            self.offer(keys, 1, bytearray())

        def has_unread_keys(self) -> bool:
            """Always False, as the pipe has nowhere to keep keys."""
            return False

        def is_raw(self) -> bool:
            """Always False, as a pipe has no modes."""
            return False

        def offer(self, keys: bytes, seconds: float, printed: bytearray) -> bool:
            """Whether the program takes these keys within `seconds`, without printing any more.

            If not, they are taken back.
            """
            write, _ = _winapi.WriteFile(self._keyboard, keys, overlapped=True)
            give_up_at = time.perf_counter() + seconds
            while _winapi.WaitForSingleObject(write.event, 0) == _winapi.WAIT_TIMEOUT:
                if self._unread_output() or time.perf_counter() > give_up_at:
                    write.cancel()
                    break
                time.sleep(POLL_SECONDS)
            return write.GetOverlappedResult(True)[0] > 0

        def close(self) -> None:
            """Close both ends of both pipes."""
            _winapi.CloseHandle(self._keyboard)
            _winapi.CloseHandle(self._screen)
            os.close(self.stdin)
            os.close(self.stdout)

        def _unread_output(self) -> int:
            """How many bytes the program is waiting to print."""
            return _winapi.PeekNamedPipe(self._screen)[-2]
