"""Puzzles and warnings, against the oracle."""

from collections import Counter

import pytest

import oracle
from noughts import Board
from noughts.coach import Puzzle
from noughts.coach.analysis import warning
from noughts.coach.composer import CLASSIC_THEMES, compose
from noughts.engine import Verdict
from support import check_answers, open_positions


@pytest.mark.parametrize("theme", CLASSIC_THEMES)
def test_a_3x3_puzzle_asks_what_its_theme_says_in_every_orientation(theme):
    puzzles = [compose(Board(), theme, seed) for seed in range(80)]
    for puzzle in puzzles:
        check_answers(puzzle)
        board, answers = puzzle.board, list(puzzle.answers)
        rows, me, them = oracle.rows_of(board), board.turn, board.turn.other
        assert puzzle.theme == theme
        if theme in ("win", "block"):
            assert answers == oracle.threats(rows, 3, me if theme == "win" else them)
            continue
        assert oracle.threats(rows, 3, me) == oracle.threats(rows, 3, them) == []
        if theme == "fork":
            assert answers == oracle.forks(rows, 3, me)
        else:
            wrong = set(board.legal_moves()) - set(answers)
            assert {oracle.verdict(board, move) for move in wrong} == {(them, 4)}
    assert {move for each in puzzles for move in each.answers} >= {*Board().legal_moves()} - {
        (1, 1)
    }
    assert {each.board.turn for each in puzzles} == {"X", "O"}


@pytest.mark.parametrize(
    "empty", [Board(4, 3), Board(4, k=3), Board(4), Board(5, 3, k=4)], ids=repr
)
@pytest.mark.parametrize("moves", [2, 3])
def test_a_win_in_n_on_a_small_board_is_the_quickest(empty, moves):
    puzzle = compose(empty, f"win-in-{moves}", 1)
    check_answers(puzzle)
    quickest = min(oracle.verdict(puzzle.board, move)[1] for move in puzzle.answers)
    assert puzzle.theme == f"win-in-{(quickest + 1) // 2}"


@pytest.mark.parametrize("moves", [2, 3, 4])
def test_every_move_of_a_15x15_puzzle_is_played_out_to_its_result(moves):
    puzzle = compose(Board(15), f"win-in-{moves}", 1)
    me = puzzle.board.turn
    assert (puzzle.theme, len(puzzle.analysis.reports()[0].line)) == (
        f"win-in-{moves}",
        2 * moves - 1,
    )
    assert (
        0 < len(puzzle.answers) < len(puzzle.analysis.reports()) == len(puzzle.board.legal_moves())
    )
    for report in puzzle.analysis.reports():
        winner = me if report.move in puzzle.answers else me.other
        assert oracle.replay(puzzle.board, report.line)[0] == winner


def test_a_draw_is_a_right_answer_where_no_win_is_known():
    board = Board(4)
    verdicts = [
        Verdict(move, "draw" if move.col else "unknown", None) for move in board.legal_moves()
    ]
    assert Puzzle.of(board, "mistake", verdicts).answers == tuple(board.legal_moves())


def test_a_warning_is_for_just_the_moves_that_lose_at_once_and_need_not():
    warned = Counter()
    for board in open_positions():
        fatal = [m for m in board.legal_moves() if oracle.verdict(board, m)[1] == 2]
        for move in board.legal_moves():
            report = warning(board, move)
            assert bool(report) == (move in fatal and len(fatal) < len(board.legal_moves()))
            assert not report or oracle.replay(board, report.line)[0] == board.turn.other
            warned[bool(report)] += 1
    assert warned[True]
