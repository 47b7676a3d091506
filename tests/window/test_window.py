"""Real widgets, off screen, driven by the mouse and the keyboard."""

import os
import random
import signal
import subprocess
import sys
import threading
import time

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QColor, QKeySequence, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QInputDialog,
    QLabel,
    QMenu,
    QMessageBox,
    QSpinBox,
)

from noughts import Board, Mark, TicTacToe
from noughts.game.autosave import newest_game
from noughts.players.specs import Settings
from noughts.window import BoardDisplay, TicTacToeGUI, preferences
from noughts.window.entry_list import EntryList
from noughts.window.move_list import MoveList
from noughts.window.window import GameWindow
from support import NOUGHTS, eventually, example, game_of, processes_marked, run
from window.driver import WindowDriver

Key = Qt.Key
LOST_BY_O = [(0, 0), (1, 1), (2, 2), (0, 2), (2, 0), (1, 0), (2, 1)]


@pytest.fixture
def visit(qtbot, quick_replies):
    return lambda game=None, **seats: WindowDriver(qtbot, TicTacToeGUI(game, **seats))


@pytest.fixture
def searching(qtbot, home):
    """A window in which hard has begun a very long search."""
    seats = {Mark.X: "human", Mark.O: "hard"}
    you = WindowDriver(qtbot, GameWindow(TicTacToe(Board(15)), seats, Settings(600)))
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
    assert (you.reads("status"), you.reads("wins")) == ("X to move", "1 0")
    you.press("Redo")
    you.type("Return")  # plays again, and the winner now has O
    assert (you.moves, you.reads("wins")) == ([], "0 1")
    assert you.board.accessibleName() == "Board: Centre, empty"
    you.type(*"758914623")
    assert (you.reads("status"), you.reads("draws")) == ("It's a draw", "1 draw")


def test_a_whole_game_by_keyboard(visit):
    you = visit()
    you.type("Return", "Up", "Space", "Up", "Left", "Left", "Enter")
    assert you.moves == [(1, 1), (0, 1), (0, 0)]
    assert you.board.accessibleName() == "Board: Top left, X"
    you.type("Ctrl+Z")
    assert you.board.accessibleName() == "Board: Top left, empty"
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
    assert [you.sees(cell) for cell in [(0, 0), (1, 0), (1, 1), (2, 2)]] == ["X", "O", "O last", ""]
    qtbot.mouseMove(you.board, you.spot((2, 2)))
    you.wait(lambda: you.sees((2, 2)) == "ghost")
    you.type("Down")
    assert you.sees((2, 1)) == "focus"
    you.click((0, 2))
    row = ["X struck", "X struck", "X last struck"]
    you.wait(lambda: [you.sees((0, col)) for col in range(3)] == row)

    light = qapp.palette()
    qapp.setPalette(QPalette(QColor("#222")))
    try:
        you.wait(lambda: you.window.grab().toImage().pixelColor(4, 200).lightness() < 60)
    finally:
        qapp.setPalette(light)


@pytest.mark.parametrize("board", [Board(), Board(10, 8)], ids=repr)
def test_a_cell_painted_alone_looks_as_it_does_in_the_whole(visit, board):
    you = visit(TicTacToe(board.play((0, 0)).play((2, 1))))
    you.press("Outcomes")
    whole = you.board.grab().toImage()
    for cell in [(0, 0), (2, 1), (1, 1), (board.height - 1, board.width - 1)]:
        assert you.looks(cell) == whole.copy(you.board.cell_rect(*cell).toRect())


@pytest.mark.parametrize("side", [3, 25])
def test_pointing_repaints_all_that_it_changes(visit, qtbot, qapp, side):
    """`grab` paints everything afresh, whereas the screen holds only what has been repainted."""
    you = visit(TicTacToe(Board(side).play((1, 0))))
    for cell in [(0, 0), (1, 0), (2, 1), (side - 1, side - 1)]:
        qtbot.mouseMove(you.board, you.spot(cell))
        qapp.processEvents()
        you.type("Up")
        qapp.processEvents()
        qtbot.mouseMove(you.board, you.spot((0, 1)))
        qapp.processEvents()
        on_screen = you.window.screen().grabWindow(you.window.winId()).toImage()
        assert on_screen == you.window.grab().toImage().convertToFormat(on_screen.format())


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
    qtbot.wait(10)  # one turn of the event loop, in which the window is drawn
    played, score = you.moves, you.reads("wins")
    you.wait(lambda: [path.parent.name for path in home.rglob("*.json")] == ["finished"])
    you.window.findChild(MoveList).setCurrentRow(2)
    you.type("PgDown", "PgUp", "PgUp")
    qtbot.wait(100)
    assert (you.moves, you.reads("wins")) == (played[:1], score)
    assert list(newest_game(print, unfinished=False)[0].moves) == played
    you.press("Play on")
    you.wait(lambda: you.window.game.board.is_over())
    you.window.close()
    assert played in [list(TicTacToe.load(path).moves) for path in home.rglob("*.json")]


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


def test_a_hint_for_a_position_that_has_gone_is_dropped(visit, qtbot, home):
    you = visit(TicTacToe(Board(15)))
    you.type("H")
    you.wait(lambda: bool(processes_marked(home)))
    you.click((0, 0))
    assert not processes_marked(home)
    qtbot.wait(50)
    assert you.reads("coach") == ""


def test_sizes_and_players_are_chosen_and_remembered(visit, home):
    assert (preferences.last_board(), preferences.last_spec(Mark.O)) == (Board(), "medium")
    you = visit()
    you.choose("Board", "6×6, 4 in a row")
    assert you.window.game.board == Board(6, k=4)
    you.choose("Board", "Custom board…")
    dialog = you.window.findChild(QDialog)
    for box, value in zip(dialog.findChildren(QSpinBox), (10, 8, 20), strict=True):
        box.setValue(value)
    dialog.accept()
    you.choose("Player O", "Easy")
    assert you.window.game.board == preferences.last_board() == Board(10, 8, k=10)
    assert preferences.last_spec(Mark.O) == "easy"
    (home / "window.ini").write_bytes(b"[General]\no=bot.py\nwidth=99\nk=\xff,\n")
    assert (preferences.last_board(), preferences.last_spec(Mark.O)) == (Board(), "medium")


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
    assert eventually(lambda: not processes_marked(home))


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
    you.press("New game")
    assert (you.moves, you.reads("wins")) == ([], "1 0")


def test_a_stray_key_on_a_drop_down_changes_nothing(visit, qtbot):
    you = visit()
    you.click((0, 0))
    for name in ("Board", "Player X"):
        for key in (Key.Key_End, Key.Key_6, Key.Key_R, Key.Key_Down):
            qtbot.keyClick(box := you.drop_down(name), key)
        assert box.view().isVisible()
        box.hidePopup()
    assert (you.moves, you.window.game.players["X"]) == ([(0, 0)], "human")
    you.drop_down("Board").setFocus()
    you.choose("Board", "15×15, gomoku")
    assert (you.window.focusWidget(), you.window.game.board) == (you.board, Board(15))


def test_friends_give_their_names(visit):
    you = visit()
    you.choose("Player X", "Type a name…")
    dialog = you.window.findChild(QInputDialog)
    dialog.setTextValue(" <b>Ann ")
    dialog.accept()
    assert you.reads("status") == "<b>Ann to move"
    you.click(*LOST_BY_O)
    assert you.reads("status") == "<b>Ann wins!"
    you.press("Rematch")
    assert (you.drop_down("Player O").currentText(), you.reads("wins")) == ("<b>Ann", "0 1")


def test_the_unfinished_game_is_offered_and_my_games_are_listed(visit, home, qtbot):
    you = visit(x="human:Ann", o="human:Ben")
    you.click(*LOST_BY_O)
    you.press("Rematch")
    you.click((2, 1))
    you.window.close()
    os.utime(next(home.glob("finished/*")), (1e9, 1e9))

    you = visit(o="easy")
    you.window.offer_to_continue()
    assert "Ben and Ann, 3×3" in you.reads("coach")
    you.press("Go on with it")
    assert (you.moves, you.reads("status")) == ([(2, 1)], "Ann to move")
    you.type("Ctrl+R")
    games = you.window.findChild(EntryList)
    assert games.item(0).text().startswith("Ben and Ann, 3×3, classic, O to move, Today")
    assert games.item(1).text().startswith("Ann and Ben, 3×3, classic, Ann won, ")
    assert games.item(1).text().endswith(" Sep 2001")
    spot = games.visualItemRect(games.item(1)).center()
    qtbot.mouseClick(games.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    you.wait(lambda: you.reads("mistakes") == "Mistake 1 of 1")
    you.press("Back to the list")
    qtbot.keyClick(games, Qt.Key.Key_Up)
    qtbot.keyClick(games, Qt.Key.Key_Return)
    assert (you.moves, you.board.isVisible(), games.isVisible()) == ([(2, 1)], True, False)


@pytest.mark.parametrize("delay", [0, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.45, 0.6])
def test_ctrl_c_at_any_moment_of_opening_is_a_quiet_exit(delay):
    code = """if True:
        import sys, noughts.__main__ as command
        class Tell:  # once our own code is under way: what comes before is Python's affair
            def find_spec(name, *_):
                if name == "noughts.cli": print(flush=True)
        sys.meta_path.insert(0, Tell)
        command.main()"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, "gui"], **pipes) as window:
        window.stdout.readline()
        time.sleep(delay)
        window.send_signal(signal.SIGINT)
        assert b"Traceback" not in window.communicate(timeout=60)[1]
    assert window.returncode == 130


def test_a_pasted_diagram_is_one_key_from_a_hint_and_copies_back(visit, qapp):
    you = visit(o="hard")
    qapp.clipboard().setText(" X | X |\n---+---+---\n   | O |\n---+---+---\n   |   |")
    you.type("Ctrl+V", "H")
    you.wait(lambda: you.sees((0, 2)) == "hint")
    you.type("Ctrl+C")
    assert qapp.clipboard().text() == "XX./.O./..."
    qapp.clipboard().setText("H8 I9")
    you.type("Ctrl+V", "Ctrl+Shift+C")
    assert (you.moves, qapp.clipboard().text()) == ([(7, 7), (8, 8)], "h8i9")
    qapp.clipboard().setText("<b>hello")
    you.type("Ctrl+V")
    assert "A position looks like" in you.window.findChild(QMessageBox).text()
    assert len(you.moves) == 2


def test_what_a_screen_reader_is_told(visit, heard):
    you = visit()
    for name in ("Player X", "Player O", "Board"):
        face = QAccessible.queryAccessibleInterface(you.drop_down(name))
        ((label, _),) = face.relations(QAccessible.RelationFlag.Label)
        assert label.text(QAccessible.Text.Name) == name
    heard.clear()
    you.click((0, 0), (1, 1), (1, 1), (1, 1))
    you.press("Undo")
    assert heard == [
        "X played the top left corner. O to move",
        "O played the centre. X to move",
        "The centre is taken by O.",
        "The centre is taken by O.",
        "Now at move 1. X played the top left corner. O to move",
    ]
    you.press("Hint")
    you.wait(lambda: "the centre" in heard[-1])


def test_hards_thinking_time_is_chosen_and_remembered(qtbot):
    def opened(board):
        window = GameWindow(TicTacToe(board), {Mark.X: "human", Mark.O: "hard"})
        window.restore_thinking_time()
        return WindowDriver(qtbot, window)

    you = opened(Board(15))
    times = you.drop_down("Thinking time")
    assert times.isVisible() and times.currentText() == "Hard thinks 1 s"
    you.choose("Thinking time", "Hard plays at once")
    you.choose("Board", "3×3, classic")
    assert not times.isVisible()
    you = opened(Board())
    you.choose("Board", "15×15, gomoku")
    assert you.drop_down("Thinking time").currentText() == "Hard plays at once"


def test_the_board_can_be_used_alone(qtbot):
    qtbot.addWidget(board := BoardDisplay())
    board.show()
    with qtbot.waitSignal(board.chosen) as chosen:
        spot = board.cell_rect(2, 1).center().toPoint()
        qtbot.mouseClick(board, Qt.MouseButton.LeftButton, pos=spot)
    assert chosen.args == [2, 1]


def test_controls_follow_the_views_actions(visit):
    def enabled_buttons():
        return {button.text() for button in you.buttons() if button.isEnabled()}

    you = visit()
    always = {"My games", "Learn"}
    assert enabled_buttons() == always | {"Hint", "New game"}
    you.click(*LOST_BY_O)
    assert enabled_buttons() >= always | {"Undo", "Review", "Rematch"}
    assert [button.text() for button in you.buttons() if button.property("primary")] == ["Rematch"]
    you.type("Ctrl+E")
    you.press("Practice")
    you.wait(lambda: enabled_buttons() == always | {"Hint", "Back to the game"})
    assert not you.menu_entry("New game").isVisible()
    you.type("Esc")
    assert you.menu_entry("New game").isEnabled() and you.menu_entry("Outcomes").isChecked()
    assert not you.menu_entry("Redo").isEnabled()


def test_a_double_click_repeats_an_action_but_never_does_the_one_that_takes_its_place(visit):
    def double_click(title):
        (button,) = [each for each in you.buttons() if each.text() == title]
        spot = button.mapTo(you.window, button.rect().center())
        QTest.mouseDClick(you.window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)

    you = visit()
    you.click(*LOST_BY_O[:4])
    double_click("Undo")
    assert you.moves == LOST_BY_O[:2]
    you.type("PgDown", "PgDown")
    you.click(*LOST_BY_O[4:])
    pressed = []
    you.menu_entry("New game").triggered.connect(pressed.append)
    double_click("Rematch")
    assert (you.reads("wins"), pressed) == ("0 1", [])


def test_every_menu_entry_has_a_mnemonic_of_its_own(visit):
    you = visit()
    you.click((0, 0))
    you.type("PgUp")
    you.press("New game")
    you.window.offer_to_continue()
    you.press("Practice")  # by now, every entry has had its label
    for menu in you.window.menuBar().findChildren(QMenu):
        labels = [entry.text() for entry in menu.actions() if not entry.isSeparator()]
        mnemonics = {QKeySequence.mnemonic(label).toString() for label in labels} - {""}
        assert len(mnemonics) == len(labels), labels


def test_a_choice_that_is_refused_is_explained_and_put_back(visit):
    you = visit(TicTacToe(Board(15)), o=f"engine:{sys.executable}")
    you.choose("Board", "Ultimate")
    assert "standard boards only" in you.window.findChild(QMessageBox).text()
    assert you.drop_down("Board").currentText() == "15×15, gomoku"
    assert preferences.last_board() == Board()


def test_the_last_releases_preferences_are_read(qtbot, home):
    (home / "window.ini").write_text(
        "[General]\nheight=6\nk=4\no=hard\nseconds=0.1\nvariant=standard\nwarn=true\nwidth=7\n"
        "x=human:Ann\n"
    )
    specs = {mark: preferences.last_spec(mark) for mark in Mark}
    you = WindowDriver(qtbot, GameWindow(TicTacToe(preferences.last_board()), specs))
    you.window.restore_thinking_time()
    lists = ("Player X", "Player O", "Board", "Thinking time")
    chosen = [you.drop_down(name).currentText() for name in lists]
    assert chosen == ["Ann", "Hard", "7×6, 4 in a row", "Hard thinks 0.1 s"]
    assert you.menu_entry("Warn me").isChecked()
