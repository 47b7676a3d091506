"""The table of variants, and making or reading a board of whichever one is asked for."""

from noughts.rules.board import Board, ParsedGame, Warn, diagram_rows, ignore_note, parse_game
from noughts.rules.board import rules_of as rules_of
from noughts.rules.errors import InvalidBoardError
from noughts.rules.notation import Size, check_text
from noughts.rules.ultimate import UltimateBoard
from noughts.text import brief, listed

# A new variant adds its class here. The docstring of `Board` lists what that class overrides.
_BOARD_CLASSES = {each.variant: each for each in (Board, UltimateBoard)}

STANDARD = Board.variant
VARIANTS = tuple(_BOARD_CLASSES)


def empty_board(
    size: Size | None = None, *, k: int | None = None, variant: str = STANDARD
) -> Board:
    """The empty board of a variant."""
    return _board_class(variant)._empty(size, k)


def read_game(
    text: str,
    size: Size | None = None,
    *,
    k: int | None = None,
    variant: str = STANDARD,
    warn: Warn = ignore_note,
) -> ParsedGame:
    """Read a diagram, a list of cells or a list of moves. Text that names its variant gets it.

    `size` is for moves, or for a diagram that could be two boards. `warn` is told of anything that
    had to be assumed.
    """
    check_text(text)
    game = parse_game(_class_named_in(text) or _board_class(variant), text, size, k, warn)
    game.start._check_last_move()
    return game


def read_position(
    text: str,
    size: Size | None = None,
    *,
    k: int | None = None,
    variant: str = STANDARD,
    warn: Warn = ignore_note,
) -> Board:
    """The position that a diagram shows, or that a list of moves leads to. See `read_game`."""
    return read_game(text, size, k=k, variant=variant, warn=warn).board


def read_stored_position(
    text: str, size: Size | None = None, *, k: int | None = None, variant: str = STANDARD
) -> Board:
    """Read a position that Noughts wrote, without asking whether any last move leads to it.

    Earlier releases did not ask, and the games that they saved must still open.
    """
    check_text(text)
    return parse_game(_class_named_in(text) or _board_class(variant), text, size, k).board


def read_game_like(text: str, like: Board, warn: Warn = ignore_note) -> ParsedGame:
    """Read a diagram or moves with the size and rules of `like`, if they fit on such a board."""
    check_text(text)
    if _class_named_in(text) or not _fits(text, like):
        return read_game(text, warn=warn)
    return read_game(text, (like.width, like.height), k=like.k, variant=like.variant, warn=warn)


def _fits(text: str, board: Board) -> bool:
    from noughts.rules.move_lists import read_move_list

    size = board.width, board.height
    if found := read_move_list(text, size):
        return all(row < board.height and col < board.width for row, col in found.moves)
    try:
        rows = diagram_rows(text, size)
    except InvalidBoardError:
        return False
    return (len(rows[0]), len(rows)) == size


def _board_class(variant: str) -> type[Board]:
    if variant not in VARIANTS:
        raise InvalidBoardError(f"The variant is {listed(VARIANTS, 'or')}, not {brief(variant)}.")
    return _BOARD_CLASSES[variant]


def _class_named_in(text: str) -> type[Board] | None:
    return next((each for each in _BOARD_CLASSES.values() if each._is_named_in(text)), None)


def require_standard(board: Board, what: str) -> None:
    """Raise `InvalidBoardError` unless the board is a plain grid. `what` names who needs one."""
    if not board.is_plain_grid:
        raise InvalidBoardError(f"{what} is for standard boards only, not for {board.variant}.")
