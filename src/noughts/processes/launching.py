"""Starting a process with limits on its memory or its priority."""

import contextlib
import errno
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from noughts.processes.errors import ChildError, MachineError
from noughts.processes.reaper import kill_at_exit, start_in_own_group

MAX_MEMORY_BYTES = 1 << 30  # for a limited child
NICENESS = 10  # added for our own searches: when all cores are busy, a window gets its turn first
_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EAGAIN)


def python_command(module: str) -> list[str]:
    """A command that calls `main` in one of our modules, wherever this copy of Noughts is."""
    root = str(Path(__file__).parents[2])
    code = f"import sys; sys.path.insert(0, {root!r}); import noughts; del sys.path[0]; "
    return [sys.executable, "-P", "-c", code + f"from {module} import main; main()"]


def launch(
    command: list[str], *, limited: bool, env: Mapping[str, str] | None, **options: object
) -> subprocess.Popen[bytes]:
    """Start a process that cannot outlive us. `env` is added to our own environment.

    A user's program is `limited`: its memory is capped, and it cannot open the terminal. Any other
    process is a search of our own, and runs at a lower priority.
    """
    environment = {**os.environ, **(env or {})}
    try:
        process = start_in_own_group(command, detached=limited, env=environment, **options)
    except OSError as error:
        if error.errno in _OUT_OF_RESOURCES:
            raise MachineError(os.strerror(error.errno).lower()) from None
        raise ChildError(f"could not be started: {error.strerror}") from None
    kill_at_exit(process.pid)
    if limited:
        _limit_memory(process.pid)
    else:
        _lower_priority(process.pid)
    return process


def _limit_memory(pid: int) -> None:
    if sys.platform == "linux":  # elsewhere, `ProgramClock` watches its memory
        import resource

        with contextlib.suppress(OSError, ValueError):
            resource.prlimit(pid, resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))


def _lower_priority(pid: int) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, pid, os.nice(0) + NICENESS)
