"""The games that every program is asked to play. All are worked out from the rules."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import combinations, permutations

from noughts.coach.places import LINES
from noughts.rules import Board, Mark, Move

Moves = tuple[Move, ...]

CELLS: Moves = tuple(Board().legal_moves())


def position(moves: Iterable[Move]) -> Board:
    """The board after these moves."""
    return reduce(Board.play, moves, Board())


@cache
def line_wins() -> list[Moves]:
    """For each line and each player, a shortest game that the player wins with it.

    The loser's three marks are, where they can be, a near miss that no drawn game has.
    """
    games, covered = [], set().union(*map(_triples, draws()))
    for line in LINES:
        rest = [cell for cell in CELLS if cell not in line]
        idle = min((t for t in combinations(rest, 3) if t not in LINES), key=covered.__contains__)
        covered.add(idle)
        games += [_interleaved(line, rest[:2]), _interleaved(idle, line)]
    return games


def same_win(moves: Moves) -> Moves:
    """A game won with the same line, but with the loser's marks spread as widely as can be."""
    side = (len(moves) - 1) % 2
    line, idle = moves[side::2], moves[1 - side :: 2]
    choices = combinations([cell for cell in CELLS if cell not in line], len(idle))
    other = max(
        (cells for cells in choices if cells != idle and cells not in LINES),
        key=lambda cells: len({row for row, _ in cells}) + len({col for _, col in cells}),
    )
    return _interleaved(other, line) if side else _interleaved(line, other)


@cache
def last_move_wins() -> list[Moves]:
    """Games that the ninth move wins: with one line, and with two at once."""
    games = (game for game in _full_games() if position(game).winner() is Mark.X)
    return list({len(position(game).winning_cells()): game for game in games}.values())


@cache
def draws() -> list[Moves]:
    """Drawn games that between them hold as many near misses as any can: three marks, no line.

    Each could still be won after seven moves, so that no clever program may end it before.
    """
    games = [
        game
        for game in _full_games()
        if position(game).is_draw() and _could_be_won(position(game[:7]))
    ]
    chosen: list[Moves] = []
    covered: set[Moves] = set()
    while new := _triples(best := max(games, key=lambda g: len(_triples(g) - covered))) - covered:
        chosen.append(best)
        covered |= new
    return chosen


def _full_games() -> Iterator[Moves]:
    """Games of nine moves: each way to share the cells, with each choice of the last two."""
    for crosses in combinations(CELLS, 5):
        noughts = tuple(cell for cell in CELLS if cell not in crosses)
        for x in range(5):
            for o in range(4):
                first, second = crosses[x:] + crosses[:x], noughts[o:] + noughts[:o]
                if not _triples(game := _interleaved(first[:4], second)) & set(LINES):
                    yield (*game, first[4])


def _could_be_won(board: Board) -> bool:
    endings = permutations(board.legal_moves())
    return any(board.play(a).winner() or board.play(a).play(b).winner() for a, b in endings)


def _triples(game: Moves) -> set[Moves]:
    return {three for side in (game[::2], game[1::2]) for three in combinations(sorted(side), 3)}


def _interleaved(first: Sequence[Move], second: Sequence[Move]) -> Moves:
    return tuple((first, second)[n % 2][n // 2] for n in range(len(first) + len(second)))
