"""A real server on loopback, and a page's end of the conversation with it."""

import json
import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

TIMEOUT_SECONDS = 60


class Server:
    """`noughts serve` with its data in `home`. Use it in a `with`, which starts and ends it."""

    def __init__(self, home, *flags, limits=None):
        """`limits` replaces some of the numbers in `noughts.web.limits`."""
        self.home, self.flags, self.limits = Path(home), flags, limits
        self.database = self.home / "server.sqlite3"
        self.port, self.process = 0, None
        self.sockets = ExitStack()
        self._errors = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.sockets.close()
        with self._errors:
            errors = self.errors()
        assert "Traceback" not in errors, errors

    @property
    def url(self):
        """With no slash at the end."""
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Start it, on the same port if it has run before, and wait until it listens."""
        lowered = (
            f"import runpy, noughts.web.limits as limits; vars(limits).update({self.limits});"
            "runpy.run_module('noughts', run_name='__main__')"
        )
        program = ["-c", lowered] if self.limits else ["-m", "noughts"]
        self.process = subprocess.Popen(
            [sys.executable, *program, "serve", "--port", str(self.port), *self.flags],
            env=os.environ | {"NOUGHTS_HOME": str(self.home)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            start_new_session=True,
        )
        line = self.process.stdout.readline()
        assert line.startswith("Noughts is at "), self.errors()
        self.address = line.split()[-1]
        line = self.process.stdout.readline() if self.flags else line
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", line)[1])
        return self

    def kill(self):
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    def interrupt(self):
        """Press Ctrl-C, and give the exit status."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(TIMEOUT_SECONDS)

    def errors(self):
        """All that it has written to standard error."""
        self._errors.seek(0)
        return self._errors.read()

    def get(self, path, **headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    def socket(self, **options):
        # Like a browser, it sends no pings. Their thread would use `random` while Hypothesis draws.
        address = f"ws://127.0.0.1:{self.port}/socket"
        return connect(address, proxy=None, max_queue=None, ping_interval=None, **options)

    def page(self, table=None, key=None, **options):
        """Open a page, by default in a browser that has never been here."""
        return Page(self, table, key or secrets.token_hex(16), **options)

    def friends(self):
        """The pages of X and of O, who has just joined."""
        with self.page() as own:
            x = self.page(own.invite(), own.key)
        o = self.page(x.table)
        o.send("join")
        return x.sync(), o


class Page:
    """Keeps the newest `view`, with what came beside it, and every notice."""

    def __init__(self, server, table, key, **options):
        self.server, self.table, self.key = server, table, key
        self.view, self.notices, self._fields = {}, [], {}
        self.socket = server.sockets.enter_context(server.socket(**options))
        self.socket.send(json.dumps({"key": key, "table": table}))
        self.until(bool)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    @property
    def rows(self):
        return "/".join(self.view["board"]["rows"])

    @property
    def seats(self):
        return [(seat["name"], seat["wins"]) for seat in self.view["game"]["seats"]]

    @property
    def moves(self):
        """Those of the whole game, as it would be downloaded."""
        return [tuple(move) for move in json.loads(self.sync().view["file"])["moves"]]

    def again(self):
        """The page that a reload gives."""
        self.socket.close()
        return Page(self.server, self.table, self.key)

    def receive(self, seconds=TIMEOUT_SECONDS):
        message = json.loads(self.socket.recv(seconds))
        self._fields |= message.pop("view")  # a message leaves out what has not changed
        self.view = self._fields | message
        self.notices += [message["notice"]] if "notice" in message else []

    def until(self, is_wanted):
        while not (self.view and is_wanted(self.view)):
            self.receive()
        return self

    def post(self, action, value="", **fields):
        """Press an action, or play if it is a cell, and do not wait."""
        if isinstance(action, str):
            request = {"type": "press", "action": action, "value": value}
        else:
            request = {"type": "play", "row": action[0], "col": action[1]}
        self.socket.send(json.dumps(request | {"revision": self.view["revision"]} | fields))

    def sync(self):
        """Catch up with the server, by asking for something whose answer can be told apart."""
        self.view.pop("file", None)
        self.post("save")
        return self.until(lambda view: "file" in view)

    def send(self, action, value="", **fields):
        """Post a request from the newest view, and wait until it has been obeyed or ignored."""
        self.sync().post(action, value, **fields)
        return self.sync()

    def invite(self):
        """The name of a new table for two."""
        self.post("invite")
        return self.until(lambda view: "go" in view).view.pop("go").removeprefix("/game/")


def play(x, o, *cells):
    """Have two friends make some moves, and bring both up to date."""
    for cell in cells:
        (x if x.sync().view["board"]["legal"] else o).send(cell)
    x.sync()
    o.sync()


def refusal(act):
    """The code and the reason with which the server ends a conversation."""
    with pytest.raises(ConnectionClosed) as closed:
        act()
    return closed.value.rcvd.code, closed.value.rcvd.reason
