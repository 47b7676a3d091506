"""How long the window stalls while `hard` plays itself, and how quickly it follows the mouse.

It uses the display if there is one; set QT_QPA_PLATFORM=offscreen if not.
"""

import os
import tempfile
import time
from itertools import pairwise
from statistics import median

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QApplication

from common import heading, report
from noughts import Board, TicTacToe, UltimateBoard
from noughts.window import BoardDisplay, TicTacToeGUI

MAX_STALL_MS = 50


def measure_stalls() -> None:
    """Watch the event loop for 15 seconds of a game on 15×15, with outcomes shown."""
    window = TicTacToeGUI(TicTacToe(Board(15)), x="hard", o="hard")
    window.show()
    entries = {each.iconText(): each for each in window.findChildren(QAction)}
    entries["Outcomes"].trigger()
    ticks: list[float] = []
    timer = QTimer(interval=1, timeout=lambda: ticks.append(time.perf_counter()))
    QTimer.singleShot(300, timer.start)  # once the window has first been drawn
    QTimer.singleShot(15_500, lambda: QApplication.exit(0))
    QApplication.exec()
    stall_ms = 1000 * max(later - earlier for earlier, later in pairwise(ticks))
    moves = len(window.game.moves)
    report(f"Longest stall in {moves} moves", f"{stall_ms:.0f} ms", stall_ms <= MAX_STALL_MS)
    started = time.perf_counter()
    window.close()
    report("Closing mid-search", f"{1000 * (time.perf_counter() - started):.0f} ms")


def measure_hovering(title: str, board: Board) -> None:
    """Time how long the window takes to be painted again when the mouse enters a cell."""
    window = TicTacToeGUI(TicTacToe(board))
    window.show()
    QApplication.processEvents()
    display, times = window.findChild(BoardDisplay), []
    no_buttons = Qt.MouseButton.NoButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    for cell in board.legal_moves()[:100]:
        point = display.cell_rect(*cell).center()
        started = time.perf_counter()
        QApplication.sendEvent(
            display, QMouseEvent(QEvent.Type.MouseMove, point, point, *no_buttons)
        )
        QApplication.processEvents()
        times.append(time.perf_counter() - started)
    window.close()
    median_ms = 1000 * median(times)
    report(f"Pointing at a cell, {title}", f"{median_ms:.0f} ms", median_ms <= MAX_STALL_MS)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["NOUGHTS_HOME"]:
        heading("Window")
        application = QApplication([])
        measure_stalls()
        measure_hovering("25×25", Board(25))
        measure_hovering("ultimate", UltimateBoard())
