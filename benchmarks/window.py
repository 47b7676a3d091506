"""The longest stall of the window's event loop while `hard` plays itself on 15×15.

It uses the display if there is one; set QT_QPA_PLATFORM=offscreen if not.
"""

import os
import tempfile
import time
from itertools import pairwise

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPushButton

from common import heading, report
from noughts import Board, TicTacToe
from noughts.window import TicTacToeGUI


def main() -> None:
    heading("Window")
    app = QApplication([])
    window = TicTacToeGUI(TicTacToe(Board(15)), x="hard", o="hard")
    window.show()
    next(b for b in window.findChildren(QPushButton) if b.text() == "Outcomes").click()
    beats: list[float] = []
    pulse = QTimer(interval=1, timeout=lambda: beats.append(time.perf_counter()))
    QTimer.singleShot(300, pulse.start)  # once the window has first been drawn
    QTimer.singleShot(15_500, lambda: app.exit(0))
    app.exec()
    stall = 1000 * max(later - earlier for earlier, later in pairwise(beats))
    report(f"Longest stall in {len(window.game.moves)} moves", f"{stall:.0f} ms", stall <= 50)
    started = time.perf_counter()
    window.close()
    report("Closing mid-search", f"{1000 * (time.perf_counter() - started):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["NOUGHTS_HOME"]:
        main()
