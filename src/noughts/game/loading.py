"""Telling which form a file or pasted text has, and handing it to the reader of that form."""

import os
import re

from noughts.game import savefile
from noughts.game.psq import read_psq
from noughts.game.savefile import Pathname, Record, unnamed_record
from noughts.game.sgf import read_sgf
from noughts.rules import Board, InvalidBoardError, SavedGameError, read_position
from noughts.rules.board import Warn
from noughts.rules.move_lists import read_move_list, refuse_damaged_move_list
from noughts.rules.notation import MAX_CHARACTERS, Size, check_text
from noughts.rules.unknown_forms import KNOWN_FORMS, unknown_form_error, unknown_form_name
from noughts.rules.variants import STANDARD, read_game, read_game_like, rules_of
from noughts.text import decoded

_UNREAD_SUFFIXES = {
    ".lib": "a RenLib library (.lib)",
    ".pos": "a .pos file of another gomoku program",
    ".rif": "a RenjuNet database (.rif)",
}
_SMALL_SIDE = 9  # cells. Moves that stay within it may well be meant for another board than 15×15.


def read_file(
    path: Pathname,
    warn: Warn,
    size: Size | None = None,
    k: int | None = None,
    variant: str | None = None,
) -> Record:
    """Read a saved game, a .psq or .sgf record, or a list of moves.

    `size`, `k` and `variant` choose the board for a list of moves. The other forms have their own.
    """
    suffix = os.path.splitext(path)[1].lower()

    def parse(data: bytes) -> Record:
        text = decoded(data).strip()
        if text.startswith("{"):  # a game can be saved under any name
            return savefile.parse(data)
        if suffix in _UNREAD_SUFFIXES:
            raise unknown_form_error(_UNREAD_SUFFIXES[suffix])
        if _is_sgf(text) or (suffix == ".sgf" and not _is_psq(text)):
            return read_sgf(data, warn)
        if _is_psq(text) or suffix == ".psq":
            return read_psq(data, warn)
        if record := _read_move_file(text, warn, size, k, variant):
            return record
        if '"version"' in text or re.match(r"\[\s*[^A-Za-z\s]|\d+$", text):
            return savefile.parse(data)  # damaged or other JSON, whose fault that reader names
        refuse_damaged_move_list(text[:MAX_CHARACTERS])
        raise _not_a_game_error(text)

    return savefile.read(path, parse)


def read_pasted(text: str, like: Board, warn: Warn) -> Record:
    """Read a saved game, a record, a position or moves. The last two are read for `like`."""
    check_text(text)
    stripped = text.strip("\ufeff \t\r\n")
    data = stripped.encode(errors="replace")
    if _is_sgf(stripped):
        return read_sgf(data, warn)
    if _is_psq(stripped):
        return read_psq(data, warn)
    if '"version"' in text:
        return savefile.parse(data)
    game = read_game_like(text, like, warn)
    return unnamed_record(game.start, game.moves)


def _is_sgf(text: str) -> bool:
    return bool(re.match(r"\(\s*;", text))


def _is_psq(text: str) -> bool:
    return text.lower().startswith("piskvorky")


def _read_move_file(
    text: str, warn: Warn, size: Size | None, k: int | None, variant: str | None
) -> Record | None:
    """The game in a file that lists moves, or None if it is no such file."""
    is_one_json_pair = re.fullmatch(r"\[[\d\s,]*\]", text)
    if len(text) > MAX_CHARACTERS or is_one_json_pair or not read_move_list(text, size):
        return None
    game = read_game(text, size, k=k, variant=variant or STANDARD, warn=warn)
    could_be_smaller = game.start.width > _SMALL_SIDE > max(map(max, game.moves))
    if could_be_smaller and size is None:
        warn(
            f"The file names no board, so its moves are played on {rules_of(game.start)}. For "
            "another, open it with --load and --size, -k or --variant, and review it there."
        )
    return unnamed_record(game.start, game.moves)


def _not_a_game_error(text: str) -> Exception:
    if name := unknown_form_name(text):
        return unknown_form_error(name)
    try:
        read_position(text)
    except InvalidBoardError:
        return SavedGameError(f"It is not JSON, and no position that we know. {KNOWN_FORMS}")
    return SavedGameError("It holds a position, but no moves. Give its text to --from or analyze.")
