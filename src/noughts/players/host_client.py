"""Our end of the conversation with a `host.Host`, the process that runs a user's Python file."""

import json
from collections.abc import Callable

from noughts.players.failures import Failure
from noughts.players.host import Message
from noughts.processes import Child, ChildError, Deadline, MachineError, python_command
from noughts.processes.clocks import Clock

STARTUP_SECONDS = 30  # for Python itself to start, which is not the bot's doing
GRACE_SECONDS = 0.5  # for the host to report where a bot that is out of time has got to
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that sets of strings come in the same order in every process
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    "OPENBLAS_NUM_THREADS": "1",  # NumPy's threads alone could use up the memory limit
}


def start_host(module: str, echo: Callable[[bytes], None] | None = None) -> Child:
    """Start one of our modules that serves a host, under the limits for a bot."""
    try:
        return Child(python_command(module), limited=True, env=_ENVIRONMENT, echo=echo)
    except ChildError as error:
        raise MachineError(f"Python {error}") from None


def wait_for_host(child: Child) -> None:
    """Wait until a new host is ready. No line of the user's has run, so a failure is not theirs."""
    try:
        child.receive(child.deadline(STARTUP_SECONDS))
    except ChildError as error:
        raise MachineError(f"Python {error} as it started") from None


def ask_host(child: Child, request: Message, seconds: float, clock: Clock | None = None) -> Message:
    """Send a request and wait for the reply, which has a "failure" if the user's code failed.

    The `seconds` are the child's own. A `clock` of them is for adding up those of many requests.
    """
    child.send(json.dumps(request) + "\n")
    return _read_reply(child, Deadline(seconds, clock or child.clock(seconds)))


def interrupt_host(child: Child, timeout: Failure) -> Message:
    """Stop code that is out of time. The reply has `timeout`, with the line that it had reached."""
    child.send_alarm()
    try:
        reply = _read_reply(child, child.deadline(GRACE_SECONDS))
    except ChildError:
        reply = {}
    if interruption := reply.get("failure"):
        timeout = timeout._replace(where=interruption.where, traceback=interruption.traceback)
    return reply | {"failure": timeout}


def _read_reply(child: Child, deadline: Deadline) -> Message:
    line = child.receive(deadline)
    try:
        reply = dict(json.loads(line))
        if "failure" in reply:
            reply["failure"] = Failure.from_json(reply["failure"])
    except (ValueError, TypeError, LookupError):
        raise ChildError("wrote to a file descriptor that is not its own") from None
    return reply
