"""Reading the moves of a game as people list them: in letters or numbers, perhaps as in PGN.

PGN is the notation of chess. Its headers, comments and result are borrowed for other games too.
"""

import re
from typing import NamedTuple

from noughts.rules.errors import InvalidBoardError
from noughts.rules.marks import Move
from noughts.rules.notation import GOMOKU_SIZE, Size, read_moves
from noughts.rules.unknown_forms import unknown_form_error
from noughts.text import brief

_HEADER = r'\[\s*([A-Za-z]\w*)\s+["“]([^\n]{0,255}?)["”]\s*\]'  # such as [Event "Lunch"]
_HEADERS_WITH_A_START = ("fen", "position")
_HEADERS_WITH_RULES = ("variant", "rule", "rules", "size", "boardsize", "gametype")
_RESULT = r"(?<![^\s,;])(?:[012] ?[-–:] ?[012]|(?:1/2|½|0\.5) ?[-–:] ?(?:1/2|½|0\.5)|\*)$"
_COMMENT = r"\{[^{}]*\}|```\w*"  # a Markdown fence is dropped like one
_ANNOTATION = r"(?<=\d)[!?+#]{1,2}(?!\S)"  # such as the ?! of h8?!
_SWAP2_TOKEN = r"\b(?:white|black|swap2?)\b|(?<!\S)--(?!\S)"
_PAIR = r"(\d\d?)(?:\s*[,;，；]\s*|\s+)(\d\d?)"
_BRACKETED_PAIR = rf"[(\[（]\s*{_PAIR}\s*[)\]）]"


class MoveList(NamedTuple):
    """The moves that some text lists."""

    moves: list[Move]
    default_size: Size  # the board to play them on, unless the user names one
    ignored_headers: list[str]  # those that may have named another board or other rules


def read_move_list(text: str, size: Size | None = None) -> MoveList | None:
    r"""The moves that text lists, or None if it is no list of moves.

    `size` is the board's, if it is known: a line `12` is row 1 and column 2 only up to 10×10.

    >>> print(*read_move_list('[Event "Lunch"]\n1. E5 D4 0-1').moves)
    (4, 4) (3, 3)
    >>> print(*read_move_list("4 4\n3 3").moves)
    (4, 4) (3, 3)
    """
    headers = [name for name, _ in re.findall(_HEADER, text)]
    body = _without_pgn_extras(text)
    default_size = GOMOKU_SIZE
    moves = read_moves(body)
    if not moves:
        moves = _number_pairs(body, size)
        if all(row < 3 and col < 3 for row, col in moves):
            default_size = (3, 3)
    if not moves:
        if read_moves(_without_swap2_choices(body)):
            raise unknown_form_error("a record with a swap2 opening")
        return None
    for name in headers:
        if name.lower() in _HEADERS_WITH_A_START:
            raise InvalidBoardError(
                f"The {name} header sets up a position, but we read moves from an empty board only."
            )
    ignored = sorted({name for name in headers if name.lower() in _HEADERS_WITH_RULES})
    return MoveList(moves, default_size, ignored)


def refuse_damaged_move_list(text: str) -> None:
    """If most of some unreadable text is moves, raise an error that names the first other part."""
    body = _without_pgn_extras(text)
    lines = [line.strip() for line in body.splitlines() if line.strip()]
    words = re.sub(r"\b\d+\.+|[,;]", " ", body).split()
    for pieces in (lines, words):
        others = [piece for piece in pieces if not _one_move(piece, joins_digits=False)]
        if 0 < len(others) < len(pieces) / 2:
            raise InvalidBoardError(
                f"It looks like a list of moves, but {brief(others[0])} is not a move such as h8 "
                "or 4 4."
            )


def _without_pgn_extras(text: str) -> str:
    """Drop the headers, the comments, the marks such as ! and the final result."""
    text = re.sub(_HEADER, " ", text.replace("\ufeff", ""))
    text = re.sub(_COMMENT, " ", text)
    text = re.sub(_ANNOTATION, "", text)
    return re.sub(_RESULT, "", text.strip()).strip()


def _without_swap2_choices(text: str) -> str:
    """Drop the choices of colour and the skipped turns, and every move's number."""
    return re.sub(rf"{_SWAP2_TOKEN}|\b\d+\.", " ", text, flags=re.IGNORECASE)


def _number_pairs(text: str, size: Size | None) -> list[Move]:
    """Moves written as a row and a column, or none. No diagram is only two cells wide."""
    if re.fullmatch(r"[\s,;()\[\]]*", re.sub(_BRACKETED_PAIR, "", text)):
        return [Move(int(row), int(col)) for row, col in re.findall(_BRACKETED_PAIR, text)]
    has_single_digits = size is None or max(size) <= 10
    for separator in ("\n", ";", "/", ",", None):  # None is any white space
        pieces = [piece.strip(" \t\r\n,;") for piece in text.split(separator)]
        pieces = [piece for piece in pieces if piece]
        joins_digits = has_single_digits and separator == "\n" and len(pieces) > 1
        moves = [move for piece in pieces if (move := _one_move(piece, joins_digits))]
        if len(moves) == len(pieces):
            return moves
    return []


def _one_move(text: str, joins_digits: bool) -> Move | None:
    """A move in any of the ways that our prompt takes one, perhaps after its number."""
    text = re.sub(r"^\d+[.)]\s+", "", text)
    found = re.fullmatch(_PAIR, text) or re.fullmatch(_BRACKETED_PAIR, text)
    if not found and joins_digits:
        found = re.fullmatch(r"(\d)(\d)", text)
    if found:
        return Move(int(found[1]), int(found[2]))
    # X and O are left out, because X23/O56/789 is a board whose empty cells are numbered.
    return read_moves(text)[0] if re.fullmatch(r"[a-np-wA-NP-W]\d\d?", text) else None
