"""Real widgets, off screen, driven by the mouse and the keyboard."""

import os
import random
import signal
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QKeySequence, QPalette
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QListWidget,
    QMessageBox,
    QPushButton,
    QSpinBox,
)

from noughts import Board, Mark, TicTacToe
from noughts.game.autosave import newest_game
from noughts.players.seats import Settings
from noughts.window import BoardDisplay, TicTacToeGUI, choices, table
from noughts.window.start import open_window
from support import NOUGHTS, eventually, example, game_of, processes_marked, run

Key = Qt.Key
LOST_BY_O = [(0, 0), (1, 1), (2, 2), (0, 2), (2, 0), (1, 0), (2, 1)]


class Visitor:
    """Uses a window only as a person could."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.board = window.findChild(BoardDisplay)
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()

    def spot(self, cell):
        return self.board.cell_rect(*cell).center().toPoint()

    def click(self, *cells):
        for cell in cells:
            self.qtbot.mouseClick(self.board, Qt.MouseButton.LeftButton, pos=self.spot(cell))

    def press(self, title):
        buttons = self.window.findChildren(QPushButton)
        (found,) = [each for each in buttons if each.text() == title and each.isVisible()]
        self.qtbot.mouseClick(found, Qt.MouseButton.LeftButton)

    def type(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            self.qtbot.keyClick(self.board, combination.key(), combination.keyboardModifiers())

    def choose(self, name, title):
        (box,) = [b for b in self.window.findChildren(QComboBox) if b.accessibleName() == name]
        box.setCurrentText(title)
        box.activated.emit(box.currentIndex())

    def reads(self, name):
        return " ".join(label.text() for label in self.window.findChildren(QLabel, name))

    def wait(self, condition):
        self.qtbot.waitUntil(condition, timeout=20_000)

    def looks(self, cell):
        return self.board.grab(self.board.cell_rect(*cell).toRect()).toImage()

    @property
    def moves(self):
        return list(self.window.game.moves)


@pytest.fixture
def visit(qtbot, monkeypatch):
    monkeypatch.setattr(table, "REPLY_PACE", 0.01)
    monkeypatch.setattr(table, "WATCHING_PACE", 0.01)
    return lambda game=None, **seats: Visitor(qtbot, TicTacToeGUI(game, **seats))


@pytest.fixture
def searching(qtbot, home):
    """A window in which hard has begun a very long search."""
    seats = {Mark.X: "human", Mark.O: "hard"}
    you = Visitor(qtbot, open_window(TicTacToe(Board(15)), seats, Settings(600), 1, None))
    you.click((7, 7))
    you.wait(lambda: bool(processes_marked(home)))
    assert you.reads("status") == "O is thinking…"
    return you


def test_a_whole_game_by_mouse_and_the_score(visit):
    you = visit()
    assert you.reads("status") == "X to move"
    you.click((0, 0), (0, 0))
    assert (you.moves, you.reads("status")) == ([(0, 0)], "O to move")
    you.click(*LOST_BY_O[1:], (0, 1))
    assert (you.moves, you.reads("status"), you.reads("wins")) == (LOST_BY_O, "X wins!", "1 0")
    you.press("Undo")
    assert (you.reads("status"), you.reads("wins")) == ("X to move", "0 0")
    you.press("Redo")
    you.press("Play again")
    assert (you.moves, you.reads("wins")) == ([], "1 0")
    you.type(*"758914623")
    assert (you.reads("status"), you.reads("caption")) == ("It's a draw", "1 draw")


def test_a_whole_game_by_keyboard(visit):
    you = visit()
    you.type("Return", "Up", "Space", "Up", "Left", "Left", "Enter")
    assert you.moves == [(1, 1), (0, 1), (0, 0)]
    assert you.board.accessibleName() == "Board, row 0, column 0: X"
    you.type("Ctrl+Z")
    assert you.board.accessibleName() == "Board, row 0, column 0: empty"
    you.type("Ctrl+Y", "Num+1", "Num+3")
    assert you.window.findChild(QLabel, "status").accessibleName() == "X wins!"
    you.type("Ctrl+N")
    assert you.moves == []


def test_a_double_click_that_slips_is_one_mark(visit, qtbot):
    you = visit()
    you.click((0, 0))
    qtbot.mouseDClick(you.board, Qt.MouseButton.LeftButton, pos=you.spot((0, 0)))
    qtbot.mouseClick(you.board, Qt.MouseButton.RightButton, pos=you.spot((1, 1)))
    qtbot.mouseClick(you.board, Qt.MouseButton.LeftButton, pos=QPoint(1, 1))
    assert you.moves == [(0, 0)]


@pytest.mark.parametrize("board", [Board(), Board(10, 8), Board(3, 25)], ids=["3", "10x8", "tall"])
def test_cells_are_square_and_inside_at_any_size(visit, board):
    you = visit(TicTacToe(board))
    corner = board.height - 1, board.width - 1
    for size in ((300, 300), (1500, 500), (700, 1100)):
        you.window.resize(*size)
        for cell in ((0, 0), corner):
            rect = you.board.cell_rect(*cell)
            assert rect.width() == rect.height() > 5
            assert you.board.rect().contains(rect.toRect())
    you.click(corner)
    assert you.moves == [corner]


def test_what_is_painted(visit, qtbot, qapp):
    you = visit(game_of((0, 0), (1, 0), (0, 1), (1, 1)))
    empty, plain_x = you.looks((2, 2)), you.looks((0, 0))
    assert plain_x != empty
    assert you.looks((1, 1)) != you.looks((1, 0))  # the last move stands out
    qtbot.mouseMove(you.board, you.spot((2, 2)))
    you.wait(lambda: you.looks((2, 2)) != empty)
    you.click((0, 2))
    you.wait(lambda: you.looks((0, 0)) != plain_x)  # struck through

    light = qapp.palette()
    qapp.setPalette(QPalette(QColor("#222")))
    try:
        you.wait(lambda: you.window.grab().toImage().pixelColor(4, 200).lightness() < 60)
    finally:
        qapp.setPalette(light)


@pytest.mark.parametrize("board", [Board(), Board(10, 8)], ids=repr)
def test_a_cell_painted_alone_looks_as_it_does_in_the_whole(visit, board):
    you = visit(TicTacToe(board.play((0, 0)).play((2, 1))))
    you.press("Show outcomes")
    whole = you.board.grab().toImage()
    for cell in [(0, 0), (2, 1), (1, 1), (board.height - 1, board.width - 1)]:
        assert you.looks(cell) == whole.copy(you.board.cell_rect(*cell).toRect())


def test_playing_the_computer(visit):
    you = visit(o="hard")
    you.click((0, 0), (2, 2))  # the second click comes in the computer's turn
    you.wait(lambda: you.reads("status") == "Your turn, X")
    assert you.moves == [(0, 0), (1, 1)]
    you.press("Undo")
    assert you.moves == []
    you.press("Swap sides")
    you.wait(lambda: you.reads("status") == "Your turn, O")
    assert you.window.game.players == {"X": "hard", "O": "human"}


def test_stepping_through_a_game_loses_nothing(visit, qtbot, home):
    you = visit(x="easy", o="random")
    you.wait(lambda: you.window.game.board.is_over())
    played, score = you.moves, you.reads("wins")
    you.wait(lambda: [path.parent.name for path in home.rglob("*.json")] == ["finished"])
    you.window.findChild(QListWidget).setCurrentRow(2)
    you.type("PgDown", "PgUp", "PgUp")
    qtbot.wait(100)
    assert (you.moves, you.reads("wins")) == (played[:1], score)
    assert list(newest_game(print, unfinished=False)[0].moves) == played
    you.press("Play from here")
    you.wait(lambda: you.window.game.board.is_over())


@pytest.mark.parametrize(
    ("act", "left"),
    [
        (lambda you: you.press("Undo"), []),
        (lambda you: you.press("New game"), []),
        (lambda you: you.choose("Player O", "Human"), [(7, 7)]),
        (lambda you: you.window.close(), [(7, 7)]),
    ],
    ids=["undo", "new", "player", "close"],
)
def test_a_search_is_dropped_and_its_process_ended(searching, qtbot, home, act, left):
    act(searching)
    assert not processes_marked(home)
    qtbot.wait(450)
    assert searching.moves == left


def test_a_search_yields_the_processor_to_the_window(searching, home):
    ours = os.getpriority(os.PRIO_PROCESS, 0)

    def is_yielding(pid):
        return os.getsid(pid) == os.getsid(0) and os.getpriority(os.PRIO_PROCESS, pid) > ours

    searching.wait(lambda: any(map(is_yielding, processes_marked(home))))


def test_hint_and_outcomes(visit):
    you = visit(game_of(*LOST_BY_O[:3]))
    plain = you.looks((0, 2))
    you.press("Hint")
    you.wait(lambda: you.reads("coach").startswith("Try (0, 1). Threatens"))
    you.press("Show outcomes")
    assert you.looks((0, 2)) != plain
    you.type("Up", "Right")
    assert you.reads("coach").startswith("(0, 2): X must block at (2, 0)")
    assert "X must block" in you.board.accessibleDescription()


def test_a_hint_for_a_position_that_has_gone_is_dropped(visit, qtbot, home):
    you = visit(TicTacToe(Board(15)))
    you.type("H")
    you.wait(lambda: bool(processes_marked(home)))
    you.click((0, 0))
    assert not processes_marked(home)
    qtbot.wait(50)
    assert you.reads("coach") == ""


def test_the_jump_to_where_the_game_turned(visit):
    you = visit(game_of(*LOST_BY_O), x="hard")
    you.press("Where it turned")
    you.wait(lambda: you.reads("coach").startswith("Move 4: O played (0, 2)"))
    assert (you.moves, list(you.window.game.undone)) == (LOST_BY_O[:4], LOST_BY_O[4:])


def test_sizes_and_players_are_chosen_and_remembered(visit, home):
    assert (choices.last_board(), choices.last_seat(Mark.O)) == (Board(), "medium")
    you = visit()
    you.choose("Board size", "6×6, four in a row")
    assert you.window.game.board == Board(6, k=4)
    you.choose("Board size", "Custom…")
    dialog = you.window.findChild(QDialog)
    for box, value in zip(dialog.findChildren(QSpinBox), (10, 8, 20), strict=True):
        box.setValue(value)
    dialog.accept()
    you.choose("Player O", "Easy")
    assert you.window.game.board == choices.last_board() == Board(10, 8, k=10)
    assert choices.last_seat(Mark.O) == "easy"
    (home / "window.ini").write_bytes(b"[General]\no=bot.py\nwidth=99\nk=\xff,\n")
    assert (choices.last_board(), choices.last_seat(Mark.O)) == (Board(), "medium")


def test_open_and_save(visit, tmp_path, monkeypatch):
    path = tmp_path / "<b>game.json"
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))
    you = visit(o="easy")
    you.type("Ctrl+S")
    assert TicTacToe.load(path).players["O"] == "easy"

    game = game_of((1, 1))
    game.players["O"] = "bot.py"
    game.save(path)
    you.type("Ctrl+O")
    assert (you.moves, you.reads("status")) == ([(1, 1)], "O to move")

    path.write_text("{")
    you.type("Ctrl+O")
    message = you.window.findChild(QMessageBox)
    assert "<b>game.json" in message.text()
    assert message.textFormat() == Qt.TextFormat.PlainText
    assert you.moves == [(1, 1)]


def test_a_game_begun_in_the_window_goes_on_in_the_terminal(visit):
    you = visit(o="hard")
    you.click((0, 0))
    you.wait(lambda: len(you.moves) == 2)
    you.window.close()
    assert "O (hard) plays (0, 2)" in run("--resume", typed="0 1\nq\n").stdout


def test_a_data_folder_that_cannot_be_written_is_said(visit, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NOUGHTS_HOME", str(tmp_path / "file" / "games"))
    you = visit(o="easy")
    you.click((1, 1))
    you.wait(lambda: len(you.moves) == 2 and "not being saved" in you.reads("coach"))


def test_play_goes_on_while_the_disk_is_stuck_and_every_game_is_saved(visit, home, monkeypatch):
    disk = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: disk.wait(20))
    you = visit()
    you.click((0, 0), (1, 1))
    you.press("Undo")
    you.press("New game")
    you.click((2, 2))
    assert (you.moves, list(home.rglob("*.json"))) == ([(2, 2)], [])
    disk.set()
    you.window.close()
    games = map(TicTacToe.load, home.rglob("*.json"))
    assert {(g.moves, g.undone) for g in games} == {(((0, 0),), ((1, 1),)), (((2, 2),), ())}


def test_display_board_follows_a_program(visit):
    you = visit()
    you.window.game.put_mark(1, 1)
    you.window.display_board(you.window.game)
    assert you.reads("status") == "O to move"
    you.window.display_board(other := game_of(*LOST_BY_O))
    assert (you.window.game, you.reads("status")) == (other, "X wins!")


def test_the_command_resumes_and_ctrl_c_leaves_nothing_behind(home):
    game = game_of((7, 7), board=Board(15))
    game.players["O"] = "hard"
    (home / "unfinished").mkdir()
    game.save(home / "unfinished" / "game.json")
    with subprocess.Popen([*NOUGHTS, "gui", "--resume", "--seconds", "600"]) as window:
        assert eventually(lambda: len(processes_marked(home)) == 2)
        window.send_signal(signal.SIGINT)
    assert window.returncode == 130
    assert not processes_marked(home)


@pytest.mark.parametrize(
    ("platform", "qt", "advice"),
    [
        (None, None, "no display"),
        ("nonsense", None, "QT_QPA_PLATFORM=nonsense"),
        ("xcb", None, "display cannot be reached|apt install"),
        (None, "ModuleNotFoundError('PySide6')", "./run gui"),
        (None, "ImportError('libEGL.so.1: cannot open shared object file')", "apt install libegl1"),
    ],
)
def test_what_is_missing_is_said_in_a_line_or_two(tmp_path, monkeypatch, platform, qt, advice):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    if platform:
        monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    if qt:
        (tmp_path / "PySide6.py").write_text(f"raise {qt}")
    done = run("gui", command=[sys.executable, "-m", "noughts"], cwd=tmp_path)
    assert done.returncode == 2
    assert any(part in done.stderr for part in advice.split("|"))
    assert len(done.stderr.splitlines()) <= 2


def test_the_five_classes_example(qtbot):
    five, messages = example("five_classes"), set()
    random.seed(0)
    for _ in range(40):
        game = five.TicTacToe()
        qtbot.addWidget(game.display)
        blank = game.display.grab().toImage()
        for row, col in random.sample(Board().legal_moves(), 9):
            before = game.get_board()
            spot = QPoint(col * five.CELL + 60, row * five.CELL + 60)
            qtbot.mouseClick(game.display, Qt.MouseButton.LeftButton, pos=spot)
            if (row, col) in before.legal_moves():
                assert game.get_board()[row, col] == "X"
            else:
                assert game.get_board() == before
        assert game.display.grab().toImage() != blank
        messages.add((game.get_board().winner(), game.message))
    assert messages == {("X", "You win!"), ("O", "The computer wins."), (None, "It's a draw.")}


def test_a_bot_plays_and_its_forfeit_is_shown_as_plain_text(visit, tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "def choose_move(board):\n    assert not board[0, 0], '<b>taken'\n    return 0, 0"
    )
    you = visit(o=str(bot))
    you.click((1, 1))
    you.wait(lambda: you.reads("status") == "Your turn, X")
    you.click((2, 2))
    you.wait(lambda: you.reads("status") == "O forfeits")
    assert "<b>taken (bot.py, line 2)" in you.reads("coach")
    you.press("Play again")
    assert (you.moves, you.reads("wins")) == ([], "1 0")
