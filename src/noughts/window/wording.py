"""The board in words, for those who cannot see it or cannot read coordinates."""

from itertools import product

from noughts.coach import Sketch, place, without_coordinates
from noughts.rules import Board, Mark, Move, SmallBoard, UltimateBoard
from noughts.rules.ultimate import (
    BOARD_NAMES,
    board_of,
    sends_to,
)


def cell_name(board: Board, move: Move) -> str:
    """A cell's name on 3×3, and its coordinates elsewhere."""
    return without_coordinates(place(board, move))


def short_cell_name(board: Board, move: Move) -> str:
    """The same, for a list or a heading."""
    return cell_name(board, move).removeprefix("the ").removesuffix(" corner")


def position_words(board: Board) -> str:
    """Where the marks are."""
    cells = [Move(*cell) for cell in product(range(board.height), range(board.width))]
    held = {
        mark: [cell_name(board, cell) for cell in cells if board[cell] is mark] for mark in Mark
    }
    return "".join(f"{mark} has {', '.join(names)}. " for mark, names in held.items() if names)


def step_words(board: Board, sketch: Sketch) -> str:
    """The last of the ghost marks that are shown."""
    number, mark, move = sketch.ghosts[-1]
    return f"{number} of {sketch.length}: {mark} plays {cell_name(board, move)}."


def due_words(board: Board) -> str:
    """Where the mover must play, while a game of ultimate goes on."""
    return board.where_to_play() if isinstance(board, UltimateBoard) and not board.is_over() else ""


def cell_words(board: Board, cell: Move) -> str:
    """In ultimate, where a move in this cell sends the opponent, or why there can be none."""
    if not (smalls := board.small_boards()):
        return ""
    if cell not in board.legal_moves():
        return (_result(smalls[board_of(cell)], cell) + due_words(board)).strip()
    after, name = board.play(cell), BOARD_NAMES[sends_to(cell)]
    if after.is_over():
        return "This move ends the game."
    if after.small_boards()[sends_to(cell)].is_closed:
        return f"This {name} cell gives {after.turn} a free move: the {name} board is closed."
    return f"This {name} cell sends {after.turn} to the {name} board."


def closing_words(board: Board, last: Move) -> str:
    """What the last move has made of its small board, if it has closed one."""
    smalls = board.small_boards()
    return _result(smalls[board_of(last)], last) if smalls else ""


def _result(small: SmallBoard, cell: Move) -> str:
    name = BOARD_NAMES[board_of(cell)]
    if small.winner:
        return f"{small.winner} has won the {name} board. "
    return f"The {name} board is drawn. " if small.is_closed else ""
