"""A round robin: every pair meets, with each side as X."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

from noughts.arena.entrants import ArenaPlayer, Entrant, find_entrants
from noughts.arena.fault_log import FaultLog
from noughts.arena.openings import Openings, starting_positions
from noughts.arena.options import (
    Interrupted,
    Progress,
    checked_board,
    checked_count,
    checked_settings,
    job_count,
)
from noughts.arena.pool import MAX_IDLE_PROCESSES
from noughts.arena.referee import Outcome, Pairing, Referee
from noughts.game import TicTacToe, replayed
from noughts.players.forfeit import Fault
from noughts.players.specs import DEFAULT_TIMEOUT_SECONDS, Settings, check_variant
from noughts.rules import Board, InvalidOptionError, Mark, Move
from noughts.submissions import Layout

MAX_GAMES = 1_000_000  # as every game is kept in memory


@dataclass
class Standing:
    """An entrant's record. Forfeits are counted among the losses too."""

    name: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    points_against: dict[str, float] = field(default_factory=dict)

    @property
    def points(self) -> float:
        """One for a win, and a half for a draw."""
        return self.wins + self.draws / 2


@dataclass(frozen=True, slots=True)
class PlayedGame:
    """One game. If it was forfeited, its moves stop there."""

    x: str
    o: str
    start: Board
    moves: tuple[Move, ...]
    winner: Mark | None
    forfeited: bool

    def replay(self) -> TicTacToe:
        """The game itself, to save or review."""
        game = replayed(self.moves, self.start)
        game.players = {Mark.X: self.x, Mark.O: self.o}
        return game


@dataclass(frozen=True)
class Tournament:
    """The standings, best first; every game; and the first fault of each kind, with its count."""

    standings: tuple[Standing, ...]
    games: tuple[PlayedGame, ...]
    faults: tuple[tuple[Fault, int], ...]
    openings: tuple[Board, ...] = ()

    @property
    def places(self) -> list[int]:
        """Each standing's place, from 1. Equal points share a place."""
        points = [each.points for each in self.standings]
        return [points.index(each) + 1 for each in points]


def run_tournament(
    players: ArenaPlayer | Iterable[ArenaPlayer],
    *,
    games: int = 1,
    board: Board | None = None,
    openings: Openings = None,
    seed: int | None = None,
    seconds: float | None = 1.0,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    jobs: int | None = None,
    progress: Progress = lambda done: None,
    layout: Layout | None = None,
) -> Tournament:
    """Play `games` games for each pair, side and opening, among players, files, folders and zips.

    `layout` says that each folder or zip is a "single" student's work, or a "class".

    >>> run_tournament(["random", "hard"], games=10, seed=1).standings[0].name
    'hard'
    """
    board, settings = checked_board(board), checked_settings(seconds, timeout)
    starts = starting_positions(openings, board, seed)
    if isinstance(players, str) or not isinstance(players, Iterable):
        players = [players]
    with find_entrants(players, layout=layout) as roster:
        return round_robin(roster.entrants, games, board, starts, settings, seed, jobs, progress)


def round_robin(
    entrants: Sequence[Entrant],
    games: int,
    board: Board,
    openings: tuple[Board, ...],
    settings: Settings,
    seed: int | None,
    jobs: int | None,
    progress: Progress,
) -> Tournament:
    """Play a tournament among entrants that have been found. The rest is as in `run_tournament`."""
    if len(entrants) < 2:
        raise InvalidOptionError("A tournament needs at least two entrants.")
    for entrant in entrants:
        check_variant(entrant.spec, board, entrant.name)
    starts = openings or (board,)
    games_per_round = len(entrants) * (len(entrants) - 1) * len(starts)
    if openings and games_per_round > MAX_GAMES:
        raise InvalidOptionError(f"That is over {MAX_GAMES:,} games. Use fewer openings.")
    max_rounds = max(1, MAX_GAMES // games_per_round)
    games = checked_count(f"With {len(entrants)} entrants, games", games, max_rounds)
    referee = Referee(entrants, settings, seed, job_count(jobs))
    standings = [Standing(entrant.name) for entrant in entrants]
    played: list[PlayedGame] = []
    log = FaultLog()

    def record(pairing: Pairing, outcome: Outcome) -> None:
        x, o = standings[pairing.x], standings[pairing.o]
        _add_result(x, o, Mark.X, outcome)
        _add_result(o, x, Mark.O, outcome)
        moves, winner, fault = outcome
        played.append(PlayedGame(x.name, o.name, pairing.start, moves, winner, bool(fault)))
        if fault:
            log.add(fault)
        progress(len(played))

    def result() -> Tournament:
        ranked = sorted(standings, key=lambda each: (-each.points, each.name))
        return Tournament(tuple(ranked), tuple(played), log.counted(), openings)

    try:
        referee.run(_pairings(len(entrants), starts, games), record)
    except KeyboardInterrupt as interrupt:  # its traceback shows where a function was stuck
        raise Interrupted(result()) from interrupt
    return result()


def _pairings(entrants: int, starts: Sequence[Board], games: int) -> Iterator[Pairing]:
    """Every game of the round robin, numbered: each pair, from each start, with each side as X."""
    # Pairs are taken group against group, so that both groups' processes can stay alive.
    group_size = MAX_IDLE_PROCESSES // 3
    pairs = list(combinations(range(entrants), 2))
    pairs.sort(key=lambda pair: (pair[0] // group_size, pair[1] // group_size))
    number = 0
    for (first, second), start in product(pairs, starts):
        for x, o in (first, second), (second, first):
            for _ in range(games):
                yield Pairing(x, o, range(number, number + 1), start)
                number += 1


def _add_result(own: Standing, rival: Standing, mark: Mark, outcome: Outcome) -> None:
    """Add a game to the standing of the entrant who played it as `mark`."""
    points_before = own.points
    if outcome.winner is mark:
        own.wins += 1
    elif outcome.winner is None:
        own.draws += 1
    else:
        own.losses += 1
        if outcome.fault:
            own.forfeits += 1
    gained = own.points - points_before
    own.points_against[rival.name] = own.points_against.get(rival.name, 0) + gained
