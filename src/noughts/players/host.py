"""The process in which a user's Python file runs. It answers each line of JSON with another.

`bot_host` and `grading.cs50_host` are the two kinds of host, and `host_client` is the other end.
"""

import builtins
import contextlib
import importlib.util
import json
import os
import signal
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from noughts.players.diagnosis import failure_of, with_traceback
from noughts.players.failures import Failure, FailureKind
from noughts.players.random_seeder import RandomSeeder
from noughts.processes.stderr_buffer import END_MARK

Message = dict[str, Any]

RESERVE_BYTES = 4_000_000  # held from the start, and freed so as to report a lack of memory


class _Abort(BaseException):
    """Unwinds the user's code. It is no `Exception`, so their own handlers let it pass."""

    def __init__(self, kind: FailureKind) -> None:
        self.failure = Failure(kind)


class Host:
    """Imports a user's file, answers requests about it, and reports whatever goes wrong in it."""

    def __init__(self) -> None:
        self._folder = ""
        self._reserve = bytearray(RESERVE_BYTES)
        self._seeder = RandomSeeder()
        sys.meta_path.insert(0, self._seeder)

    def on_load(self, module: ModuleType) -> Message:
        """Take the user's file, which has just been imported, and reply to the request to load."""
        raise NotImplementedError

    def on_request(self, request: Message) -> Message:
        """Reply to any request that comes after the one to load."""
        raise NotImplementedError

    def answer(self, request: Message) -> Message:
        """The reply to any request. If the user's code fails, the reply has a "failure"."""
        try:
            try:
                _set_alarm_handler(_on_alarm)
                return self._dispatch(request)
            finally:
                _set_alarm_handler(signal.SIG_IGN)
        except BaseException as error:
            if isinstance(error, MemoryError):
                self._reserve.clear()
            failure = error.failure if isinstance(error, _Abort) else failure_of(error)
            return {"failure": with_traceback(failure, error, self._shown_name)}

    def _dispatch(self, request: Message) -> Message:
        if (seed := request.get("seed")) is not None:
            self._seeder.seed(seed)
        if "load" not in request:
            return self.on_request(request)
        self._folder = os.path.dirname(request["load"])
        reply = self.on_load(_import_file(request["load"]))
        self._seeder.is_loading = False
        return reply

    def _shown_name(self, file: str) -> str | None:
        """A file's path from the user's folder, or None if it is not in there."""
        return os.path.relpath(file, self._folder) if file.startswith(self._folder) else None


def serve(make_host: Callable[[], Host]) -> None:
    """Serve requests on private copies of the standard streams, so the user's code can print."""
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "w") as replies:
        stderr = os.dup(2)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        builtins.input = _on_input
        sys.breakpointhook = _on_breakpoint
        _set_alarm_handler(signal.SIG_IGN)
        host = make_host()
        print("ready", file=replies, flush=True)
        for line in requests:
            reply = host.answer(json.loads(line))
            with contextlib.suppress(Exception):
                sys.stderr.flush()
            os.write(stderr, END_MARK)
            print(json.dumps(reply), file=replies, flush=True)


def _import_file(path: str) -> ModuleType:
    """Run a file as if it were imported from its own folder, which becomes the current one."""
    folder, name = os.path.split(os.path.splitext(path)[0])
    name = name.replace(".", "_")
    while name in sys.modules or importlib.util.find_spec(name):
        name += "_"  # a bot may well be called random.py
    os.chdir(folder)
    sys.path.append(folder)  # last, as a classmate's file may be called heapq.py
    sys.argv = [path]
    sys.dont_write_bytecode = True  # leave no __pycache__ among a class's submissions
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(module))
    return module


def _set_alarm_handler(handler: Callable[..., None] | signal.Handlers) -> None:
    """Handle the signal that the parent sends to learn the line of code that is out of time."""
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, handler)


def _on_alarm(*_: object) -> NoReturn:
    raise _Abort(FailureKind.INTERRUPTED)


def _on_input(*_: object) -> NoReturn:
    raise _Abort(FailureKind.CALLED_INPUT)


def _on_breakpoint(*_: object, **__: object) -> NoReturn:
    raise _Abort(FailureKind.CALLED_BREAKPOINT)
