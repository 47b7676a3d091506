"""The games that every program is asked to play. All are worked out from the rules."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import combinations
from typing import NamedTuple

from noughts.coach.places import LINES
from noughts.rules import Board, Mark, Move

Moves = tuple[Move, ...]

CELLS: Moves = tuple(Board().legal_moves())


class Threat(NamedTuple):
    """An empty cell that would complete a line."""

    cell: Move
    line: Moves


def threats(board: Board, mark: Mark) -> list[Threat]:
    """Each line in which one side has two marks, and the third cell is empty."""
    return [
        Threat(cell, line)
        for line in LINES
        for cell in line
        if board[cell] is None and all(board[other] is mark for other in line if other != cell)
    ]


@cache
def could_be_won(board: Board) -> bool:
    """Whether any way to play on, however bad, makes a line."""
    return bool(board.winner()) or any(map(could_be_won, map(board.play, board.legal_moves())))


def board_after(moves: Iterable[Move]) -> Board:
    """The board after these moves."""
    return reduce(Board.play, moves, Board())


@cache
def line_wins() -> list[Moves]:
    """For each line and each player, a shortest game that the player wins with it.

    The loser's three marks are, where they can be, a near miss that no drawn game has.
    """
    games = []
    covered = {cells for game in draws() for cells in _three_cell_sets(game)}
    for line in LINES:
        rest = [cell for cell in CELLS if cell not in line]
        near_misses = [cells for cells in combinations(rest, 3) if cells not in LINES]
        losers_cells = min(near_misses, key=lambda cells: cells in covered)
        covered.add(losers_cells)
        games += [_interleaved(line, rest[:2]), _interleaved(losers_cells, line)]
    return games


def trial_moves() -> Moves:
    """Four moves that end no game."""
    return draws()[0][:4]


def same_win(moves: Moves) -> Moves:
    """A game won with the same line, but with the loser's marks spread as widely as can be."""
    side = (len(moves) - 1) % 2
    line, losers_cells = moves[side::2], moves[1 - side :: 2]
    choices = combinations([cell for cell in CELLS if cell not in line], len(losers_cells))
    other = max(
        (cells for cells in choices if cells != losers_cells and cells not in LINES),
        key=lambda cells: len({row for row, _ in cells}) + len({col for _, col in cells}),
    )
    return _interleaved(other, line) if side else _interleaved(line, other)


@cache
def last_move_wins() -> list[Moves]:
    """Games that the ninth move wins: with one line, and with two at once."""
    games = (game for game in _full_games() if board_after(game).winner() is Mark.X)
    by_winning_cells = {len(board_after(game).winning_cells()): game for game in games}
    return list(by_winning_cells.values())


@cache
def draws() -> list[Moves]:
    """Drawn games that between them hold as many near misses as any can: three marks, no line.

    Each could still be won after seven moves, so that no clever program may end it before.
    """
    games = [
        game
        for game in _full_games()
        if board_after(game).is_draw() and could_be_won(board_after(game[:7]))
    ]
    chosen: list[Moves] = []
    covered: set[Moves] = set()
    while True:  # a greedy set cover
        best = max(games, key=lambda game: len(_three_cell_sets(game) - covered))
        new = _three_cell_sets(best) - covered
        if not new:
            return chosen
        chosen.append(best)
        covered |= new


def _full_games() -> Iterator[Moves]:
    """Games of nine moves: each way to share the cells, with each choice of the last two."""
    for crosses in combinations(CELLS, 5):
        noughts = tuple(cell for cell in CELLS if cell not in crosses)
        for x in range(5):
            for o in range(4):
                first, second = crosses[x:] + crosses[:x], noughts[o:] + noughts[:o]
                game = _interleaved(first[:4], second)
                if _three_cell_sets(game).isdisjoint(LINES):
                    yield (*game, first[4])


def _three_cell_sets(game: Moves) -> set[Moves]:
    """Every three cells that one player holds in a game, each in reading order."""
    return {*combinations(sorted(game[::2]), 3), *combinations(sorted(game[1::2]), 3)}


def _interleaved(first: Sequence[Move], second: Sequence[Move]) -> Moves:
    """The game in which the first player takes the cells `first`, and the other `second`."""
    return tuple((first, second)[n % 2][n // 2] for n in range(len(first) + len(second)))
