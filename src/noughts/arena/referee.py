"""Playing many games at once, such that a failing bot spoils only its own.

Every game has a number, from which its random seeds come, and results are recorded in order of
number. So the totals do not depend on how many games ran at the same time.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from typing import NamedTuple, cast

from noughts.arena.entrants import Entrant
from noughts.arena.options import event_seed
from noughts.arena.pool import Pool, has_result, wait_for_result
from noughts.game import Player, TicTacToe
from noughts.players.computer import think
from noughts.players.failures import Failure, FailureKind
from noughts.players.forfeit import Fault, ForfeitError
from noughts.players.in_process import seeded_global_random
from noughts.players.outside import OutsidePlayer
from noughts.players.specs import BUILT_IN, Settings, make_player
from noughts.processes import ChildStoppedError, Worker
from noughts.rules import Board, Mark, Move

TIMEOUTS_ALLOWED = 2  # after so many, a player forfeits its remaining games unplayed
_MAX_QUEUED_PAIRINGS = 4096  # so many, that one hanging game holds up no others


class Pairing(NamedTuple):
    """Some games between two entrants, who are given by their indexes in the list of entrants."""

    x: int
    o: int
    numbers: range
    start: Board

    def entrant(self, mark: Mark) -> int:
        """The index of the entrant who has this mark."""
        return self.x if mark is Mark.X else self.o


class Outcome(NamedTuple):
    """How one game went. With a fault, the winner is the other side."""

    moves: tuple[Move, ...]
    winner: Mark | None
    fault: Fault | None = None


class WorkerPlayer(Player):
    """One of our own players, thinking in a worker so that other games' threads can run."""

    def __init__(self, player: Player, worker: Worker) -> None:
        self._player, self._worker = player, worker

    def choose_move(self, board: Board) -> tuple[int, int]:
        move, self._player = self._worker.call(think, self._player, board)
        return move


class Referee:
    """Plays the games of a match or a tournament.

    All thinking is done in other processes, except that of the caller's own functions and `Player`
    objects. Their games are played one at a time in the caller's thread, where Ctrl-C can stop
    them, and where they need no locks.
    """

    def __init__(
        self, entrants: Sequence[Entrant], settings: Settings, seed: int | None, jobs: int
    ) -> None:
        self._entrants, self._settings = entrants, settings
        self._seed = event_seed(seed)
        self._is_seeded = seed is not None
        self._pool = Pool(jobs)
        self._timeouts: list[list[int]] = [[] for _ in entrants]  # the games where each had one

    def run(self, pairings: Iterable[Pairing], record: Callable[[Pairing, Outcome], None]) -> None:
        """Play the pairings and record each game. On Ctrl-C, the finished ones are recorded."""
        waiting: deque[tuple[Pairing, Future[list[Outcome]]]] = deque()

        def record_next() -> None:
            pairing, future = waiting[0]
            outcomes = wait_for_result(future)
            waiting.popleft()
            for number, outcome in zip(pairing.numbers, outcomes, strict=True):
                # It may have been under way when an earlier game put one of its players out.
                record(pairing, self._forfeit_without_play(pairing, number) or outcome)

        try:
            for pairing in pairings:
                if self._entrants[pairing.x].in_process or self._entrants[pairing.o].in_process:
                    while waiting:
                        record_next()
                    for number in pairing.numbers:
                        record(pairing, self._play_in_this_thread(pairing, number))
                    continue
                waiting.append((pairing, self._pool.submit(self._play_pairing, pairing)))
                while len(waiting) > _MAX_QUEUED_PAIRINGS or (waiting and waiting[0][1].done()):
                    record_next()
            while waiting:
                record_next()
        finally:
            self._pool.close()
            waiting = deque(each for each in waiting if has_result(each[1]))
            while waiting:
                record_next()

    def _play_pairing(self, pairing: Pairing) -> list[Outcome]:
        specs = [self._entrants[pairing.entrant(mark)].spec for mark in Mark]
        if all(spec in BUILT_IN for spec in specs):
            with self._pool.borrow(Worker, Worker) as worker:
                return worker.call(_play_built_in, pairing, specs, self._settings, self._seed)
        return [
            self._forfeit_without_play(pairing, n) or self._play_game(pairing, n)
            for n in pairing.numbers
        ]

    def _play_in_this_thread(self, pairing: Pairing, number: int) -> Outcome:
        with seeded_global_random(self._seed + number) if self._is_seeded else nullcontext():
            return self._forfeit_without_play(pairing, number) or self._play_game(pairing, number)

    def _play_game(self, pairing: Pairing, number: int) -> Outcome:
        with ExitStack() as borrowed:
            x = self._borrow_player(borrowed, pairing.x, _seed_for(self._seed, number, Mark.X))
            o = self._borrow_player(borrowed, pairing.o, _seed_for(self._seed, number, Mark.O))
            outcome = _play_to_end(pairing.start, x, o)
        if not (outcome.fault and outcome.winner):
            return outcome
        if self._pool.is_closed:
            raise ChildStoppedError  # by us, so it is no forfeit
        loser = pairing.entrant(outcome.winner.other)
        if outcome.fault.is_timeout:
            self._timeouts[loser].append(number)
        return outcome._replace(fault=replace(outcome.fault, name=self._entrants[loser].name))

    def _borrow_player(self, borrowed: ExitStack, entrant: int, seed: int) -> Player:
        """An entrant's player for one game. Its process goes back when `borrowed` closes."""
        if player_in_process := self._entrants[entrant].in_process:
            return player_in_process
        spec = self._entrants[entrant].spec
        if spec in BUILT_IN:
            player = make_player(spec, self._settings, seed)
            if spec != "hard":
                return player  # it moves at once, so it needs no process
            return WorkerPlayer(player, borrowed.enter_context(self._pool.borrow(Worker, Worker)))

        def start() -> OutsidePlayer:
            return cast(OutsidePlayer, make_player(spec, self._settings, self._seed))

        program = borrowed.enter_context(self._pool.borrow(entrant, start))
        program.new_game(seed)
        return program

    def _forfeit_without_play(self, pairing: Pairing, number: int) -> Outcome | None:
        """The result of a game that is not played, if one side has no bot or has been too slow."""
        for mark in (pairing.start.turn, pairing.start.turn.other):
            index = pairing.entrant(mark)
            entrant = self._entrants[index]
            earlier_timeouts = sum(game < number for game in self._timeouts[index])
            if earlier_timeouts >= TIMEOUTS_ALLOWED:
                failure = Failure(FailureKind.TOO_MANY_TIMEOUTS, limit=TIMEOUTS_ALLOWED)
                return Outcome((), mark.other, Fault.from_failure(entrant.name, None, failure))
            if fault := entrant.missing_bot():
                return Outcome((), mark.other, fault)
        return None


def _seed_for(seed: int, number: int, mark: Mark) -> int:
    return seed + 2 * number + (mark is Mark.O)


def _play_to_end(board: Board, x: Player, o: Player) -> Outcome:
    game = TicTacToe(board)
    try:
        winner = game.play_game(x, o)
    except ForfeitError as error:
        return Outcome(game.moves, game.board.turn.other, error.fault)
    return Outcome(game.moves, winner)


def _play_built_in(
    pairing: Pairing, specs: list[str], settings: Settings, seed: int
) -> list[Outcome]:
    """Play a pairing between two of our own players, X's spec first. This runs in a worker."""
    outcomes = []
    for number in pairing.numbers:
        x = make_player(specs[0], settings, _seed_for(seed, number, Mark.X))
        o = make_player(specs[1], settings, _seed_for(seed, number, Mark.O))
        outcomes.append(_play_to_end(pairing.start, x, o))
    return outcomes
