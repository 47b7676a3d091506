import sys

import pytest

from support import ROOT, all_positions, example, run


def run_example(name, typed, *python_flags):
    return run(command=[sys.executable, *python_flags, ROOT / "examples" / name], typed=typed)


def test_two_classes_agrees_with_the_library_everywhere():
    own = example("two_classes").GameBoard()
    for board in all_positions():
        own.board = [[board[row, col] or " " for col in range(3)] for row in range(3)]
        assert [own.is_won(mark) for mark in "XO"] == [board.is_won(mark) for mark in "XO"]
        assert own.is_draw() == board.is_draw()


def test_two_classes_stands_alone_and_speaks_the_same_dialogue():
    typed = "\n".join("0010011102") + "\n"
    theirs = run(typed=typed).stdout.split("\n", 1)[1].replace(": \n", ": ")
    assert run_example("two_classes.py", typed, "-S").stdout == theirs


def test_two_classes_asks_until_the_cell_is_legal():
    answers = iter(["1", "1", "-1", "x", "1", "1", "2", "3", "0"])
    own = example("two_classes").GameBoard(lambda prompt: next(answers))
    own.make_a_move("X")
    own.make_a_move("O")
    assert ["".join(row) for row in own.board] == ["   ", " X ", "O  "]


@pytest.mark.parametrize("choice", "12345")
def test_the_runner_plays_every_pairing(choice):
    every_cell = "".join(f"{row} {col}\n" for row in range(3) for col in range(3))
    done = run_example("runner.py", f"9\n{choice}\n{every_cell}")
    endings = {"Player O wins!", "TIE!"} | ({"Player X wins!"} if choice in "123" else set())
    assert done.stdout.splitlines()[-1] in endings
    assert ("Player X: " in done.stdout) == (choice in "124")
