"""Many games between two players."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from noughts.arena import options
from noughts.arena.entrants import Entrant, named_apart
from noughts.arena.odds import Z_95, Odds, exact_odds, interval
from noughts.arena.openings import Openings, starting_positions
from noughts.arena.referee import FaultLog, Fixture, Outcome, Referee
from noughts.engine.minimax import is_classic
from noughts.players.forfeit import Fault
from noughts.players.specs import BUILT_IN, RANDOM, TIMEOUT, PlayerSpec, check_variant, short_name
from noughts.rules import Board, Mark
from noughts.rules.variants import STANDARD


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
            lead, noise = float(self.odds.x - self.odds.o), 0.0
        else:  # a sign test, with the correction for whole numbers
            lead, noise = self.x_wins - self.o_wins, Z_95 * math.sqrt(self.x_wins + self.o_wins) + 1
        return None if abs(lead) <= noise else Mark.X if lead > 0 else Mark.O


def default_games(x: str, o: str, openings: Sequence[Board], variant: str = STANDARD) -> int:
    """Each opening from both sides. Without any, many more if they are random and cost little."""
    if_random = 100_000 if variant == STANDARD else 10_000
    return 2 * len(openings) or (if_random if x == o == RANDOM else 100)


def play_match(
    x: PlayerSpec = RANDOM,
    o: PlayerSpec = RANDOM,
    *,
    games: int | None = None,
    board: Board | None = None,
    openings: Openings = None,
    seed: int | None = None,
    seconds: float | None = 1.0,
    timeout: float = TIMEOUT,
    jobs: int | None = None,
    progress: options.Progress = lambda done: None,
) -> Match:
    """Play `games` games from `board`, with `x` always as X.

    With `openings`, the games go through those in turn, and each is played from both sides.

    >>> match = play_match(games=1000, seed=1)
    >>> print(match.games, match.odds.x)
    1000 737/1260
    """
    x, o = options.computer_spec(x), options.computer_spec(o)
    board, jobs = options.starting_board(board), options.job_count(jobs)
    starts = starting_positions(openings, board, seed)
    games = default_games(x, o, starts, board.variant) if games is None else games
    games = options.whole_number("games", games, options.MAX_GAMES)
    starts = starts[: math.ceil(games / 2)]
    settings = options.checked_settings(seconds, timeout)
    entrants = [Entrant(short_name(spec), spec) for spec in (x, o)]
    if not (x == o and x in BUILT_IN):
        entrants = named_apart(entrants)
    for entrant in entrants:
        check_variant(entrant.spec, board, entrant.name)
    wins: Counter[Mark | None] = Counter()
    log, odds = FaultLog(), None

    def record(fixture: Fixture, outcome: Outcome) -> None:
        winner = outcome.winner
        wins[winner.other if winner and fixture.x else winner] += 1
        if outcome.fault:
            log.add(outcome.fault)
        progress(wins.total())

    def result() -> Match:
        totals = wins[Mark.X], wins[Mark.O], wins[None]
        names = entrants[0].name, entrants[1].name
        return Match(*names, *totals, log.total, log.counted(), odds, starts)

    try:
        if starts:
            Referee(entrants, settings, seed, jobs).run(_from_both_sides(starts, games), record)
        elif x == o == RANDOM and board.is_plain_grid:
            from noughts.arena.batches import random_games  # NumPy takes a while to load

            odds = exact_odds(board)
            for counts in random_games(board, games, options.event_seed(seed)):
                wins.update(dict(zip((*Mark, None), counts, strict=True)))
                progress(wins.total())
        else:
            size = min(_batch_size(x, o, board), math.ceil(games / jobs))
            fixtures = (
                Fixture(0, 1, range(n, min(n + size, games)), board) for n in range(0, games, size)
            )
            Referee(entrants, settings, seed, jobs).run(fixtures, record)
    except KeyboardInterrupt:
        raise options.Interrupted(result()) from None
    return result()


def _from_both_sides(starts: Sequence[Board], games: int) -> Iterator[Fixture]:
    for number in range(games):
        pair, x = divmod(number, 2)
        yield Fixture(x, 1 - x, range(number, number + 1), starts[pair % len(starts)])


def _batch_size(x: str, o: str, board: Board) -> int:
    """Quick games go to a worker in bulk; slow ones singly, so that Ctrl-C loses none."""
    if x not in BUILT_IN or o not in BUILT_IN:
        return 1
    return 200 if is_classic(board) or x == o == RANDOM else 1 if "hard" in (x, o) else 10
