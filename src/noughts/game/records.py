"""Other programs' game records: Piskvork's .psq, and SGF. They are only ever read."""

import contextlib
import os
import re
from collections.abc import Callable, Iterable

from noughts.game import savefile
from noughts.game.savefile import HUMAN, Pathname, Record
from noughts.rules import Board, IllegalMoveError, Mark, Move, SavedGameError
from noughts.rules.notation import GOMOKU_SIDE, parse_size
from noughts.text import brief, decoded

Warn = Callable[[str], None]


def read(path: Pathname, warn: Warn) -> Record:
    """A saved game of ours, or a record that its name says is another program's."""
    parse = {".psq": read_psq, ".sgf": read_sgf}.get(os.path.splitext(path)[1].lower())

    def record(data: bytes) -> Record:
        is_ours = decoded(data).lstrip().startswith("{")  # a game can be saved under any name
        return parse(data, warn) if parse and not is_ours else savefile.parse(data)

    return savefile.read(path, record)


def read_psq(data: bytes, warn: Warn) -> Record:
    """A heading, then `column,row[,milliseconds]` from 1 on each line, then perhaps two names."""
    heading, *lines = [line.strip() for line in decoded(data).strip().splitlines()] or [""]
    if not (size := re.match(r"\D*(\d{1,9}x\d{1,9})", heading, re.IGNORECASE)):
        raise SavedGameError(f"Line 1 is {brief(heading)}, not like 'Piskvorky 15x15, 11:11, 0'.")
    moves: list[tuple[str, Move]] = []
    rest: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 2):
        if found := re.fullmatch(r"(-?\d{1,9}) *, *(-?\d{1,9})( *, *-?\d*)?", line):
            if rest and any(re.match(r"\d+,", other) for _, other in rest):
                raise SavedGameError(f"Line {rest[0][0]} is not a move, but more moves follow it.")
            if not rest:
                move = Move(int(found[2]) - 1, int(found[1]) - 1)
                moves.append((f"Move {len(moves) + 1}, on line {number},", move))
        elif line:
            rest.append((number, line))
    names = [line for _, line in rest if not re.match(r"-?\d+(,|$)", line)]
    if re.search(r", *1$", heading):  # the second player began
        names = names[1::-1]
    return _replayed(Board(*parse_size(size[1])), names if len(names) > 1 else ["", ""], moves)


def read_sgf(data: bytes, warn: Warn) -> Record:
    """The main line of the first game. `B` is X and `W` is O."""
    from sgfmill import sgf_grammar

    try:
        tree, *others = sgf_grammar.parse_sgf_collection(_as_utf8(data))
    except ValueError as error:
        raise SavedGameError(f"It is cut short or is not SGF: {error}.") from None
    if others:
        warn(f"The file holds {len(others) + 1} games. This is the first.")
    nodes = list(sgf_grammar.main_sequence_iter(tree))

    def text(key: str) -> str:
        value = sgf_grammar.simpletext_value(nodes[0].get(key, [b""])[0])
        return str(value.decode()).strip()

    width, height = parse_size(text("SZ").replace(":", "x") or str(GOMOKU_SIDE))
    Board(width, height)  # a size past the limits is the first thing to tell
    rows = [["."] * width for _ in range(height)]
    played: list[tuple[Mark, bytes]] = []
    for node in nodes:
        for key, mark in (("AB", "X"), ("AW", "O"), ("AE", ".")):
            if key in node and played:
                raise SavedGameError(f"It sets up marks after move {len(played)}.")
            for row, col in _points(node.get(key, [])):
                if not (row < height and col < width):
                    raise SavedGameError(f"It sets up a mark at {Move(row, col)}, off the board.")
                rows[row][col] = mark
        for key, side in (("B", Mark.X), ("W", Mark.O)):
            played += [(side, point.strip()) for point in node.get(key, [])]
    passes = [b"", b"tt"] if max(width, height) < 20 else [b""]  # beyond 19×19, tt is a cell
    while played and played[-1][1] in passes:
        played.pop()
    start, moves = Board.from_rows(rows), []
    for number, (side, point) in enumerate(played, 1):
        if side is not (turn := start.turn if number % 2 else start.turn.other):
            raise SavedGameError(f"Move {number} is by {side}, but it is {turn}'s turn.")
        if not re.fullmatch(rb"[a-zA-Z]{2}", point):
            raise SavedGameError(f"Move {number} is {brief(decoded(point))}, not two letters.")
        moves.append((f"Move {number}", _points([point])[0]))
    return _replayed(start, [text("PB"), text("PW")], moves)


def _as_utf8(data: bytes) -> bytes:
    """`CA` names the encoding, but often wrongly: it is believed only if the text is not UTF-8."""
    text = decoded(data)
    if "\ufffd" in text and (named := re.search(r"CA\[([\w-]+)\]", text)):
        with contextlib.suppress(LookupError, ValueError):
            text = data.decode(named[1])
    return text.encode(errors="replace")


def _points(values: Iterable[bytes]) -> list[Move]:
    """`aa` is the top left, with the column first; `aa:cb` is a rectangle."""
    points = []
    for value in values:
        if not re.fullmatch(rb"[a-z]{2}(:[a-z]{2})?", value := value.strip().lower()):
            raise SavedGameError(f"It sets up a mark at {brief(decoded(value))}, not two letters.")
        left, top, right, bottom = (letter - ord("a") for letter in value[:2] + value[-2:])
        points += [Move(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)]
    return points


def _replayed(start: Board, names: list[str], moves: list[tuple[str, Move]]) -> Record:
    """The record, if the rules allow each move. Each comes with words for where it stands."""
    board = start
    for number, (place, move) in enumerate(moves):
        if board.winner():
            raise SavedGameError(
                f"{place} comes after {board.winner()} won with {len(board.winning_cells())} in a "
                f"row at move {number}. Here {board.k} or more win; was it played for exactly "
                f"{board.k}?"
            )
        try:
            board = board.play(move)
        except IllegalMoveError as error:
            raise SavedGameError(f"{place} is illegal. {error}") from None
    players = {mark: name or HUMAN for mark, name in zip(Mark, names, strict=False)}
    return Record(start, players, tuple(move for _, move in moves), ())
