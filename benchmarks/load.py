"""Ten times the usual load, through the real command: does memory stay bounded? Linux only."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import heading, report
from noughts import TicTacToe

BOTS = Path(__file__).parent.parent / "examples" / "bots"


def measure(what: str, *args: str) -> None:
    """Report a command's time, and the peak memory of its largest process."""
    started, nowhere = time.perf_counter(), subprocess.DEVNULL
    command = [sys.executable, "-m", "noughts", *args]
    child = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode, peak = os.waitstatus_to_exitcode(status), usage.ru_maxrss / 1024
    elapsed = time.perf_counter() - started
    report(what, f"{elapsed:.2f} s, {peak:.0f} MB", child.returncode in (0, 1) and peak < 500)


def main(folder: Path) -> None:
    heading("Load")
    measure("100 million random games", "match", "--games", "100000000")

    for number in range(300):
        shutil.copy(BOTS / ("careful.py", "perfect.py")[number % 2], folder / f"bot{number}.py")
    measure("A check of 300 bots", "check", str(folder))

    os.environ["NOUGHTS_HOME"] = str(folder)
    (folder / "unfinished").mkdir()
    TicTacToe().save(first := folder / "unfinished" / "0.json")
    for number in range(1, 10_000):
        shutil.copy(first, first.with_stem(str(number)))
    measure("A new game beside 10,000 saves")
    measure("--resume among 10,000 saves", "--resume")

    measure("A ten-minute search", "solve", "--size", "15", "--seconds", "600")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
