"""The listening socket, which refuses a visitor at once when there is no file to spare for them."""

import contextlib
import errno
import os
import socket
import sys
from typing import Any

from noughts.rules import InvalidOptionError
from noughts.web import limits

_REFUSAL = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n"
    b"Content-Length: %d\r\n\r\n%s" % (len(limits.FULL), limits.FULL.encode())
)
OUT_OF_FILES = "Visitors are being refused: too many files are open. Raise the limit (ulimit -n)."


class Listener(socket.socket):
    """Each connection is an open file. They never get the last few, which searches need."""

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(fileno=listening.detach())
        self._spare_file: int | None = os.open(os.devnull, os.O_RDONLY)
        self._has_complained = False

    def accept(self) -> tuple[socket.socket, Any]:
        """The next connection. One that has been refused raises `ConnectionAbortedError`."""
        try:
            connection, address = super().accept()
        except OSError as error:
            if error.errno not in (errno.EMFILE, errno.ENFILE):
                raise
            self._refuse_with_spare_file()
        else:
            if _leaves_enough_files(connection):
                return connection, address
            _refuse(connection)
        if not self._has_complained:
            self._has_complained = True
            print(OUT_OF_FILES, file=sys.stderr)
        raise ConnectionAbortedError

    def close(self) -> None:
        """Stop listening."""
        self._close_spare_file()
        super().close()

    def _refuse_with_spare_file(self) -> None:
        """Even a refusal needs a file, so one is kept open to be given up for a moment."""
        self._close_spare_file()
        with contextlib.suppress(OSError):
            _refuse(super().accept()[0])
        with contextlib.suppress(OSError):
            self._spare_file = os.open(os.devnull, os.O_RDONLY)

    def _close_spare_file(self) -> None:
        if self._spare_file is not None:
            os.close(self._spare_file)
            self._spare_file = None


def listen(port: int, *, lan: bool) -> Listener:
    """Listen to this computer only or, with `lan`, to its networks too."""
    try:
        listening = socket.create_server(("" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else "that is not allowed"
        raise InvalidOptionError(f"Cannot listen on port {port}: {cause}. Try --port 0.") from None
    # Connections inherit this. Without it a view may wait 40 ms for the last to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    _allow_many_files()
    return Listener(listening)


def _allow_many_files() -> None:
    """Raise the limit on open files, as the usual one is too low for a school."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, 2 * limits.CONNECTIONS)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _leaves_enough_files(connection: socket.socket) -> bool:
    """A new file gets the lowest number that is free, so a high one means that few are left."""
    if sys.platform == "win32":
        return True
    import resource

    most, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return connection.fileno() < most - min(limits.RESERVED_FILES, most // 2)


def _refuse(connection: socket.socket) -> None:
    with connection, contextlib.suppress(OSError):
        connection.setblocking(False)
        connection.send(_REFUSAL)
        connection.recv(4096)  # closing with a request unread could lose the answer
