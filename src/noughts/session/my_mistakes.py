"""The mistakes in one person's kept games, as puzzles."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from noughts.coach import Puzzle
from noughts.coach.composer import mistakes_in
from noughts.engine import Clock
from noughts.game import Record, TicTacToe, game_from
from noughts.rules import Board, Mark, NoughtsError

SEARCH_SECONDS = 1.5  # no proof is begun after this, and each is bounded in steps


class NoMistakeError(NoughtsError):
    """The games hold no mistake that can be proven."""


class MyGame(NamedTuple):
    """A game, and the side that was mine."""

    record: Record
    you: Mark


def largest_board(games: Sequence[MyGame]) -> Board:
    """The board by which a runner can tell how slow a search of these games will be."""
    boards = (game.record.start for game in games)
    return max(boards, key=lambda board: board.width * board.height, default=Board())


def mistakes_of(games: Sequence[MyGame], count: int) -> list[Puzzle]:
    """Up to `count` positions in which I went wrong. It is an error if there is none."""
    clock = Clock(SEARCH_SECONDS)
    puzzles = mistakes_in(_marked(games), lambda name: name == "me" and not clock.is_out())
    if found := list(islice(puzzles, count)):
        return found
    raise NoMistakeError("No mistake of yours was found. Play some more first.")


def _marked(games: Sequence[MyGame]) -> Iterator[TicTacToe]:
    """The games, with "me" as the name on my side."""
    for record, you in games:
        yield game_from(record._replace(players={you: "me", you.other: "opponent"}))
