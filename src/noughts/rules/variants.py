"""Choosing between the variants."""

from noughts.rules.board import Board, read_standard
from noughts.rules.diagrams import Size, check_text
from noughts.rules.errors import InvalidBoardError
from noughts.rules.ultimate import UltimateBoard
from noughts.text import brief, listed

STANDARD, ULTIMATE = VARIANTS = Board.variant, UltimateBoard.variant


def empty_board(
    size: Size | None = None, *, k: int | None = None, variant: str = STANDARD
) -> Board:
    """The empty board of a variant."""
    if variant not in VARIANTS:
        raise InvalidBoardError(f"The variant is {listed(VARIANTS, 'or')}, not {brief(variant)}.")
    if variant == STANDARD:
        return Board(*size or (3, 3), k=k)
    if size not in (None, (9, 9)) or k not in (None, 3):
        raise InvalidBoardError("Ultimate takes no size or k: it is 9x9, and three in a row win.")
    return UltimateBoard()


def read_position(
    text: str, size: Size | None = None, *, k: int | None = None, variant: str = STANDARD
) -> Board:
    """A position as text. An `@` in it means ultimate.

    `size` is for a move string, or for a diagram that could be two boards.
    """
    check_text(text)
    if variant == STANDARD and "@" not in text:
        return read_standard(text, size, k=k)
    return empty_board(size, k=k, variant=ULTIMATE if "@" in text else variant).parse(text)


def require_standard(board: Board, what: str) -> None:
    """Refuse another variant, for something that knows only lines on a plain grid."""
    if not board.is_plain_grid:
        raise InvalidBoardError(f"{what} is for standard boards only, not for {board.variant}.")


def rules_of(board: Board) -> str:
    """What a board is, for a message that compares it with another.

    >>> rules_of(Board(7, 6)), rules_of(UltimateBoard())
    ('7x6 with k=5', 'ultimate')
    """
    size = f"{board.width}x{board.height} with k={board.k}"
    return size if board.is_plain_grid else board.variant
