"""Boards drawn in text: plain ASCII for a pipe, lines and colour for a terminal."""

import sys
from collections.abc import Mapping

import click

from noughts.rules import Board, Mark, Move
from noughts.terminal.console import can_draw, paint
from noughts.terminal.small_boards import big_mark_piece, draw_small_boards

COLOURS = {Mark.X: "red", Mark.O: "cyan"}
TALL_ROWS = 15  # with more rows, the column numbers at the top may scroll out of sight
# Left end, line, crossing and right end of the top, inner and bottom rules; then the upright.
_BOX = ("┌─┬┐", "├─┼┤", "└─┴┘", "│")
_ASCII = ("----", "----", "----", "|")


def is_large(board: Board) -> bool:
    """Whether inner lines would push the board and a prompt past 80×24."""
    return board.height > 9 or board.width > 18


def draw_grid(
    board: Board,
    *,
    last: Move | None = None,
    notes: Mapping[Move, str] | None = None,
    tints: Mapping[Move, Mark] | None = None,
) -> str:
    """The board with its row and column numbers.

    `notes` are three characters wide, and `tints` fill cells with a mark's colour.
    """
    fancy, large = can_draw(), is_large(board)
    top, inner, bottom, upright = _BOX if fancy else _ASCII
    margin = " " * (len(str(board.height - 1)) + 1)
    winning = board.winning_cells()
    small_board_of = {move: small for small in board.small_boards() for move in small.cells}

    def rule(parts: str) -> str:
        left, line, crossing, right = list(parts)
        middle = ("" if large else crossing).join([line * 3] * board.width)
        return margin + paint(left + middle + right, dim=True)

    def cell(move: Move) -> str:
        mark = board[move]
        if notes and move in notes:
            return notes[move]
        if small := small_board_of.get(move):
            if small.winner:
                return paint(
                    big_mark_piece(small.winner, small.cells.index(move)), COLOURS[small.winner]
                )
            if mark is None:
                return paint(" · " if fancy else " . ", dim=not small.is_due)
        if mark is None:
            return paint(" · " if fancy else " . ", dim=True) if large else "   "
        if fancy and move in winning:
            return paint(f"*{mark}*", COLOURS[mark], reverse=True)
        return paint(f"[{mark}]" if fancy and move == last else f" {mark} ", COLOURS[mark])

    def tinted(move: Move) -> str:
        if tints and move in tints:
            return paint(click.unstyle(cell(move)), COLOURS[tints[move]], reverse=True)
        return cell(move)

    if small_board_of:
        return draw_small_boards(board, tinted)
    bar = paint(upright, dim=True)
    numbers = ("" if large else " ").join(f"{col:>2} " for col in range(board.width))
    lines = [f"{margin} {numbers}".rstrip(), rule(top)]
    for row in range(board.height):
        cells = ("" if large else bar).join(tinted(Move(row, col)) for col in range(board.width))
        lines.append(f"{row:>{len(margin) - 1}} {bar}{cells}{bar}")
        if not large and row < board.height - 1:
            lines.append(rule(inner))
    lines.append(rule(bottom))
    if board.height > TALL_ROWS and (notes or sys.stdout.isatty()):
        lines.append(lines[0])
    return "\n".join(lines)
