"""Progress on standard error, for work that turns out to take a while."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

DELAY_SECONDS = 1.0  # quicker work shows nothing, and never pays for loading Rich


@contextmanager
def progress(
    label: str, total: int | None = None, *, delay: float = DELAY_SECONDS
) -> Iterator[Callable[[int], None]]:
    """Show a bar, or a spinner with no `total`. Yields a function to tell how much is done."""
    finished = threading.Event()
    done = 0

    def advance(count: int) -> None:
        nonlocal done
        done = count

    def watch() -> None:
        if finished.wait(delay):
            return
        if sys.stderr.isatty():
            _animate(label, total, lambda: done, finished)
        else:
            print(f"{label}...", file=sys.stderr, flush=True)

    watcher = threading.Thread(target=watch, daemon=True)
    with suppress(RuntimeError):  # with no room for a thread, the work goes on unwatched
        watcher.start()
    try:
        yield advance
    finally:
        finished.set()
        if watcher.is_alive():
            watcher.join()


def _animate(
    label: str, total: int | None, done: Callable[[], int], finished: threading.Event
) -> None:
    from rich import progress as parts
    from rich.console import Console

    console = Console(stderr=True)
    title = parts.TextColumn("{task.description}", markup=False)
    columns: tuple[parts.ProgressColumn, ...] = (
        (title, parts.BarColumn(), parts.MofNCompleteColumn(), parts.TimeRemainingColumn())
        if total
        else (parts.SpinnerColumn("line"), title, parts.TimeElapsedColumn())
    )
    bar = parts.Progress(
        *columns, console=console, transient=True, auto_refresh=False, redirect_stdout=False
    )
    task = bar.add_task(label, total=total)
    with bar:
        while not finished.wait(0.1):
            bar.update(task, completed=done(), refresh=True)
