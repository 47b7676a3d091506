"""Pruning is where solvers go wrong, so each search is held against naive minimax."""

import subprocess
import sys
from collections import Counter
from inspect import signature
from random import Random

import pytest

import oracle
from noughts import Board, NoughtsError, analyze, solve
from noughts.engine import Clock, Solution
from noughts.engine.standard.draw_proofs import erdos_selfridge_holds, has_pairing_strategy
from noughts.engine.standard.position import Position
from noughts.engine.standard.solver import Solver
from noughts.engine.transpositions import TranspositionTable
from noughts.engine.variants import VariantEngine, engine_for
from noughts.rules.variants import VARIANTS, empty_board
from support import all_positions, careful_position

SHAPES = [(4, 3, 3), (3, 5, 3), (4, 4, 3), (4, 4, 4), (5, 4, 4), (4, 6, 4), (5, 5, 4), (7, 3, 4)]


def seeded_positions(seed, count, empty=(5, 9)):
    """Half come from random play, and half are quiet, so that the search has work to do."""
    random = Random(seed)
    while count:
        width, height, k = random.choice(SHAPES)
        marks = width * height - random.randint(*empty)
        if count % 2:
            board = careful_position(random, width, height, k, marks)
        else:
            board = Board(width, height, k=k)
            while marks and not board.is_over():
                board, marks = board.play(random.choice(board.legal_moves())), marks - 1
        if board and not board.is_over():
            count -= 1
            yield board


def assert_exact(board):
    solution = solve(board, seconds=None)
    assert solution.result == oracle.result(board), repr(board)
    reports = analyze(board, seconds=None)
    assert sorted(report.move for report in reports) == list(board.legal_moves())
    for report in reports:
        assert (report.result, report.plies) == oracle.verdict(board, report.move), repr(board)
    rows, mark = oracle.rows_of(board), str(board.turn)
    scores = [oracle.score_of_move(rows, board.k, report.move, mark) for report in reports]
    assert scores == sorted(scores, reverse=True)
    assert oracle.score_of_move(rows, board.k, solution.move, mark) == scores[0]
    return solution.result


def test_every_3x3_position():
    for board in all_positions():
        if board.is_over():
            assert solve(board) == Solution(board.winner() or "draw", None, ())
            assert analyze(board) == []
        else:
            assert_exact(board)


@pytest.mark.parametrize("seed", range(4))
def test_seeded_positions_of_larger_boards(seed):
    results = Counter(assert_exact(board) for board in seeded_positions(seed, 500, (4, 8)))
    assert min(results[each] for each in ("X", "O", "draw")) > 50


def test_deeper_positions_and_symmetric_openings():
    openings = [
        Board(4, 3),
        Board(4, 3, k=4).play((1, 1)).play((1, 2)),
        Board.parse("X..X/O..O/...."),
    ]
    results = {assert_exact(board) for board in [*openings, *seeded_positions(9, 10, (10, 10))]}
    assert results == {"X", "O", "draw"}


def test_each_shortcut_is_sound_by_itself():
    used = Counter()
    for board in seeded_positions(20, 600, (6, 8)):
        position, truth = Position.of(board), oracle.result(board)
        threats = Solver(position, Clock(None), 10**6).threat_search
        claims = {
            "Erdős–Selfridge": (erdos_selfridge_holds(position.my_lines), truth != board.turn),
            "paired": (has_pairing_strategy(position, position.my_lines), truth != board.turn),
            "fours": (threats.any_win_by_fours(position), truth == board.turn),
            "threes": (threats.win_by_threes(position, 3) is not None, truth == board.turn),
            "lost": (threats.loses_to_threes(position, 3), truth == board.turn.other),
        }
        for name, (claimed, is_true) in claims.items():
            assert is_true or not claimed, (name, board)
            used[name] += bool(claimed)
    assert min(used.values()) > 20


def test_no_move_outside_a_zone_stops_its_win():
    random, checked = Random(1), 0
    for _ in range(150):
        position = Position.of(careful_position(random, 7, 7, 4, 8))
        threats = Solver(position, Clock(None), 10**7).threat_search
        if win := threats.win_by_fours(position.passed()):
            for cell in range(49):
                if (position.empty & ~win.zone) >> cell & 1:
                    checked += 1
                    assert threats.win_by_fours(position.play(cell), win.moves, new_chains=99)
    assert checked > 1000


@pytest.mark.parametrize(
    ("width", "height", "k", "result"),
    [
        *[(*shape, "X") for shape in [(4, 3, 3), (4, 4, 3), (6, 5, 4), (6, 6, 4), (25, 25, 3)]],
        *[(*shape, "draw") for shape in [(4, 4, 4), (5, 5, 5), (5, 4, 4), (6, 4, 4), (6, 6, 5)]],
        *[(*shape, "draw") for shape in [(5, 5, 4), (25, 25, 25)]],
    ],
)
def test_known_values(width, height, k, result):
    assert solve(Board(width, height, k=k), seconds=None).result == result


def test_out_of_time_is_unknown_and_never_a_draw():
    for board in (Board(15), Board(9, 4, k=4), Board(7, 7)):
        for seconds in (0, 0.02):
            assert solve(board, seconds=seconds) == Solution("unknown", None, ())
    reports = analyze(Board(15), seconds=0.05)
    assert {(report.result, report.plies) for report in reports} == {("unknown", None)}
    assert (len(reports), reports[0].move) == (225, (7, 7))


def test_forgetting_changes_no_result():
    for board, value in ((Board(5, 4, k=4), 0), (Board(6, 5, k=4), 1)):
        position = Position.of(board)
        assert Solver(position, Clock(None), 20_000).prove(position).value == value


def test_memory_is_bounded():
    memory = TranspositionTable(10)
    for key in range(1000):
        memory.put(key, True)
    assert [key for key in range(1000) if memory.get(key, False)] == list(range(980, 1000))


@pytest.mark.parametrize("seconds", [-1, float("nan"), "1"])
def test_bad_seconds(seconds):
    with pytest.raises(NoughtsError, match="seconds"):
        solve(Board(), seconds=seconds)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_has_an_engine_that_fits_the_protocol(variant):
    engine = engine_for(empty_board(variant=variant))
    for name in ("choose_move", "judge_moves", "solve"):
        _, *parameters = signature(getattr(VariantEngine, name)).parameters
        assert list(signature(getattr(engine, name)).parameters) == parameters


@pytest.mark.parametrize(
    ("code", "loaded"),
    [
        ("import noughts.engine", set()),
        ("solve(Board())", {"results", "standard"}),
        ("solve(UltimateBoard(), seconds=0)", {"results", "ultimate"}),
    ],
)
def test_only_the_engine_that_is_needed_is_loaded(code, loaded):
    script = f"import sys; from noughts import Board, UltimateBoard, solve; {code}; "
    script += "print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    lazy = ("results", "tactics", *VARIANTS)
    assert {each for each in lazy if f"noughts.engine.{each}" in modules} == loaded
