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
from noughts.grading.cs50_wording import (
    Question,
    answer_text,
    board_literal,
    line_names,
    question_text,
)
from noughts.rules import Board
from noughts.text import listed

Function = Callable[..., Any]

FUNCTIONS = "player", "actions", "result", "winner", "terminal", "utility", "minimax"
CELLS = list(product(range(3), range(3)))
OFF_THE_BOARD = (-1, -1), (-1, 0), (0, -1), (3, 0), (0, 3)
CHECK50_FAILS = "That costs nothing here, but CS50's own check50 will fail it."

# What `minimax` has answered in this process, kept so that no search has to be made twice.
_moves_that_were_no_tuples: list[object] = []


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
        next_boards = (board.play(move) for board in layer for move in board.legal_moves())
        layer = list(dict.fromkeys(next_boards))  # each once, in the order that they were met
    return [Question(board) for board in found]


def _empty_board() -> list[Question]:
    return [Question(Board())]


@cache
def _unfinished_boards() -> list[Question]:
    return [each for each in _every_board() if not each.board.is_over()]


@cache
def _finished_boards() -> list[Question]:
    return [each for each in _every_board() if each.board.is_over()]


@cache
def _fullest_boards_first() -> list[Question]:
    """The unfinished boards with the fewest moves left first, as those are simplest to search."""
    return sorted(_unfinished_boards(), key=lambda each: len(each.board.legal_moves()))


@cache
def _legal_moves() -> list[Question]:
    return [each for each in _moves_to(CELLS) if each.action in each.board.legal_moves()]


@cache
def _taken_cells() -> list[Question]:
    return [each for each in _moves_to(CELLS) if each.action not in each.board.legal_moves()]


@cache
def _moves_off_the_board() -> list[Question]:
    return _moves_to(OFF_THE_BOARD)


def _moves_to(cells: Sequence[tuple[int, int]]) -> list[Question]:
    """A question for each of these cells on each unfinished board."""
    return [Question(each.board, cell) for each in _unfinished_boards() for cell in cells]


def _judge_initial_state(function: Function, question: Question) -> str | None:
    answer = function()
    if not isinstance(answer, list) or not _equals(answer, _fresh_lists(question.board)):
        return (
            "`initial_state` makes its own kind of board.\n"
            f"It returns {answer_text(answer)}. Every function is given a list of three lists of "
            f'"X", "O" and EMPTY, which is None. Use that board throughout, starting from:\n'
            f"{board_literal(question.board)}"
        )
    if len({id(row) for row in answer}) < 3:
        return (
            "`initial_state` uses one list for several rows.\n"
            "A mark in one of them shows in the others too. Make a new list for each row."
        )
    return None


def _judge_player(function: Function, question: Question) -> str | None:
    answer, turn = function(_fresh_lists(question.board)), question.board.turn
    if _equals(answer, turn):
        return None
    return _wrong_answer_text(
        "player", "names the wrong player", question, answer, f"return {turn.value!r}"
    )


def _judge_actions(function: Function, question: Question) -> str | None:
    answer, right = function(_fresh_lists(question.board)), question.board.legal_moves()
    with contextlib.suppress(TypeError, ValueError):
        if sorted(map(tuple, islice(answer, 10))) == list(right):  # it may be endless
            return None
    remedy = f"return the set of the empty cells as (row, column): {listed(right)}"
    return _wrong_answer_text("actions", "does not give the empty cells", question, answer, remedy)


def _judge_actions_type(function: Function, question: Question) -> str | None:
    if _equals(function(_fresh_lists(question.board)), set(question.board.legal_moves())):
        return None
    return f"The cells are right, though the assignment asks for a set of tuples. {CHECK50_FAILS}"


def _judge_result(function: Function, question: Question) -> str | None:
    board, action = question
    assert action
    given, right = _fresh_lists(board), board.play(action)
    answer = function(given, action)
    if not _equals(given, _fresh_lists(board)):
        details = question_text("result", question, f"changes its argument to {answer_text(given)}")
        return (
            "`result` changes the board that it is given.\n"
            f"{details}\n"
            "Mark a copy instead. Use copy.deepcopy(board), as board.copy() shares the rows."
        )
    with contextlib.suppress(TypeError):
        if _equals(list(map(list, answer)), _fresh_lists(right)):
            return None
    evidence = _wrong_answer_text(
        "result", "returns the wrong board", question, answer, f"put {board.turn} there"
    )
    return f"{evidence} That gives:\n{board_literal(right)}"


def _judge_result_of_bad_move(function: Function, question: Question) -> str | None:
    try:
        answer = function(_fresh_lists(question.board), question.action)
    except (Exception, SystemExit):
        return None
    if question.action in CELLS:
        return _wrong_answer_text(
            "result", "accepts a taken cell", question, answer, "raise an exception"
        )
    evidence = _wrong_answer_text(
        "result", "accepts a move off the board", question, answer, "raise an exception"
    )
    return f"{evidence} Check that both numbers are 0, 1 or 2: Python takes -1 for the last index."


def _judge_winner(function: Function, question: Question) -> str | None:
    answer, winner = function(_fresh_lists(question.board)), question.board.winner()
    if _equals(answer, winner):
        return None
    if not winner:
        return _wrong_answer_text(
            "winner", "is not None when nobody has won", question, answer, "return None"
        )
    remedy = f"return {winner.value!r}"
    if answer is not None:
        return _wrong_answer_text("winner", "names the wrong winner", question, answer, remedy)
    if _is_right_without_empty_lines(function):
        evidence = _wrong_answer_text("winner", "stops at an empty line", question, answer, remedy)
        return f"{evidence} Three EMPTY cells are equal too, so pass over such a line and look on."
    return _wrong_answer_text("winner", "misses a win", question, answer, remedy)


def _is_right_without_empty_lines(winner: Function) -> bool:
    """Whether `winner` sees every win on the boards that have no empty line."""
    boards = [board for board, _ in _finished_boards() if not line_names(board, None)]
    with contextlib.suppress(Exception):
        return all(_equals(winner(_fresh_lists(board)), board.winner()) for board in boards)
    return False


def _judge_terminal(function: Function, question: Question) -> str | None:
    answer, is_over = function(_fresh_lists(question.board)), question.board.is_over()
    with contextlib.suppress(ValueError):  # an array is neither true nor false
        if bool(answer) == is_over:
            return None
    fault = "misses the end of a game" if is_over else "ends a game too soon"
    return _wrong_answer_text("terminal", fault, question, answer, f"return {is_over}")


def _judge_terminal_type(function: Function, question: Question) -> str | None:
    if _equals(answer := function(_fresh_lists(question.board)), question.board.is_over()):
        return None
    return (
        f"It works, though it returns {answer_text(answer)} where the assignment asks for a "
        f"boolean. {CHECK50_FAILS}"
    )


def _judge_utility(function: Function, question: Question) -> str | None:
    answer = function(_fresh_lists(question.board))
    right = {"X": 1, "O": -1, None: 0}[question.board.winner()]
    if _equals(answer, right):
        return None
    return _wrong_answer_text(
        "utility", "gives the wrong value", question, answer, f"return {right}"
    )


def _judge_minimax(function: Function, question: Question) -> str | None:
    board = question.board
    answer = function(_fresh_lists(board))
    try:
        after = board.play(answer)
    except (TypeError, ValueError):
        if isinstance(answer, tuple | list) and any(isinstance(x, tuple | list) for x in answer):
            remedy = "return only the move, as (row, column). Let a helper return the value"
            return _wrong_answer_text(
                "minimax", "returns more than a move", question, answer, remedy
            )
        remedy = "return an empty cell as (row, column)"
        return _wrong_answer_text(
            "minimax", "does not return a legal move", question, answer, remedy
        )
    if not isinstance(answer, tuple):
        _moves_that_were_no_tuples.append(answer)
    if -outcome(after) == outcome(board):  # an outcome is for the side to move
        return None
    reports = analyze(board, seconds=None)
    played = next(each for each in reports if board.play(each.move) == after)
    best = [each.move for each in reports if each.result == reports[0].result]
    remedy = f"return {listed(best, 'or')}"
    evidence = _wrong_answer_text(
        "minimax", "plays a move that is not optimal", question, answer, remedy
    )
    return f"{evidence}\n{played.move}: {played.reason}\n{best[0]}: {reports[0].reason}"


def _judge_minimax_type(function: Function, question: Question) -> str | None:
    if not _moves_that_were_no_tuples:
        return None
    answer = _moves_that_were_no_tuples[0]
    return (
        f"The moves are right, though it returns {answer_text(answer)} where the assignment asks "
        f"for a tuple. {CHECK50_FAILS}"
    )


def _judge_minimax_when_over(function: Function, question: Question) -> str | None:
    if (answer := function(_fresh_lists(question.board))) is None:
        return None
    return _wrong_answer_text(
        "minimax", "is not None for a finished game", question, answer, "return None"
    )


RULES = [
    Rule("initial_state", _empty_board, _judge_initial_state),
    Rule("player", _unfinished_boards, _judge_player),
    Rule("actions", _unfinished_boards, _judge_actions),
    Rule("actions", _empty_board, _judge_actions_type, is_advice=True),
    Rule("result", _legal_moves, _judge_result),
    Rule("result", _taken_cells, _judge_result_of_bad_move, is_basic=False),
    Rule("result", _moves_off_the_board, _judge_result_of_bad_move, is_basic=False),
    Rule("winner", _every_board, _judge_winner),
    Rule("terminal", _every_board, _judge_terminal),
    Rule("terminal", _every_board, _judge_terminal_type, is_advice=True),
    Rule("utility", _finished_boards, _judge_utility),
    Rule("minimax", _fullest_boards_first, _judge_minimax),
    Rule("minimax", _finished_boards, _judge_minimax_when_over, is_basic=False),
    Rule("minimax", _empty_board, _judge_minimax_type, is_advice=True),
]


def _wrong_answer_text(
    function: str, fault: str, question: Question, answer: object, remedy: str
) -> str:
    """The evidence for a wrong answer: the fault, the call that showed it, and the remedy."""
    details = question_text(function, question, f"returns {answer_text(answer)}")
    return f"`{function}` {fault}.\n{details}\nIt should {remedy}."


def _equals(answer: object, right: object) -> bool:
    """Whether an answer equals the right one. It may be anything, such as a NumPy array."""
    try:
        return bool(answer == right)
    except ValueError:
        return False


def _fresh_lists(board: Board) -> list[list[str | None]]:
    """A board as new lists. Each call gets its own, as the student's function may change them."""
    return [list(row) for row in _cached_lists(board)]


_cached_lists = cache(Board.to_rows)
