"""What the CS50 AI assignment asks of each function.

A judge calls the student's function once, and returns what is wrong for the student to read, or
None. The first line of that is the same for everyone with the same fault.
"""

import contextlib
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice, product
from typing import Any, NamedTuple

from noughts.coach import analyze
from noughts.engine.minimax import outcome
from noughts.grading.cs50_words import Question, lines_of, literal, question_text, shown
from noughts.players.bot_host import as_lists
from noughts.rules import Board
from noughts.text import listed

Function = Callable[..., Any]

FUNCTIONS = "player", "actions", "result", "winner", "terminal", "utility", "minimax"
CELLS = list(product(range(3), range(3)))
OFF_THE_BOARD = (-1, -1), (-1, 0), (0, -1), (3, 0), (0, 3)


class Rule(NamedTuple):
    """One demand on a function, and the questions that test it, simplest first."""

    function: str
    questions: Callable[[], Sequence[Question]]
    judge: Callable[[Function, Question], str | None]
    is_basic: bool = True  # whether to break it would mislead the functions that call this one
    is_advice: bool = False  # whether it may be broken, as the game works all the same


@cache
def _every_board() -> list[Question]:
    """The 5,478 positions that a game can reach, with the fewest marks first."""
    found, layer = [], [Board()]
    while layer:
        found += layer
        layer = list({board.play(move): 0 for board in layer for move in board.legal_moves()})
    return [Question(board) for board in found]


def _start() -> list[Question]:
    return [Question(Board())]


@cache
def _open() -> list[Question]:
    return [each for each in _every_board() if not each.board.is_over()]


@cache
def _finished() -> list[Question]:
    return [each for each in _every_board() if each.board.is_over()]


@cache
def _endings_first() -> list[Question]:
    """For a search, the simplest boards are those with the fewest moves left."""
    return sorted(_open(), key=lambda each: len(each.board.legal_moves()))


@cache
def _legal_moves() -> list[Question]:
    return [Question(b, cell) for b, _ in _open() for cell in CELLS if cell in b.legal_moves()]


@cache
def _taken_cells() -> list[Question]:
    return [Question(b, cell) for b, _ in _open() for cell in CELLS if cell not in b.legal_moves()]


@cache
def _off_the_board() -> list[Question]:
    return [Question(board, cell) for board, _ in _open() for cell in OFF_THE_BOARD]


def _initial_state(function: Function, question: Question) -> str | None:
    answer = function()
    if not isinstance(answer, list) or not _equals(answer, _lists(question.board)):
        return (
            "`initial_state` makes its own kind of board.\n"
            f"It returns {shown(answer)}. Every function is given a list of three lists of "
            f'"X", "O" and EMPTY, which is None. Use that board throughout, starting from:\n'
            f"{literal(question.board)}"
        )
    if len(set(map(id, answer))) < 3:
        return (
            "`initial_state` uses one list for several rows.\n"
            "A mark in one of them shows in the others too. Make a new list for each row."
        )
    return None


def _player(function: Function, question: Question) -> str | None:
    answer, turn = function(_lists(question.board)), question.board.turn
    if _equals(answer, turn):
        return None
    return _wrong("player", "names the wrong player", question, answer, f"return {turn.value!r}")


def _actions(function: Function, question: Question) -> str | None:
    answer, right = function(_lists(question.board)), question.board.legal_moves()
    with contextlib.suppress(TypeError, ValueError):
        if sorted(map(tuple, islice(answer, 10))) == list(right):
            return None
    remedy = f"return the set of the empty cells as (row, column): {listed(right)}"
    return _wrong("actions", "does not give the empty cells", question, answer, remedy)


def _actions_are_a_set(function: Function, question: Question) -> str | None:
    if isinstance(function(_lists(question.board)), set | frozenset):
        return None
    return "The cells are right, though the assignment asks for a set of tuples."


def _result(function: Function, question: Question) -> str | None:
    board, action = question
    assert action
    given, right = _lists(board), board.play(action)
    answer = function(given, action)
    if not _equals(given, _lists(board)):
        return (
            "`result` changes the board that it is given.\n"
            f"{question_text('result', question, f'changes its argument to {shown(given)}')}\n"
            "Mark a copy instead. Use copy.deepcopy(board), as board.copy() shares the rows."
        )
    with contextlib.suppress(TypeError):
        if _equals(list(map(list, answer)), _lists(right)):
            return None
    flaw = _wrong("result", "returns the wrong board", question, answer, f"put {board.turn} there")
    return f"{flaw} That gives:\n{literal(right)}"


def _result_refuses(function: Function, question: Question) -> str | None:
    try:
        answer = function(_lists(question.board), question.action)
    except (Exception, SystemExit):
        return None
    if question.action in CELLS:
        return _wrong("result", "accepts a taken cell", question, answer, "raise an exception")
    flaw = _wrong("result", "accepts a move off the board", question, answer, "raise an exception")
    return f"{flaw} Check that both numbers are 0, 1 or 2: Python takes -1 for the last index."


def _winner(function: Function, question: Question) -> str | None:
    answer, winner = function(_lists(question.board)), question.board.winner()
    if _equals(answer, winner):
        return None
    if not winner:
        return _wrong("winner", "is not None when nobody has won", question, answer, "return None")
    remedy = f"return {winner.value!r}"
    if answer is not None:
        return _wrong("winner", "names the wrong winner", question, answer, remedy)
    if _needs_no_empty_line(function):
        flaw = _wrong("winner", "stops at an empty line", question, answer, remedy)
        return f"{flaw} Three EMPTY cells are equal too, so pass over such a line and look on."
    return _wrong("winner", "misses a win", question, answer, remedy)


def _needs_no_empty_line(winner: Function) -> bool:
    """Whether `winner` sees every win on the boards that have no empty line."""
    boards = [board for board, _ in _finished() if not lines_of(board, None)]
    with contextlib.suppress(Exception):
        return all(_equals(winner(_lists(board)), board.winner()) for board in boards)
    return False


def _terminal(function: Function, question: Question) -> str | None:
    answer, is_over = function(_lists(question.board)), question.board.is_over()
    with contextlib.suppress(ValueError):  # an array is neither true nor false
        if bool(answer) == is_over:
            return None
    fault = "misses the end of a game" if is_over else "ends a game too soon"
    return _wrong("terminal", fault, question, answer, f"return {is_over}")


def _terminal_is_boolean(function: Function, question: Question) -> str | None:
    if _equals(answer := function(_lists(question.board)), question.board.is_over()):
        return None
    return f"It works, though it returns {shown(answer)} where the assignment asks for a boolean."


def _utility(function: Function, question: Question) -> str | None:
    answer = function(_lists(question.board))
    right = {"X": 1, "O": -1, None: 0}[question.board.winner()]
    if _equals(answer, right):
        return None
    return _wrong("utility", "gives the wrong value", question, answer, f"return {right}")


def _minimax(function: Function, question: Question) -> str | None:
    board = question.board
    answer = function(_lists(board))
    try:
        after = board.play(answer)
    except (TypeError, ValueError):
        if isinstance(answer, tuple | list) and any(isinstance(x, tuple | list) for x in answer):
            remedy = "return only the move, as (row, column). Let a helper return the value"
            return _wrong("minimax", "returns more than a move", question, answer, remedy)
        remedy = "return an empty cell as (row, column)"
        return _wrong("minimax", "does not return a legal move", question, answer, remedy)
    if -outcome(after) == outcome(board):
        return None
    reports = analyze(board, seconds=None)
    played = next(each for each in reports if board.play(each.move) == after)
    best = [each.move for each in reports if each.result == reports[0].result]
    remedy = f"return {listed(best, 'or')}"
    return (
        f"{_wrong('minimax', 'plays a move that is not optimal', question, answer, remedy)}\n"
        f"{played.move}: {played.reason}\n{best[0]}: {reports[0].reason}"
    )


def _minimax_rests(function: Function, question: Question) -> str | None:
    if (answer := function(_lists(question.board))) is None:
        return None
    return _wrong("minimax", "is not None for a finished game", question, answer, "return None")


RULES = [
    Rule("initial_state", _start, _initial_state),
    Rule("player", _open, _player),
    Rule("actions", _open, _actions),
    Rule("actions", _start, _actions_are_a_set, is_advice=True),
    Rule("result", _legal_moves, _result),
    Rule("result", _taken_cells, _result_refuses, is_basic=False),
    Rule("result", _off_the_board, _result_refuses, is_basic=False),
    Rule("winner", _every_board, _winner),
    Rule("terminal", _every_board, _terminal),
    Rule("terminal", _every_board, _terminal_is_boolean, is_advice=True),
    Rule("utility", _finished, _utility),
    Rule("minimax", _endings_first, _minimax),
    Rule("minimax", _finished, _minimax_rests, is_basic=False),
]


def _wrong(function: str, fault: str, question: Question, answer: object, remedy: str) -> str:
    story = question_text(function, question, f"returns {shown(answer)}")
    return f"`{function}` {fault}.\n{story}\nIt should {remedy}."


def _equals(answer: object, right: object) -> bool:
    """Compare with anything that a student may return, such as a NumPy array."""
    try:
        return bool(answer == right)
    except ValueError:
        return False


def _lists(board: Board) -> list[list[str | None]]:
    """A new copy for each call, as the student's function may change it."""
    return list(map(list, _rows(board)))


_rows = cache(as_lists)
