"""Grading CS50 files: a correct one, and the same with faults planted in it."""

import re
import threading
from collections import Counter
from contextlib import closing

import pytest

import oracle
from noughts import Board
from noughts.grading.cs50 import Cs50Examiner
from noughts.processes import ChildError
from support import FIXTURES, all_positions, eventually, processes_marked, write

CORRECT = (FIXTURES / "cs50.py").read_text()
IDS = ["runs", "player", "actions", "result", "winner", "terminal", "utility", "minimax"]
MINIMAX = "def minimax(board):\n"
REFUSAL = "action not in actions(board)"


@pytest.fixture
def examine(tmp_path, home):
    def examine(*edits, timeout=30):
        source = CORRECT
        for old, new in edits:
            assert source.count(old) == 1
            source = source.replace(old, new)
        path = write(tmp_path / "tictactoe.py", source)
        with closing(Cs50Examiner(path, timeout=timeout)) as examiner:
            findings = examiner.run()
        assert (list(findings.checks), findings.main) == (IDS, path)
        assert not processes_marked(home)
        return findings

    return examine


def failed(findings):
    return {name: each.evidence for name, each in findings.checks.items() if each.passed is False}


def board_in(evidence):
    text = re.search(r"^    (\[\[.*?]])$", evidence, re.MULTILINE | re.DOTALL)[1]
    return Board.from_rows(eval(text, {"X": "X", "O": "O", "EMPTY": None}))


def test_a_correct_file_passes_and_minimax_is_asked_each_position_once(examine, tmp_path):
    log = "LOG = open('asked', 'a', buffering=1)\n" + MINIMAX + "    print(board, file=LOG)\n"
    findings = examine((MINIMAX, log))
    assert {(each.passed, each.evidence) for each in findings.checks.values()} == {(True, "")}
    asked = Counter((tmp_path / "asked").read_text().splitlines())
    assert (len(asked), set(asked.values()), findings.note) == (len(all_positions()), {1}, "")


def test_what_the_assignment_leaves_open_is_no_fault(examine):
    findings = examine(
        ("def player(board):\n", "def player(board):\n    assert not terminal(board)\n"),
        ("def utility(board):\n", "def utility(board):\n    assert terminal(board)\n"),
        ("{(i, j) for", "[(i, j) for"),
        ("is EMPTY}", "is EMPTY]"),
        ("winner(board) is not None", "winner(board)"),
        ("sorted(actions(board))", "random.sample(actions(board), len(actions(board)))"),
        ("import copy", "import copy, random\nprint('hello')"),
    )
    assert all(each.passed for each in findings.checks.values())
    assert "a set of tuples" in findings.checks["actions"].evidence
    assert "a boolean" in findings.checks["terminal"].evidence


def test_a_winner_that_stops_at_an_empty_line(examine):
    faults = failed(examine((" != EMPTY:", ":")))
    assert list(faults) == ["winner", "terminal", "utility", "minimax"]
    assert faults["winner"].startswith("`winner` stops at an empty line.\n`winner` returns None")
    rows = oracle.rows_of(board_in(faults["winner"]))
    assert [len(oracle.winning_cells(rows, 3, mark)) for mark in "X."] == [3, 3]
    assert len(oracle.empty_cells(rows)) == 4
    assert "Fix `winner` first" in faults["terminal"]


def test_a_line_that_never_wins_is_named(examine):
    evidence = failed(examine(("*diagonals]", "diagonals[0]]")))["winner"]
    assert evidence.startswith("`winner` misses a win.")
    assert "where X has the diagonal from the top right" in evidence
    assert str(board_in(evidence)).count(".") == 4


def test_faults_that_nothing_else_feels_spoil_nothing_else(examine):
    faults = failed(examine((REFUSAL, "False"), ("        return None\n", "        return 0\n")))
    assert list(faults) == ["result", "minimax"]
    taken, off = faults["result"].split("\n\n")
    assert taken.startswith("`result` accepts a taken cell.")
    assert ("(0, 0)" in taken, str(board_in(taken))) == (True, "X../.../...")
    assert ("(-1, -1)" in off, board_in(off)) == (True, Board())
    assert board_in(faults["minimax"]).is_over()
    assert "Fix" not in faults["minimax"]


def test_a_shallow_copy_and_a_turn_kept_in_a_global(examine):
    faults = failed(
        examine(
            ("copy.deepcopy(board)", "board.copy()"),
            ("def player(board):\n", "turn = O\ndef player(board):\n    global turn\n"),
            ("return X if sum", "turn = O if turn == X else X\n    return turn\n    # "),
        )
    )
    assert list(faults) == ["player", "result", "minimax"]
    assert "keeps the turn in the global `turn`" in faults["player"]
    assert faults["result"].startswith("`result` changes the board that it is given.")


def test_a_move_that_is_not_optimal(examine):
    centre = MINIMAX + "    if not terminal(board) and not board[1][1]: return 1, 1\n"
    faults = failed(examine((MINIMAX, centre)))
    wrong = [
        board
        for board in all_positions()
        if (1, 1) in board.legal_moves()
        and oracle.verdict(board, (1, 1))[0] != oracle.result(board)
    ]
    board = board_in(faults.pop("minimax"))
    assert (board in wrong, faults) == (True, {})
    assert len(board.legal_moves()) == min(len(each.legal_moves()) for each in wrong)


def test_a_value_with_the_move_and_unwritten_functions(examine):
    faults = failed(
        examine(
            (MINIMAX, MINIMAX + "    return 0, (1, 1)\n"),
            ("def utility(", "def utilty("),
            ("def result(board, action):\n", "def result(*_):\n    raise NotImplementedError\n"),
        )
    )
    assert {name: each.splitlines()[0] for name, each in faults.items()} == {
        "result": "`result` is not finished yet.",
        "utility": "The file has no function `utility`.",
        "minimax": "`minimax` returns more than a move.",
    }


def test_a_board_of_its_own_goes_to_a_person(examine):
    findings = examine(("[[EMPTY] * 3 for _ in range(3)]", "[' '] * 9"), ("is EMPTY}", "== ' '}"))
    assert findings.checks["runs"].passed is None
    assert findings.note == "`initial_state` makes its own kind of board."
    assert "Fix `initial_state` first" in failed(findings)["actions"]


def test_a_crash_a_death_and_a_hang_are_each_placed(examine):
    def on(board, function, deed):
        rows = [[None if cell == "." else cell for cell in row] for row in board.split("/")]
        head = f"def {function}(board):\n"
        return head, f"{head}    if board == {rows}:\n        {deed}\n"

    boards = {"player": "XO./.../...", "utility": "XXX/OO./...", "minimax": "XOX/OXO/..."}
    findings = examine(
        on(boards["player"], "player", "1 / 0"),
        on(boards["utility"], "utility", "__import__('os')._exit(3)"),
        on(boards["minimax"], "minimax", "while True: pass"),
        timeout=2,
    )
    faults = failed(findings)
    assert {name: str(board_in(faults[name])) for name in boards} == boards
    assert re.search(r'in result\n.*\n    File "tictactoe.py".*player\n +1 / 0', faults["result"])
    assert "exited with status 3" in faults["utility"]
    assert faults["minimax"].startswith("`minimax` does not return.")


def test_a_minimax_that_may_only_be_slow_is_not_accused(examine):
    slow = MINIMAX + "    if board == initial_state(): __import__('time').sleep(100)\n"
    findings = examine((MINIMAX, slow), timeout=2)
    assert (findings.checks["minimax"].passed, failed(findings)) == (None, {})
    assert "--timeout" in findings.note


@pytest.mark.parametrize(
    ("line", "passed", "words"),
    [
        ("x = (", False, "does not parse"),
        ("input()", False, "input()"),
        ("import gone", None, "gone"),
    ],
)
def test_a_file_that_does_not_run(examine, line, passed, words):
    runs, *others = examine(("import copy", line)).checks.values()
    assert (runs.passed, {each.passed for each in others}) == (passed, {None})
    assert words in runs.evidence


def test_closing_ends_a_run_without_a_verdict(tmp_path, home):
    source = CORRECT + "def player(board):\n    open('up', 'w')\n    while True: pass\n"
    examiner = Cs50Examiner(write(tmp_path / "tictactoe.py", source), timeout=100)
    closer = threading.Thread(
        target=lambda: (eventually((tmp_path / "up").exists), examiner.close())
    )
    closer.start()
    with pytest.raises(ChildError):
        examiner.run()
    closer.join()
    assert not processes_marked(home)
