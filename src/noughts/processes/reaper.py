"""A last resort, so that no child outlives us even if we are killed.

This file also runs as a tiny process of its own. It is told of each child on its standard input.
When that input ends, which it does however we die, it kills the children that are left.
"""

import atexit
import contextlib
import os
import signal
import subprocess
import sys
import threading

_lock = threading.Lock()
_reaper: subprocess.Popen[bytes] | None = None


def kill_tree(pid: int) -> None:
    """Kill a child, and whatever it has started."""
    if sys.platform == "win32":
        import psutil

        with contextlib.suppress(psutil.Error, OSError):
            root = psutil.Process(pid)
            for process in [root, *root.children(recursive=True)]:
                with contextlib.suppress(psutil.Error, OSError):  # it may just have ended
                    process.kill()
    else:  # a group is killed in one step, with any whose parents have ended
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def start_in_own_group(
    command: list[str], *, detached: bool = True, **options: object
) -> subprocess.Popen[bytes]:
    """Start a process in a group of its own, where the terminal's Ctrl-C does not reach it.

    A `detached` one cannot open the terminal either. But Linux then gives it a share of the
    processor of its own, which it will not yield to us however low its priority.
    """
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    elif detached:
        options["start_new_session"] = True
    else:
        options["process_group"] = 0
    options.setdefault("stdin", subprocess.PIPE)
    return subprocess.Popen(command, bufsize=0, **options)  # type: ignore[call-overload,no-any-return]


def kill_at_exit(pid: int) -> None:
    """Have the reaper kill this child when our own process ends, however it ends."""
    _send_to_reaper(pid)


def forget_child(pid: int) -> None:
    """Take back `kill_at_exit` for a child that has ended, as its pid may now be reused."""
    _send_to_reaper(-pid)


def _send_to_reaper(number: int) -> None:
    """Send a pid to watch, or minus a pid to forget. The first call starts the reaper."""
    global _reaper
    with _lock, contextlib.suppress(OSError, ValueError):
        if _reaper is None:
            # Only on Windows does it need an installed package, psutil.
            flags = ["-P"] if sys.platform == "win32" else ["-I", "-S"]
            command = [sys.executable, *flags, __file__]
            _reaper = start_in_own_group(
                command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            atexit.register(_stop_reaper, _reaper)
        assert _reaper.stdin
        _reaper.stdin.write(b"%d\n" % number)


def _stop_reaper(reaper: subprocess.Popen[bytes]) -> None:
    """Close the reaper's input and wait, but not for ever: a fork of ours may hold it open."""
    with contextlib.suppress(subprocess.TimeoutExpired):
        reaper.communicate(timeout=2)


def _run_reaper() -> None:
    """The reaper's main loop: follow which children live, and kill them when the input ends."""
    living = set()
    for number in map(int, sys.stdin):
        if number > 0:
            living.add(number)
        else:
            living.discard(-number)
    for pid in living:
        kill_tree(pid)


if __name__ == "__main__":
    _run_reaper()
