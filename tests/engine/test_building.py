"""The building moves that `hard` prefers with k=6."""

from random import Random

from noughts import Board
from noughts.engine import Clock
from noughts.engine.standard.building import building_bonuses
from noughts.engine.standard.hard import rank_cells
from noughts.engine.standard.move_ordering import candidate_cells
from noughts.engine.standard.position import Position
from noughts.engine.standard.solver import PLAY_TABLE_BYTES, Solver

ROW_OF_FOUR = [(7, 5), (7, 6), (7, 7), (7, 8)]
CORNERS = [(0, 0), (14, 14), (0, 14), (14, 0)]


def position_with(x_cells, o_cells, k=6):
    board = Board(15, k=k)
    for x_cell, o_cell in zip(x_cells, o_cells, strict=True):
        board = board.play(x_cell).play(o_cell)
    return Position.of(board)


def best_move(position):
    clock = Clock(None)
    solver = Solver(position, clock, PLAY_TABLE_BYTES)
    with clock.budget(steps=300):
        cells = rank_cells(position, candidate_cells(position, Random(0)), solver)
    return divmod(cells[0], 15)


def test_a_threat_that_can_be_blocked_is_kept_for_later():
    position = position_with(ROW_OF_FOUR, [(7, 4), *CORNERS[:3]])
    bonuses = building_bonuses(position)
    row, column = best_move(position)
    assert row != 7
    assert bonuses[15 * 7 + 9] < 0 < bonuses[15 * row + column]


def test_no_bonus_outweighs_a_win():
    position = position_with(ROW_OF_FOUR, CORNERS)
    assert best_move(position) in ((7, 4), (7, 9))


def test_there_is_no_building_with_k_5_or_when_the_opponent_is_dangerous():
    assert building_bonuses(position_with(ROW_OF_FOUR[:2], CORNERS[:2], k=5)) == {}
    assert building_bonuses(position_with(CORNERS, ROW_OF_FOUR)) == {}
    cluster = [(6, 6), (6, 7), (7, 6), (7, 7), (8, 8), (7, 8)]
    assert building_bonuses(position_with([*CORNERS, (0, 7), (14, 7)], cluster)) == {}
