"""Reading the .psq records of Piskvork and Gomocup. They are never written."""

import re

from noughts.game import foreign
from noughts.game.foreign import RecordedMove
from noughts.game.savefile import Record
from noughts.rules import Board, Move, SavedGameError
from noughts.rules.board import Warn
from noughts.rules.notation import parse_size
from noughts.text import brief, decoded

_MOVE = r"(-?\d{1,9}) *, *(-?\d{1,9})( *, *-?\d*)?"  # column, row, and perhaps milliseconds
_LEAGUE = r"(?i)-?\d+, *(renju|standard|caro)"  # Gomocup's last line, such as 1,Renju_2


def read_psq(data: bytes, warn: Warn) -> Record:
    """Read a heading, then a move on each line, counted from 1, then perhaps two names."""
    heading, *lines = [line.strip() for line in decoded(data).strip().splitlines()] or [""]
    size = re.match(r"\D*(\d{1,9}x\d{1,9})", heading, re.IGNORECASE)
    if not size:
        raise SavedGameError(f"Line 1 is {brief(heading)}, not like 'Piskvorky 15x15, 11:11, 0'.")
    moves, footer = _moves_and_footer(lines)
    start = Board(*parse_size(size[1]))
    foreign.replay(start, moves)

    leagues = [found[1] for line in footer if (found := re.match(_LEAGUE, line))]
    if leagues:
        warn(foreign.freestyle_note(start, [foreign.rules_difference(leagues[0])]))
    names = [line for line in footer if not re.match(r"-?\d+(,|$)", line)]
    x_name, o_name = names[:2] if len(names) > 1 else ("", "")
    if re.search(r", *1$", heading):  # the second player began
        x_name, o_name = o_name, x_name
    return foreign.named_record(start, moves, x_name, o_name)


def _moves_and_footer(lines: list[str]) -> tuple[list[RecordedMove], list[str]]:
    """The moves below the heading, and the lines of other kinds that follow them."""
    moves: list[RecordedMove] = []
    footer: dict[int, str] = {}  # by line number
    has_broken_move = False
    for number, line in enumerate(lines, 2):
        found = re.fullmatch(_MOVE, line)
        if found and has_broken_move:
            raise SavedGameError(f"Line {min(footer)} is not a move, but more moves follow it.")
        if found and not footer:
            move = Move(int(found[2]) - 1, int(found[1]) - 1)
            moves.append(RecordedMove(move, f"Move {len(moves) + 1}, on line {number},"))
        elif line and not found:
            footer[number] = line
            has_broken_move = has_broken_move or bool(re.match(r"\d+,", line))
    return moves, list(footer.values())
