"""An event loop that takes a crowd's messages in batches.

Waking for each message by itself finds the processor's caches cold, while a batch runs the same
code many times in a row. A few visitors are never kept waiting.
"""

import asyncio
import selectors
import sys
import time

from noughts.web import limits


class BatchingSelector(selectors.DefaultSelector):
    """With a crowd connected, it lets messages gather for a moment after each batch."""

    _next_batch_at = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout == 0 or len(self.get_map()) < limits.CROWD:  # with 0, there is work in hand
            return super().select(timeout)
        time.sleep(pause := max(0, self._next_batch_at - time.monotonic()))
        events = super().select(timeout and max(0, timeout - pause))
        self._next_batch_at = time.monotonic() + limits.BATCH_SECONDS
        return events


def new_event_loop() -> asyncio.AbstractEventLoop:
    """The server's loop. Windows keeps its own, as a selector there holds only 512 sockets."""
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    return asyncio.SelectorEventLoop(BatchingSelector())
