"""Grading a CS50 file, against the file's own minimax answering once in every position.

With no arguments it times two files of its own. It takes the paths of others, which it runs.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from common import heading, report
from noughts.grading.cs50 import Cs50Examiner

SOLUTION = Path(__file__).parent.parent / "tests" / "fixtures" / "cs50.py"
MINIMAX_ONLY_SCRIPT = """
import runpy, sys
student = runpy.run_path(sys.argv[1])
layer = [student["initial_state"]()]
while layer:
    following = {}
    for board in layer:
        student["minimax"](board)
        for action in [] if student["terminal"](board) else student["actions"](board):
            after = student["result"](board, action)
            following[str(after)] = after
    layer = following.values()
"""


def run_minimax_only(path: Path) -> None:
    subprocess.run(
        [sys.executable, "-c", MINIMAX_ONLY_SCRIPT, path], stdout=subprocess.DEVNULL, check=True
    )


def run_grader(path: Path) -> None:
    with closing(Cs50Examiner(path, timeout=120)) as examiner:
        assert examiner.run().checks["minimax"].passed, "a wrong minimax is not asked everything"


def processor_seconds(work: Callable[[Path], None], path: Path) -> float:
    """Seconds of processor time, in this process and its children together."""
    before = sum(os.times()[:4])
    work(path)
    return sum(os.times()[:4]) - before


def compare(name: str, path: Path, *, has_target: bool = True) -> None:
    """Time a file alone and graded, in turns, so that a busy spell of the machine falls on both."""
    runs = [
        [processor_seconds(work, path) for work in (run_minimax_only, run_grader)] for _ in range(2)
    ]
    own, ours = map(min, zip(*runs, strict=True))
    figure = f"{ours:.1f} s against {own:.1f} s; {ours / own:.2f}x"
    report(name, figure, ours <= 1.3 * own if has_target else None)


def main() -> None:
    heading("CS50 files")
    for name in sys.argv[1:]:
        compare(name, Path(name))
    if not sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            plain = Path(folder, "tictactoe.py")
            plain.write_text(SOLUTION.read_text().replace("@cache\n", ""))
            compare("Plain minimax", plain)
        compare("Minimax that remembers", SOLUTION, has_target=False)


if __name__ == "__main__":
    main()
