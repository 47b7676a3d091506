"""Reading gomoku games in the Smart Game Format. They are never written. Black is X."""

import contextlib
import re
from collections.abc import Iterable

from noughts.game import foreign
from noughts.game.foreign import RecordedMove
from noughts.game.savefile import Record
from noughts.rules import Board, Mark, Move, NoughtsError, SavedGameError
from noughts.rules.board import Warn
from noughts.rules.notation import GOMOKU_SIZE, Size, parse_size
from noughts.text import brief, decoded

Node = dict[str, list[bytes]]  # each property's values

_SIDES = {"B": Mark.X, "W": Mark.O}
_SETUP_SIGNS = {"AB": "X", "AW": "O", "AE": "."}
_GO, _GOMOKU = "1", "4"  # values of the property GM
_OTHER_GAMES = {
    _GO: "Go",
    "2": "Othello",
    "3": "chess",
    "5": "Nine Men's Morris",
    "6": "backgammon",
    "7": "Chinese chess",
    "8": "shogi",
    "9": "Lines of Action",
    "10": "Ataxx",
    "11": "Hex",
}


def read_sgf(data: bytes, warn: Warn) -> Record:
    """Read the main line of the first game, and tell `warn` where it differs from our rules."""
    from sgfmill import sgf_grammar

    try:
        trees = sgf_grammar.parse_sgf_collection(_as_utf8(data))
    except ValueError as error:
        raise SavedGameError(f"It is cut short or is not SGF: {error}.") from None
    nodes: list[Node] = list(sgf_grammar.main_sequence_iter(trees[0]))
    _check_is_gomoku(nodes)
    start, moves = _start_and_moves(nodes)
    end = foreign.replay(start, moves)

    differences = [
        foreign.rules_difference(_text(nodes, "RU")),
        _result_difference(_text(nodes, "RE"), end),
        "is marked as a game of Go (GM[1])" if _text(nodes, "GM") == _GO else "",
    ]
    if any(differences):
        warn(foreign.freestyle_note(end, [each for each in differences if each]))
    if len(trees) > 1:
        warn(f"The file holds {len(trees)} games. This is the first.")
    return foreign.named_record(start, moves, _text(nodes, "PB"), _text(nodes, "PW"))


def _as_utf8(data: bytes) -> bytes:
    """Encode a file as UTF-8. `CA` is often wrong, so it is believed only if the file is not."""
    text = decoded(data)
    if "\ufffd" in text and (named := re.search(r"CA\[([\w-]+)\]", text)):
        with contextlib.suppress(LookupError, ValueError):
            text = data.decode(named[1])
    return text.encode(errors="replace")


def _text(nodes: list[Node], key: str) -> str:
    """The value of a property in the first node that has it, or ""."""
    from sgfmill import sgf_grammar

    value = next((node[key][0] for node in nodes if key in node), b"")
    return str(sgf_grammar.simpletext_value(value).decode()).strip()


def _check_is_gomoku(nodes: list[Node]) -> None:
    """Refuse a record whose `GM` says that it is of another game."""
    game = _text(nodes, "GM")
    if game in ("", _GOMOKU) or (game == _GO and _looks_like_gomoku(nodes)):
        return
    if game in _OTHER_GAMES:
        what = f"{_OTHER_GAMES[game]} (GM[{game}])"
    else:
        what = f"another game (GM is {brief(game)})"
    raise SavedGameError(f"It is a record of {what}. We read only gomoku from SGF, which is GM[4].")


def _looks_like_gomoku(nodes: list[Node]) -> bool:
    """Whether a record that is marked as Go is gomoku, as those written with Go's tools are."""
    if _text(nodes, "SZ") == "15" or re.search("(?i)gomoku|renju|freestyle", _text(nodes, "RU")):
        return True
    try:
        return foreign.replay(*_start_and_moves(nodes)).winner() is not None
    except NoughtsError:
        return False


def _start_and_moves(nodes: list[Node]) -> tuple[Board, list[RecordedMove]]:
    """The position that is set up, and the moves from it, in which the sides must take turns."""
    written_size = _text(nodes, "SZ").replace(":", "x")
    size = parse_size(written_size) if written_size else GOMOKU_SIZE
    Board(*size)  # a size past the limits is the first thing to tell
    start = Board.from_rows(_setup_rows(nodes, size))

    def turn_after(move_count: int) -> Mark:
        return start.turn.other if move_count % 2 else start.turn

    played: list[tuple[Mark, bytes]] = []
    for node in nodes:
        moves_before = len(played)
        played += _moves_in(node)
        # Programs differ on whether PL is meant before or after a move in the same node.
        _check_side_to_move(node, {turn_after(moves_before), turn_after(len(played))})
    passes = [b"", b"tt"] if max(size) < 20 else [b""]  # beyond 19×19, tt is a cell
    while played and played[-1][1] in passes:
        played.pop()

    moves = []
    for number, (side, point) in enumerate(played, 1):
        if side is not turn_after(number - 1):
            raise SavedGameError(f"Move {number} is by {side}, but it is {side.other}'s turn.")
        if not re.fullmatch(rb"[a-zA-Z]{2}", point):
            raise SavedGameError(f"Move {number} is {brief(decoded(point))}, not two letters.")
        moves.append(RecordedMove(_points([point])[0], f"Move {number}"))
    return start, moves


def _moves_in(node: Node) -> list[tuple[Mark, bytes]]:
    return [(side, point.strip()) for key, side in _SIDES.items() for point in node.get(key, [])]


def _setup_rows(nodes: list[Node], size: Size) -> list[list[str]]:
    """The marks that are put on the board before the first move."""
    width, height = size
    rows = [["."] * width for _ in range(height)]
    move_count = 0
    for node in nodes:
        for key, sign in _SETUP_SIGNS.items():
            if key in node and move_count:
                raise SavedGameError(f"It sets up marks after move {move_count}.")
            for point in _points(node.get(key, [])):
                if point.row >= height or point.col >= width:
                    raise SavedGameError(f"It sets up a mark at {point}, off the board.")
                rows[point.row][point.col] = sign
        move_count += len(_moves_in(node))
    return rows


def _check_side_to_move(node: Node, allowed: set[Mark]) -> None:
    """Refuse a `PL` that gives the move to a side whose turn it cannot be."""
    written = _text([node], "PL")
    if not written:
        return
    colour = {"1": "B", "2": "W"}.get(written, written[0].upper())  # old files number them
    if colour not in _SIDES:
        raise SavedGameError(f"Its side to move (PL) is {brief(written)}, not B or W.")
    side = _SIDES[colour]
    if side not in allowed:
        raise SavedGameError(
            f"PL[{colour}] gives the move to {side}, but X (Black) moves first here and the sides "
            f"take turns, so with these marks it is {side.other}'s turn."
        )


def _result_difference(result: str, end: Board) -> str:
    """How a recorded result, such as `B+R` or `0`, differs from ours, or "" if it does not."""
    if won := re.match(r"([BW])(?:LACK|HITE)?\s*(?:\+\s*(.?)|$)", result.upper()):
        winner = _SIDES[won[1]]
        ended_early = won[2] in ("R", "T", "F")  # by resignation, on time or by forfeit
        if end.winner() is winner or (ended_early and not end.is_over()):
            return ""
        claim = f"gives the win to {winner}"
    elif result.lower() in ("0", "d", "draw", "jigo") and end.winner():
        claim = "calls the game a draw"
    else:
        return ""
    return f"{claim}, but {end.winner() or 'nobody'} has {end.k} in a row"


def _points(values: Iterable[bytes]) -> list[Move]:
    """The cells that values name. `aa` is the top left, column first; `aa:cb` is a rectangle."""
    points = []
    for written in values:
        value = written.strip().lower()
        if not re.fullmatch(rb"[a-z]{2}(:[a-z]{2})?", value):
            raise SavedGameError(f"It sets up a mark at {brief(decoded(value))}, not two letters.")
        left, top, right, bottom = (letter - ord("a") for letter in value[:2] + value[-2:])
        for row in range(top, bottom + 1):
            points += [Move(row, col) for col in range(left, right + 1)]
    return points
