"""Calling our own functions in another process, where they hold nothing up and can be killed.

`multiprocessing` would do, but it imports the user's main script again in each process, which
breaks any script that lacks an `if __name__ == "__main__"` guard.
"""

import pickle
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from noughts.processes.child import Child
from noughts.processes.errors import ChildError
from noughts.processes.launching import python_command
from noughts.processes.supervisor import ProcessSupervisor
from noughts.rules import NoughtsError

Args = ParamSpec("Args")
Value = TypeVar("Value")


class Worker:
    """A process that starts at the first call, and takes one call at a time."""

    def __init__(self) -> None:
        self._supervisor = ProcessSupervisor(lambda: Child(python_command(__name__), limited=False))

    def call(
        self, function: Callable[Args, Value], *args: Args.args, **kwargs: Args.kwargs
    ) -> Value:
        """Run a module-level function in the worker's process, and wait for its value."""
        try:
            child = self._supervisor.child()
            child.send(pickle.dumps((function, args, kwargs)).hex() + "\n")
            answer: Value | NoughtsError = pickle.loads(bytes.fromhex(child.receive()))
        except ChildError as error:
            self._supervisor.stop()
            raise ChildError(f"The computer's own process {error}.") from None
        if isinstance(answer, NoughtsError):
            raise answer
        return answer

    def close(self) -> None:
        """End the process, even in the middle of a call."""
        self._supervisor.close()


def main() -> None:
    """The main loop of a worker's process: read a pickled call, and print its pickled result."""
    for line in sys.stdin:
        function, args, kwargs = pickle.loads(bytes.fromhex(line))
        try:
            answer = function(*args, **kwargs)
        except NoughtsError as error:
            answer = error
        print(pickle.dumps(answer).hex(), flush=True)
