"""A person at the console, and reading a move as they type it. Every prompt uses this parser.

A refusal never repeats what was typed, which may be long or unprintable.
"""

import re

from noughts.game import HUMAN, Player
from noughts.rules import (
    Board,
    IllegalMoveError,
    MalformedMoveError,
    Mark,
    Move,
    UltimateBoard,
    compact,
    refuse_if_over,
)
from noughts.rules.grid import grid_for
from noughts.rules.notation import move_string, read_moves
from noughts.rules.ultimate import board_of, sends_to

MAX_ANSWER_LENGTH = 100
_NUMBER = r"([-+]?\d+)"
_ANSWER = rf"[(\[（]?\s*{_NUMBER}(?:(?:\s*[,;，；]\s*|\s+){_NUMBER})?\s*[)\]）]?"
_BIG_MARKS = {Mark.X: "\\ /" + " X " + "/ \\", Mark.O: "/-\\" + "|O|" + "\\-/"}


class HumanPlayer(Player):
    """Shows the board, and asks on the console until the answer is a legal move."""

    def choose_move(self, board: Board) -> Move:
        """Ask for a move. Like `input`, this raises `EOFError` when the input ends."""
        refuse_if_over(board)
        print(f"\n{compact_text(board)}\n")
        if isinstance(board, UltimateBoard):
            print(board.where_to_play())
        while True:
            try:
                if answer := tidy(input(f"Player {board.turn}: ")):
                    return parse_move(answer, board)
            except UnicodeDecodeError:
                print("That was not readable as text.")
            except IllegalMoveError as error:
                print(error)

    def __str__(self) -> str:
        return HUMAN


def compact_text(board: Board) -> str:
    """One character a cell. Ultimate's boards are parted, and `-` is where one may play."""
    if not (smalls := board.small_boards()):
        return compact(board)

    def cell(move: Move) -> str:
        small = smalls[board_of(move)]
        if small.winner:
            return _BIG_MARKS[small.winner][sends_to(move)]
        return board[move] or ("-" if small.is_due else ".")

    rows = ["".join(cell(Move(row, col)) for col in range(9)) for row in range(9)]
    rows = [f"{row[:3]}  {row[3:6]}  {row[6:]}" for row in rows]
    _, at, target = str(board).partition("@")
    return "\n".join([*rows[:3], "", *rows[3:6], "", *rows[6:]]) + (at and f"  @{target}")


def tidy(text: str) -> str:
    """Drop the spaces, line end and byte-order mark around an answer."""
    return text.replace("\ufeff", "").strip()


def parse_move(text: str, board: Board) -> Move:
    """Read a row and a column that name a free cell.

    >>> parse_move("(1, 2)", Board()) == parse_move("12", Board()) == (1, 2)
    True
    """
    numbers = _numbers(text, board, "Type a row and a column, such as 1 2.")
    if len(numbers) == 1:
        raise MalformedMoveError("Both a row and a column are needed, such as 1 2.")
    return _free_cell(board, *numbers)


def parse_row(text: str, board: Board) -> int | Move:
    """Read a row alone, or a whole move from someone who did not wait to be asked twice."""
    numbers = _numbers(text, board, f"Type a row number, from 0 to {board.height - 1}.")
    if len(numbers) == 2:
        return _free_cell(board, *numbers)
    if not 0 <= numbers[0] < board.height:
        raise _off_the_board(board)
    return numbers[0]


def parse_column(text: str, board: Board) -> int | Move:
    """Read a column alone, or a whole move from someone who now wants another row."""
    advice = f"Type a column number, from 0 to {board.width - 1}."
    numbers = _numbers(text, board, advice, split_digits=False)
    if len(numbers) == 2:
        return _free_cell(board, *numbers)
    if not 0 <= numbers[0] < board.width:
        raise _off_the_board(board)
    return numbers[0]


def _numbers(text: str, board: Board, advice: str, *, split_digits: bool = True) -> list[int]:
    text = tidy(text)
    if len(text) <= 3 and (moves := read_moves(text)):
        if not (0 <= moves[0].row < board.height and moves[0].col < board.width):
            corner = move_string([Move(board.height - 1, board.width - 1)])
            raise IllegalMoveError(
                f"That is off the board. With letters, it goes from a1 to {corner}."
            )
        return list(moves[0])
    found = re.fullmatch(_ANSWER, text) if len(text) <= MAX_ANSWER_LENGTH else None
    if not found:
        raise MalformedMoveError(advice)
    numbers = [number for number in found.groups() if number]
    single_digits = max(board.width, board.height) <= 10
    if split_digits and single_digits and len(numbers) == 1 and re.fullmatch(r"\d\d", numbers[0]):
        numbers = list(numbers[0])
    return [int(number) for number in numbers]


def _free_cell(board: Board, row: int, col: int) -> Move:
    if not (0 <= row < board.height and 0 <= col < board.width):
        raise _off_the_board(board)
    board.play((row, col))  # the rules say who holds a taken cell
    return Move(row, col)


def _off_the_board(board: Board) -> IllegalMoveError:
    if isinstance(board, UltimateBoard):
        return IllegalMoveError(f"That is off the board. {board.where_to_play()}")
    ranges = grid_for(board.width, board.height, board.k).ranges()
    return IllegalMoveError(f"That is off the board. {ranges}")
