"""Ultimate in the window: what a player sees, reads and hears."""

from itertools import product

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMessageBox

from noughts import Board, Mark, UltimateBoard
from noughts.players.specs import Settings
from noughts.rules.notation import read_moves
from noughts.window import preferences
from noughts.window.entry_list import EntryList
from noughts.window.graph import Graph
from noughts.window.theme import LIGHT
from noughts.window.window import GameWindow
from support import WASTED_MOVE, game_of
from window.driver import WindowDriver

# X wins the top row. After 50 moves it must play in the bottom middle board, between a board of
# O's and one of its own, and the middle left board is drawn.
GAME = read_moves(
    "i8g4b3f9h8f6g8a5b4f2i4i2h6e8d5a4a2c4i1h2d6a7b1e3e7e1d1a3b8f5g5b6f7i3a6c7g1c1g2b5e4d2c6a8c5"
    "h4d3b7f3e9d7a1c3d4c2g6e5e6e2f4h3h5h1i6b2"
)
SENDING_RULE = "Each cell sends the next player to the matching board."
BOARDS = list(product(range(3), repeat=2))


@pytest.fixture
def visit(qtbot):
    def after(count):
        game = game_of(*GAME[:count], board=UltimateBoard())
        return WindowDriver(qtbot, GameWindow(game, dict.fromkeys(Mark, "human"), Settings(0.1)))

    return after


def rimmed(you, colour):
    """The small boards that have a line of this colour, solid or dotted, just above them."""
    picture, wanted = you.board.grab().toImage(), QColor(colour).getRgb()

    def has_rim(row, col):
        cell = you.board.cell_rect(3 * row, 3 * col + 1).toRect()
        above = product(range(cell.left(), cell.right()), range(cell.top() - 8, cell.top()))
        found = (picture.pixelColor(x, y).getRgb() for x, y in above)
        return any(each == pytest.approx(wanted, abs=30) for each in found)

    return [small for small in BOARDS if has_rim(*small)]


def point_at(you, cell):
    you.qtbot.mouseMove(you.board, you.spot(cell))
    you.wait(lambda: you.board.pointed_cell() == cell)


def test_it_is_chosen_remembered_and_named(visit):
    you = visit(0)
    you.choose("Board", "3×3, classic")
    assert you.window.game.board == preferences.last_board() == Board()
    you.choose("Board", "Ultimate")
    assert you.window.game.board == preferences.last_board() == UltimateBoard()
    you.click((4, 4))
    you.pick("How to play")
    assert "picks the small board for the next move" in you.window.findChild(QMessageBox).text()
    you.window.close()  # which waits for the save
    you = visit(0)
    you.type("Ctrl+R")
    assert "Ultimate" in you.window.findChild(EntryList).item(0).text()


def test_a_newcomer_is_shown_the_rule(visit):
    you = visit(0)
    assert you.reads("coach").startswith(f"Win three small boards in a row. {SENDING_RULE}")
    assert (rimmed(you, LIGHT.x), rimmed(you, LIGHT.o)) == (BOARDS, [])
    point_at(you, (3, 5))
    assert you.reads("coach").endswith("This top right cell sends O to the top right board.")
    assert rimmed(you, LIGHT.o) == [(0, 2)]
    you.click((3, 5), (8, 8))
    assert (you.moves, rimmed(you, LIGHT.x), rimmed(you, LIGHT.o)) == ([(3, 5)], [], [(0, 2)])
    assert you.reads("coach") == "X picked a top right cell, so O must play in the top right board."


def test_a_click_between_boards_plays_nothing(visit):
    you = visit(0)
    left, right = you.board.cell_rect(4, 2), you.board.cell_rect(4, 3)
    between = QPointF((left.right() + right.left()) / 2, left.center().y()).toPoint()
    you.qtbot.mouseClick(you.board, Qt.MouseButton.LeftButton, pos=between)
    assert you.moves == []


def test_closed_boards_and_a_free_move(visit):
    you = visit(50)
    assert you.colour_at((7, 7), 0.5, 0.5) == QColor(LIGHT.x)
    assert you.colour_at((7, 0), 0.6, 0.5) == QColor(LIGHT.o)
    assert you.reads_board() == ["Draw"]
    point_at(you, (7, 3))
    assert "gives O a free move: the middle left board is closed" in you.reads("coach")
    assert rimmed(you, LIGHT.o) == [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 1)]


def test_the_keyboard_follows_the_play_and_is_told_where(visit, heard):
    you = visit(0)
    you.type("9")
    assert heard == [
        "X played (3, 5). O must play in the top right board: rows 0 to 2, columns 6 to 8. "
        "O to move"
    ]
    assert you.board.accessibleName().startswith("Board: (1, 7)")
    assert you.reads("coach").endswith("sends X to the centre board.")
    you.type("Left")
    assert you.board.accessibleName() == "Board: (1, 6), empty, top right board"
    assert you.board.accessibleDescription().endswith("sends X to the middle left board.")
    assert rimmed(you, LIGHT.x) == [(1, 0)]
    you.type("Left")
    assert you.board.accessibleDescription().startswith("O must play in the top right board")
    you.type("1")
    assert you.moves == [(3, 5), (2, 6)]


def test_a_hint_wins_and_the_big_line_is_struck(visit):
    you = visit(len(GAME) - 1)
    you.press("Hint")
    you.wait(lambda: "It wins the top left board, and the game." in you.reads("coach"))
    you.click(GAME[-1])
    you.wait(lambda: all("struck" in you.sees((1, col)) for col in range(9)))
    assert you.reads("status") == "X wins!"


@pytest.mark.parametrize("command", ["Copy the position", "Copy the moves"])
def test_copy_and_paste(visit, command):
    you = visit(50)
    board = you.window.game.board
    you.pick(command)
    you.press("New game")
    you.pick("Paste position")
    assert you.window.game.board == board


def test_practice_and_back(visit):
    you = visit(50)
    you.press("Practice on 3×3")
    you.wait(lambda: you.reads("puzzle").startswith("Puzzle 1"))
    assert you.board.accessibleName().startswith("Board: Centre")
    you.press("Back to the game")
    assert rimmed(you, LIGHT.x) == [(2, 1)]


def test_a_click_on_the_graph_goes_to_that_move(visit):
    you = visit(0)
    you.window.display_board(game_of(*WASTED_MOVE, board=you.window.game.board))
    graph = you.window.findChild(Graph)
    assert graph.isHidden()
    you.press("Review")
    you.wait(lambda: "probably a mistake" in you.reads("coach"))
    for number, shown in (0, 0), (9, 8):  # a mistake is shown in the position before it
        spot = graph.point(number).toPoint()
        you.qtbot.mouseClick(graph, Qt.MouseButton.LeftButton, pos=spot)
        assert len(you.window.game.moves) == shown
    assert "Move 9" in you.reads("coach")


def test_a_review_finds_the_missed_win(visit):
    you = visit(62)
    you.window.display_board(game_of(*GAME[62:], board=you.window.game.board))
    you.press("Review")
    you.wait(lambda: "It misses a win that begins at (1, 1)." in you.reads("coach"))
    assert (you.reads("mistakes"), rimmed(you, LIGHT.x)) == (
        "Mistake 1 of 2",
        [(0, 0), (0, 2), (1, 2)],
    )
