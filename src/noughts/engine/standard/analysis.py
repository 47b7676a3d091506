"""A verdict on every legal move, within one budget."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from noughts.engine import minimax
from noughts.engine.clock import Clock
from noughts.engine.results import DRAW, LOSS, WIN, Verdict, result_for
from noughts.engine.standard.hard import likely_cells, rank
from noughts.engine.standard.position import Position, line_weights
from noughts.engine.standard.solver import STUDY_MEMORY, Solver
from noughts.rules import Board

FAVOURITES = 8  # on a large board, the moves that get nearly all of the time

# Each phase may use this share of the time that is left when it begins.
FOURS_SHARE = 0.3  # finding the moves that lose to a win by fours
SETTLE_ALL_SHARE = 0.7  # on a small board, proving every move
FORCED_WIN_SHARE = 0.2  # on a large one, looking for a forcing win instead
SHORT_DISTANCES_SHARE = 0.3  # the exact lengths of what is proven so far
ESTIMATE_SHARE, ESTIMATE_STEPS = 0.5, 500_000  # ordering what is not
SETTLE_FAVOURITES_SHARE = 0.9  # proving the best of those; what is left goes on lengths
MEASURING_STEPS = 1000  # for the lengths, where every move is to be proven


@dataclass
class _Case:
    """What is known so far about one move."""

    cell: int
    after: Position
    value: int | None = None
    sequel: Sequence[int] = ()  # the rest of a won or lost game
    plies: int | None = None


def judge_moves(board: Board, clock: Clock) -> list[Verdict]:
    """Every legal move, best first: wins, draws and unproven moves by estimate, then losses."""
    judge = _Judge(Position.of(board), clock)
    judge.work()
    return judge.verdicts(board)


def prove_moves(board: Board, steps: int) -> list[Verdict] | None:
    """The same if every move can be proven in so many steps, however slow the computer is."""
    clock = Clock(None)
    judge = _Judge(Position.of(board), clock)
    with clock.budget(steps=steps):
        is_proven = judge.prove_all()
    return judge.verdicts(board) if is_proven else None


def _merit(case: _Case) -> tuple[int, int]:
    value = case.value or 0
    return value, -value * len(case.sequel)


class _Judge:
    """Shares the time out: the cheap and the promising first, exact distances last."""

    def __init__(self, position: Position, clock: Clock) -> None:
        self.position = position
        self._clock = clock
        self._solver = Solver(position, clock, STUDY_MEMORY)
        self._is_lost = False
        worth = line_weights(position.tables.k, 3)
        order = position.central_first(position.weights(position.empty, worth, worth))
        self.cases = [_Case(cell, position.play(cell)) for cell in order]
        self._likely = likely_cells(position, Random(0))
        self._promote(self._likely)
        for case in self.cases:
            _glance(case)

    def work(self) -> None:
        """The phases, in order."""
        with self._clock.budget(FOURS_SHARE):
            for case in self._open():
                self._look_for_fours(case)
        if self.position.is_small():
            with self._clock.budget(SETTLE_ALL_SHARE):
                self._settle(len(self.cases))
        else:
            with self._clock.budget(FORCED_WIN_SHARE):
                self._look_for_a_win()
        with self._clock.budget(SHORT_DISTANCES_SHARE):
            self._measure()
        with self._clock.budget(ESTIMATE_SHARE, steps=ESTIMATE_STEPS):
            self._estimate()
        with self._clock.budget(SETTLE_FAVOURITES_SHARE):
            self._settle(FAVOURITES)
        if self._is_lost:
            for case in self._open():
                case.value = LOSS
        with self._clock.budget():
            self._measure()

    def prove_all(self) -> bool:
        """Only the phases that prove moves. Say whether that has left none open."""
        with self._clock.budget():
            for case in self._open():
                self._look_for_fours(case)
            self._settle(len(self.cases))
        with self._clock.budget(steps=MEASURING_STEPS):
            self._measure()
        return not self._open()

    def verdicts(self, board: Board) -> list[Verdict]:
        """What has been found, best first, with a line for every win and loss."""
        moves = self.position.tables.grid.moves
        with self._clock.overtime():
            for case in self.cases:
                if case.value and not case.sequel:
                    case.sequel = self._solver.play_out(case.after, -case.value)
        if minimax.is_classic(board):  # among equal results, the best traps, then reading order
            traps = minimax.best_moves(board)
            self.cases.sort(key=lambda case: (moves[case.cell] not in traps, case.cell))
        return [
            Verdict(
                moves[case.cell],
                result_for(board.turn, case.value),
                case.plies,
                tuple(moves[cell] for cell in (case.cell, *case.sequel)) if case.value else (),
            )
            for case in sorted(self.cases, key=_merit, reverse=True)
        ]

    def _open(self) -> list[_Case]:
        return [case for case in self.cases if case.value is None]

    def _promote(self, cells: list[int]) -> None:
        place = {cell: number for number, cell in enumerate(cells)}
        self.cases.sort(key=lambda case: place.get(case.cell, len(cells)))

    def _look_for_fours(self, case: _Case) -> None:
        self._clock.tick()
        with self._clock.budget(steps=200):
            if win := self._solver.threats.by_fewest_fours(case.after):
                case.value, case.sequel = LOSS, win.line
                case.plies = 4 if win.moves == 2 else None  # `_glance` ruled out a win in one

    def _look_for_a_win(self) -> None:
        """A forcing win may start with a move that looks like nothing, so ask for it directly."""
        proof = self._solver.prove(self.position, exhaustive=False)
        self._is_lost = proof is not None and proof.value == LOSS
        if proof and proof.value == WIN:
            cell = self._solver.polish(self.position, proof)
            next(case for case in self.cases if case.cell == cell).value = WIN
            self._promote([cell])

    def _settle(self, at_once: int) -> None:
        """Give each open case a turn, then a turn twice as long, so that none starves the rest."""
        for effort in count():
            if not (cases := self._open()[:at_once]):
                return
            for case in cases:
                self._clock.tick()
                with self._clock.budget(steps=500 << min(effort, 12)):
                    if proof := self._solver.prove(case.after):
                        case.value = -proof.value

    def _estimate(self) -> None:
        """Put the likely moves that are still unproven in the order that `hard` would."""
        if len(cells := [case.cell for case in self._open() if case.cell in self._likely]) > 1:
            self._promote(rank(self.position, cells, self._solver))

    def _measure(self) -> None:
        """Find exact distances, short ones first, by asking for ever longer wins."""
        prover = self._solver.prover
        for moves in count(1):
            if not (cases := [case for case in self.cases if case.value and not case.plies]):
                return
            for case in cases:
                self._clock.tick()
                if case.value == WIN:
                    is_found = prover.defend(case.after, moves) is None
                else:
                    is_found = prover.attack(case.after, moves) is not None
                if is_found:
                    plies = 2 * moves + (case.value == WIN)
                    if len(case.sequel) != plies - 1:
                        case.sequel = self._solver.play_out_exactly(case.after, plies - 1)
                    case.plies = plies


def _glance(case: _Case) -> None:
    """The verdicts that need no search, and so are given however little time there is."""
    after = case.after
    if after.theirs[0]:
        case.value, case.plies = WIN, 1
    elif not after.empty:
        case.value = DRAW
    elif after.mine[1]:
        case.value, case.plies, case.sequel = LOSS, 2, [after.a_gap(after.mine[1])]
    elif after.gaps(after.theirs[1]).bit_count() > 1:
        case.value, case.plies = WIN, 3
