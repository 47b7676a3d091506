"""How much processor time and memory a program uses, on any system."""

import contextlib
from typing import NamedTuple


class Usage(NamedTuple):
    """What has been used so far, by a process and all that it has started."""

    processor_seconds: float
    memory_bytes: int  # of the largest process
    idle_seconds: float  # for which the machine's cores, added together, have had nothing to do


def measure_usage(pid: int) -> Usage | None:
    """A program's usage, or None if it has ended or the system will not say."""
    import psutil  # here, so that a command that waits for no child never loads it

    try:
        root = psutil.Process(pid)
        tree = [root, *root.children(recursive=True)]
        idle_seconds = psutil.cpu_times().idle
    except (psutil.Error, OSError):
        return None
    seconds, memory = 0.0, 0
    for process in tree:
        with contextlib.suppress(psutil.Error, OSError):  # it may just have ended
            times = process.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
            memory = max(memory, process.memory_info().rss)
    return Usage(seconds, memory, idle_seconds)


def own_processor_seconds(pid: int) -> float | None:
    """The processor time of one process, which is quick to measure. None if it has ended."""
    import psutil

    try:
        times = psutil.Process(pid).cpu_times()
    except psutil.Error:
        return None
    return float(times.user + times.system)
