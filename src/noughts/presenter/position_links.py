"""A position as the end of a link, after its "#", and back."""

from urllib.parse import quote, unquote

from noughts.game import TicTacToe, pasted_game, replayed
from noughts.rules import Board, InvalidBoardError, NoughtsError
from noughts.rules.variants import STANDARD, read_game

_BAD_LINK = "This link shows no board. It may have been cut short, so ask for it again."


def fragment_for(board: Board) -> str:
    """A position with its rules. It never ends in a dot, which a chat program would cut off.

    >>> fragment_for(Board().play((0, 0)))
    'position=X../.../...&k=3'
    """
    rules = f"k={board.k}" if board.variant == STANDARD else f"variant={board.variant}"
    return f"position={quote(str(board), safe='/@')}&{rules}"


def game_in(fragment: str) -> TicTacToe:
    """The game in a fragment. With no k or variant, its position may be in any form that is pasted.

    >>> print(game_in("position=a1%20b2").board)
    X../.O./...
    """
    pairs = [part.partition("=") for part in fragment.split("&")]
    fields = {name: unquote(value) for name, _, value in pairs}
    text, variant = fields.get("position", ""), fields.get("variant", STANDARD)
    try:
        if "k" not in fields and "variant" not in fields:
            return pasted_game(text, Board())
        k = int(fields["k"].rstrip(".)")) if "k" in fields else None
        found = read_game(text, k=k, variant=variant.rstrip(".)"))
        return replayed(found.moves, found.start)
    except (NoughtsError, ValueError):
        raise InvalidBoardError(_BAD_LINK) from None
