"""What the benchmarks share: timing, optional peers, and one way to print a figure."""

import importlib
import importlib.metadata
import os
import platform
import time
from collections.abc import Callable
from types import ModuleType


def best_time(work: Callable[[], object], repeats: int = 5) -> float:
    """The fastest of several runs, in seconds: noise only ever adds time."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def peer(module: str, distribution: str) -> ModuleType | None:
    """Import a peer and print its version, or say how to get it."""
    try:
        found = importlib.import_module(module)
    except ImportError:
        print(f'{distribution} is not installed; `pip install ".[bench]"` adds it.')
        return None
    print(f"{distribution} {importlib.metadata.version(distribution)}")
    return found


def heading(title: str) -> None:
    print(f"# {title} (Python {platform.python_version()}, {os.cpu_count()} cores)")


def report(what: str, figure: str, met: bool | None = None) -> None:
    """Print a figure, and whether it meets its target if it has one."""
    verdict = "" if met is None else "target met" if met else "TARGET MISSED"
    print(f"{what:<46} {figure:<36} {verdict}".rstrip(), flush=True)
