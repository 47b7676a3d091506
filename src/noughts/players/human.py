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
    compact,
    refuse_if_over,
)
from noughts.rules.grid import grid_for
from noughts.rules.notation import move_string, read_moves

MAX_ANSWER_CHARACTERS = 100
_NUMBER = r"([-+]?\d+)"
_ANSWER = rf"[(\[（]?\s*{_NUMBER}(?:(?:\s*[,;，；]\s*|\s+){_NUMBER})?\s*[)\]）]?"
# Nine characters that fill a small board which has been won, in reading order.
_BIG_MARKS = {Mark.X: "\\ /" + " X " + "/ \\", Mark.O: "/-\\" + "|O|" + "\\-/"}


class HumanPlayer(Player):
    """Shows the board, and asks on the console until the answer is a legal move."""

    def choose_move(self, board: Board) -> Move:
        """Ask for a move. Like `input`, this raises `EOFError` when the input ends."""
        refuse_if_over(board)
        print(f"\n{compact_text(board)}\n")
        if where := board.where_to_play():
            print(where)
        while True:
            try:
                if answer := strip_answer(input(f"Player {board.turn}: ")):
                    return parse_move(answer, board)
            except UnicodeDecodeError:
                print("That was not readable as text.")
            except IllegalMoveError as error:
                print(error)

    def __str__(self) -> str:
        return HUMAN


def compact_text(board: Board) -> str:
    """The board with one character a cell. Small boards stand apart, and `-` may be played."""
    small_boards = board.small_boards()
    if not small_boards:
        return compact(board)
    symbols = {}
    for small in small_boards:
        for index, cell in enumerate(small.cells):
            if small.winner:
                symbols[cell] = _BIG_MARKS[small.winner][index]
            else:
                symbols[cell] = board[cell] or ("-" if small.is_due else ".")
    rows_after_gap = {small.corner.row for small in small_boards} - {0}
    columns_after_gap = {small.corner.col for small in small_boards} - {0}
    lines = []
    for row in range(board.height):
        if row in rows_after_gap:
            lines.append("")
        line = ""
        for col in range(board.width):
            gap = "  " if col in columns_after_gap else ""
            line += gap + symbols[Move(row, col)]
        lines.append(line)
    _, _, target = str(board).partition("@")  # so that the text can be read back as a position
    return "\n".join(lines) + (f"  @{target}" if target else "")


def strip_answer(text: str) -> str:
    """Drop the spaces, line end and byte-order mark around an answer."""
    return text.replace("\ufeff", "").strip()


def parse_move(text: str, board: Board) -> Move:
    """Read a row and a column that name a free cell.

    >>> parse_move("(1, 2)", Board()) == parse_move("12", Board()) == (1, 2)
    True
    """
    numbers = _read_numbers(text, board, "Type a row and a column, such as 1 2.")
    if len(numbers) == 1:
        raise MalformedMoveError("Both a row and a column are needed, such as 1 2.")
    return _free_cell(board, *numbers)


def parse_row(text: str, board: Board) -> int | Move:
    """Read a row alone, or a whole move from someone who did not wait to be asked twice."""
    numbers = _read_numbers(text, board, f"Type a row number, from 0 to {board.height - 1}.")
    if len(numbers) == 2:
        return _free_cell(board, *numbers)
    if not 0 <= numbers[0] < board.height:
        raise _off_the_board_error(board)
    return numbers[0]


def parse_column(text: str, board: Board) -> int | Move:
    """Read a column alone, or a whole move from someone who now wants another row."""
    advice = f"Type a column number, from 0 to {board.width - 1}."
    numbers = _read_numbers(text, board, advice, split_digits=False)
    if len(numbers) == 2:
        return _free_cell(board, *numbers)
    if not 0 <= numbers[0] < board.width:
        raise _off_the_board_error(board)
    return numbers[0]


def _read_numbers(text: str, board: Board, advice: str, *, split_digits: bool = True) -> list[int]:
    """The one or two numbers in an answer, which may also be a cell's name such as b2.

    With `split_digits`, "12" is 1 and 2 on a board of up to 10×10. Any other text is refused with
    `advice`.
    """
    text = strip_answer(text)
    if len(text) <= 3 and (moves := read_moves(text)):
        if not (0 <= moves[0].row < board.height and moves[0].col < board.width):
            corner = move_string([Move(board.height - 1, board.width - 1)])
            raise IllegalMoveError(
                f"That is off the board. With letters, it goes from a1 to {corner}."
            )
        return list(moves[0])
    found = re.fullmatch(_ANSWER, text) if len(text) <= MAX_ANSWER_CHARACTERS else None
    if not found:
        raise MalformedMoveError(advice)
    numbers = [number for number in found.groups() if number]
    single_digits = max(board.width, board.height) <= 10
    if split_digits and single_digits and len(numbers) == 1 and re.fullmatch(r"\d\d", numbers[0]):
        numbers = list(numbers[0])
    return [int(number) for number in numbers]


def _free_cell(board: Board, row: int, col: int) -> Move:
    """The move at this row and column, or `IllegalMoveError` if it cannot be played."""
    if not (0 <= row < board.height and 0 <= col < board.width):
        raise _off_the_board_error(board)
    board.play((row, col))  # the rules say who holds a taken cell
    return Move(row, col)


def _off_the_board_error(board: Board) -> IllegalMoveError:
    where = board.where_to_play() or grid_for(board.width, board.height, board.k).ranges()
    return IllegalMoveError(f"That is off the board. {where}")
