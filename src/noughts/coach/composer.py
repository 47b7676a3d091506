"""Where puzzles come from: careless games that the solver then proves, or a person's own games."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import accumulate
from random import Random

from noughts.coach.puzzles import WIN_IN_THEMES, Puzzle, proven_puzzle
from noughts.engine import Tactics
from noughts.engine.minimax import is_classic
from noughts.game import TicTacToe
from noughts.rules import Board, InvalidBoardError

CLASSIC_THEMES = ("win", "block", "fork", "stop-fork")
FRESH_TRIES = 200  # positions that are looked at before a puzzle may be posed a second time


def themes_of(board: Board) -> tuple[str, ...]:
    """The themes for boards like this one, the easiest first."""
    return CLASSIC_THEMES if is_classic(board) else tuple(WIN_IN_THEMES)


def theme_order(board: Board, count: int) -> list[str]:
    """The themes of `count` puzzles, the easiest first, with an equal share for each.

    >>> theme_order(Board(), 6)
    ['win', 'win', 'block', 'fork', 'fork', 'stop-fork']
    """
    themes = themes_of(board)
    return [themes[number * len(themes) // max(count, len(themes))] for number in range(count)]


def compose(empty: Board, theme: str, seed: int, seen: Collection[Board] = ()) -> Puzzle:
    """A puzzle on a board like `empty`. If a win of that length is not found, it is shorter."""
    from noughts.engine.standard.puzzle_positions import puzzle_positions

    random = Random(seed)
    if is_classic(empty):
        return _classic_puzzle(theme, random, seen)
    for moves in range(WIN_IN_THEMES[theme], 1, -1):
        for board in puzzle_positions(empty, moves, random):
            puzzle = None if board in seen else proven_puzzle(board, f"win-in-{moves}")
            if puzzle:
                return puzzle
    size = f"{empty.width}x{empty.height} with {empty.k} in a row"
    raise InvalidBoardError(f"No new puzzle was found on {size}. Try another size, or a smaller k.")


def mistakes_in(games: Iterable[TicTacToe], is_mine: Callable[[str], bool]) -> Iterator[Puzzle]:
    """Where the players with such names went wrong, if that can be proven. None comes twice."""
    posed = set()
    for game in (each for each in games if each.board.is_plain_grid):
        boards = accumulate(game.moves, Board.play, initial=game.start)
        for board, move in zip(boards, game.moves, strict=False):
            if is_mine(game.players[board.turn]) and board not in posed and _may_be_proven(board):
                puzzle = proven_puzzle(board, "mistake")
                if puzzle and move not in puzzle.answers:
                    posed.add(board)
                    yield puzzle


def _classic_puzzle(theme: str, random: Random, seen: Collection[Board]) -> Puzzle:
    """The first position of random 3×3 games that makes a clear puzzle of this theme."""
    tries = 0
    while True:
        board = Board()
        while not board.is_over():
            if _theme_of(board) == theme:
                is_fresh = board not in seen or tries > FRESH_TRIES
                puzzle = proven_puzzle(board, theme) if is_fresh else None
                if puzzle and _fits_theme(puzzle):
                    return puzzle
                tries += 1
            board = board.play(random.choice(board.legal_moves()))


def _may_be_proven(board: Board) -> bool:
    """Whether every move might be proven: there are few, or most of them ignore a threat."""
    return len(board.legal_moves()) <= 16 or bool(Tactics.of(board).passed().wins())


def _theme_of(board: Board) -> str | None:
    """The first of the 3×3 themes that a position has: a win comes before a block, and so on."""
    ours = Tactics.of(board)
    signs = ours.wins(), ours.passed().wins(), ours.forks(), ours.passed().forks()
    return next((theme for theme, sign in zip(CLASSIC_THEMES, signs, strict=True) if sign), None)


def _fits_theme(puzzle: Puzzle) -> bool:
    """Whether the right moves are just those that do what the theme asks."""
    plies = {"win": 1, "fork": 3}.get(puzzle.theme)
    right = [each for each in puzzle.analysis.verdicts if each.move in puzzle.answers]
    wrong = [each for each in puzzle.analysis.verdicts if each.move not in puzzle.answers]
    is_lost_to_forks = puzzle.theme != "stop-fork" or all(each.plies == 4 for each in wrong)
    return is_lost_to_forks and all(each.plies == plies for each in right)
