"""What the server will not go past. Each is far above a school's use; docs/web.md states them."""

import time

from noughts.rules import NoughtsError

MESSAGE_BYTES = 32_000
MESSAGES_A_SECOND, MESSAGE_BURST = 20, 100  # on one connection
CONNECTIONS, CONNECTIONS_A_TABLE = 3000, 200  # beyond these, only a seated player is let in
RESERVED_CONNECTIONS, RESERVED_PAGES = 1000, 10  # for such players: in all, and for each at a table
RESERVED_FILES = 128  # which connections leave for the searches and the page's own files
CROWD, BATCH_SECONDS = 200, 0.02  # with so many connections, messages gather for so long
GREETING_SECONDS = 10  # for a new connection to say who it is
TABLES_A_SECOND, TABLE_BURST = 50, 6000  # new ones, on the whole server
DATABASE_BYTES = 4 << 30
UNUSED_TABLE_SECONDS = 7 * 24 * 3600  # how long a table with no move is kept

THINKING_SECONDS = 1.0  # for a move or a hint
JOB_SECONDS = 120  # for any one search, however busy the machine is
SEARCH_PROCESSES = {"move": 8, "coach": 4, "review": 4}
WAITING_SEARCHES = 100  # of each kind

FULL = "The server is full. Try again later."


class RefusedError(NoughtsError):
    """A visitor asks for what they cannot have. The message is for them."""


class TokenBucket:
    """A rate limit: `burst` at once, and then `rate` a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._counted_at = burst, time.monotonic()

    def take(self) -> bool:
        """Use a token, and say whether there was one."""
        before, self._counted_at = self._counted_at, time.monotonic()
        self._left = min(self._burst, self._left + self._rate * (self._counted_at - before))
        if self._left < 1:
            return False
        self._left -= 1
        return True
