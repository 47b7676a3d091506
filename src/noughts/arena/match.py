"""Many games between two players."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from noughts.arena.entrants import ArenaPlayer, entrant_for, with_unique_names
from noughts.arena.fault_log import FaultLog
from noughts.arena.odds import Z_95, Odds, exact_odds, interval
from noughts.arena.openings import Openings, starting_positions
from noughts.arena.options import (
    MAX_GAMES,
    Interrupted,
    Progress,
    checked_board,
    checked_count,
    checked_settings,
    event_seed,
    job_count,
)
from noughts.arena.referee import Outcome, Pairing, Referee
from noughts.engine.minimax import is_classic
from noughts.players.forfeit import Fault
from noughts.players.specs import BUILT_IN, DEFAULT_TIMEOUT_SECONDS, RANDOM, check_variant
from noughts.rules import Board, Mark


@dataclass(frozen=True)
class Match:
    """A match's totals. A forfeit counts as a win for the other side.

    `odds` is there for random against random on a standard board with at most 12 empty cells.
    `faults` has the first fault of each kind, with its count. With `openings` the players change
    sides, and `x_wins` counts the wins of the player `x`, with either mark.
    """

    x: str
    o: str
    x_wins: int
    o_wins: int
    draws: int
    forfeits: int
    faults: tuple[tuple[Fault, int], ...]
    odds: Odds | None
    openings: tuple[Board, ...] = ()

    @property
    def games(self) -> int:
        """How many games were finished."""
        return self.x_wins + self.o_wins + self.draws

    @property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """The 95% interval of the share of "x_wins", "o_wins" and "draws"."""
        counts = {"x_wins": self.x_wins, "o_wins": self.o_wins, "draws": self.draws}
        return {name: interval(count, self.games) for name, count in counts.items()}

    @property
    def stronger(self) -> Mark | None:
        """The side that wins more: by the exact odds, or else with 95% confidence."""
        if self.odds:
            lead = float(self.odds.x - self.odds.o)
            noise = 0.0
        else:  # a sign test, with the continuity correction
            lead = self.x_wins - self.o_wins
            noise = Z_95 * math.sqrt(self.x_wins + self.o_wins) + 1
        if abs(lead) <= noise:
            return None
        return Mark.X if lead > 0 else Mark.O


def default_games(x: str, o: str, openings: Sequence[Board], board: Board) -> int:
    """A match's length unless told: two games for each opening, or more the cheaper they are."""
    if openings:
        return 2 * len(openings)
    if x == o == RANDOM:
        return 100_000 if board.is_plain_grid else 10_000  # only a plain grid is played in batches
    return 100


def play_match(
    x: ArenaPlayer = RANDOM,
    o: ArenaPlayer = RANDOM,
    *,
    games: int | None = None,
    board: Board | None = None,
    openings: Openings = None,
    seed: int | None = None,
    seconds: float | None = 1.0,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    jobs: int | None = None,
    progress: Progress = lambda done: None,
) -> Match:
    """Play `games` games from `board`, with `x` always as X.

    With `openings`, the games go through those in turn, and each is played from both sides.

    >>> match = play_match(games=1000, seed=1)
    >>> print(match.games, match.odds.x)
    1000 737/1260
    """
    entrants = [entrant_for(x), entrant_for(o)]
    x, o = (entrant.spec for entrant in entrants)
    board, jobs = checked_board(board), job_count(jobs)
    starts = starting_positions(openings, board, seed)
    games = default_games(x, o, starts, board) if games is None else games
    games = checked_count("games", games, MAX_GAMES)
    starts = starts[: math.ceil(games / 2)]
    settings = checked_settings(seconds, timeout)
    if not (x == o and x in BUILT_IN):
        entrants = with_unique_names(entrants)
    for entrant in entrants:
        check_variant(entrant.spec, board, entrant.name)
    wins: Counter[Mark | None] = Counter()  # X stands for the player `x`, and None for a draw
    log = FaultLog()
    odds = None

    def record(pairing: Pairing, outcome: Outcome) -> None:
        winner = outcome.winner
        has_swapped_sides = pairing.x == 1
        wins[winner.other if winner and has_swapped_sides else winner] += 1
        if outcome.fault:
            log.add(outcome.fault)
        progress(wins.total())

    def result() -> Match:
        return Match(
            x=entrants[0].name,
            o=entrants[1].name,
            x_wins=wins[Mark.X],
            o_wins=wins[Mark.O],
            draws=wins[None],
            forfeits=log.total,
            faults=log.counted(),
            odds=odds,
            openings=starts,
        )

    try:
        if starts:
            Referee(entrants, settings, seed, jobs).run(_from_both_sides(starts, games), record)
        elif x == o == RANDOM and board.is_plain_grid:
            from noughts.arena.batches import random_games  # NumPy takes a while to load

            odds = exact_odds(board)
            for counts in random_games(board, games, event_seed(seed)):
                wins.update({Mark.X: counts.x_wins, Mark.O: counts.o_wins, None: counts.draws})
                progress(wins.total())
        else:
            size = min(_batch_size(x, o, board), math.ceil(games / jobs))
            Referee(entrants, settings, seed, jobs).run(_in_batches(board, games, size), record)
    except KeyboardInterrupt as interrupt:  # its traceback shows where a function was stuck
        raise Interrupted(result()) from interrupt
    return result()


def _from_both_sides(starts: Sequence[Board], games: int) -> Iterator[Pairing]:
    """Pairings of one game each, which play the openings in turn, swapping sides on each."""
    for number in range(games):
        opening, x = divmod(number, 2)
        yield Pairing(x, 1 - x, range(number, number + 1), starts[opening % len(starts)])


def _in_batches(board: Board, games: int, size: int) -> Iterator[Pairing]:
    """Pairings of `size` games each from one position, with the first entrant always as X."""
    for first in range(0, games, size):
        yield Pairing(0, 1, range(first, min(first + size, games)), board)


def _batch_size(x: str, o: str, board: Board) -> int:
    """How many games go to a worker at once. Slow ones go singly, so that Ctrl-C loses none."""
    if x not in BUILT_IN or o not in BUILT_IN:
        return 1
    if is_classic(board) or x == o == RANDOM:
        return 200
    return 1 if "hard" in (x, o) else 10
