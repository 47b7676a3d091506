"""What is true of an ultimate position. Nothing is estimated here; estimates only order the moves.

As in the standard prover there is one question: can the attacker win within so many moves?
"""

from itertools import count

from noughts.engine.clock import Clock
from noughts.engine.results import DRAW, LOSS, WIN, Solution, Verdict, result_for
from noughts.engine.transpositions import TranspositionTable
from noughts.engine.ultimate.alpha_beta import BY_ESTIMATE, DECIDED, Search
from noughts.engine.ultimate.position import Option, Position, move_of
from noughts.rules import Board, Move

ANY_LENGTH = 41
ESTIMATE_SHARE, ESTIMATE_STEPS = 0.5, 40_000  # for ordering the moves, before any is proven


class Prover:
    """Two functions that call each other: one for the attacker's turn, one for the defender's."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._wins = TranspositionTable[int](100_000)  # a number of moves that suffices
        self._holds = TranspositionTable[int](300_000)  # one that does not

    def attack(self, position: Position, moves: int) -> bool:
        """Whether the mover wins in at most so many moves of their own."""
        if position.moves_needed() > moves or self._holds.get(position.key, 0) >= moves:
            return False
        if self._wins.get(position.key, ANY_LENGTH + 1) <= moves:
            return True
        self._clock.tick()
        is_won = any(self.wins_with(position, option, moves) for option in _ordered(position))
        (self._wins if is_won else self._holds).put(position.key, moves)
        return is_won

    def wins_with(self, position: Position, option: Option, moves: int) -> bool:
        """The same, beginning with this move."""
        if abs(option[0]) > DECIDED or moves == 1:
            return option[0] > DECIDED
        after, left = position.play(option), moves if moves == ANY_LENGTH else moves - 1
        replies = _ordered(after)
        return bool(replies) and all(self.loses_with(after, reply, left) for reply in replies)

    def loses_with(self, position: Position, option: Option, moves: int) -> bool:
        """Whether the opponent wins after this move, in at most so many of their own."""
        if abs(option[0]) > DECIDED:
            return option[0] < 0
        return self.attack(position.play(option), moves)

    def line(self, position: Position, option: Option, value: int, moves: int) -> tuple[Move, ...]:
        """From a move that is proven to win or lose within `moves` to the end of the game."""
        line, is_exact = [move_of(option)], moves != ANY_LENGTH
        while option[0] < DECIDED:
            moves -= value == WIN and moves != ANY_LENGTH
            position, value = position.play(option), -value
            options = _ordered(position)
            if value == WIN:  # asking just what was proven, as any other question may take ages
                moves = min(moves, self._wins.get(position.key, moves))
                option = next(each for each in options if self.wins_with(position, each, moves))
            elif is_exact and moves > 1:  # the longest defence
                option = next(o for o in options if not self.loses_with(position, o, moves - 1))
            else:
                option = options[0]
            line.append(move_of(option))
        return tuple(line)


class _Case:
    """What is known so far about one move."""

    def __init__(self, position: Position, option: Option) -> None:
        self.position, self.option = position, option
        self.value: int | None = None
        self.moves = ANY_LENGTH  # the winner's, once that is known exactly
        self._ruled_out = 0  # neither side wins within so many

    def deepen(self, prover: Prover) -> None:
        """Look for a win that is one move longer than the last that was ruled out."""
        moves = self._ruled_out + 1
        if self.value != LOSS and prover.wins_with(self.position, self.option, moves):
            self.value, self.moves = WIN, moves
        elif self.value != WIN and prover.loses_with(self.position, self.option, moves):
            self.value, self.moves = LOSS, moves
        self._ruled_out = moves

    def work(self, prover: Prover, clock: Clock, steps: int) -> None:
        """Spend some steps on a win of any length or a draw, and as many on the exact length."""
        if self.value is None:
            with clock.budget(steps=steps):
                question = self.position, self.option, ANY_LENGTH
                is_won = prover.wins_with(*question)
                self.value = WIN if is_won else LOSS if prover.loses_with(*question) else DRAW
        with clock.budget(steps=steps):
            while not self.is_settled() and self._ruled_out < ANY_LENGTH - 1:
                self.deepen(prover)

    def is_settled(self) -> bool:
        return self.value == DRAW or self.moves < ANY_LENGTH

    def merit(self) -> tuple[int, int]:
        value = self.value or 0
        return value, -value * self.moves

    def verdict(self, board: Board, prover: Prover) -> Verdict:
        move, result = move_of(self.option), result_for(board.turn, self.value)
        if not self.value:
            return Verdict(move, result, None)
        line = prover.line(self.position, self.option, self.value, self.moves)
        return Verdict(move, result, len(line) if self.is_settled() else None, line)


def judge_moves(board: Board, clock: Clock) -> list[Verdict]:
    """Every legal move, best first: wins, draws and unproven moves by estimate, then losses."""
    position, prover = Position.of(board), Prover(clock)
    options = position.options()
    with clock.budget(ESTIMATE_SHARE, steps=ESTIMATE_STEPS):
        options = Search(clock).rank(position, options)
    cases = _worked(position, options, prover, clock, is_one_enough=False)
    with clock.overtime():
        return [case.verdict(board, prover) for case in cases]


def solve(board: Board, clock: Clock) -> Solution:
    """Who wins with best play, if that can be proven in the time."""
    position, prover = Position.of(board), Prover(clock)
    cases = _worked(position, _ordered(position), prover, clock, is_one_enough=True)
    if not _is_solved(cases):
        return Solution("unknown", None)
    with clock.overtime():
        best = cases[0].verdict(board, prover)
    return Solution(best.result, best.move, best.line)


def _worked(
    position: Position, options: list[Option], prover: Prover, clock: Clock, *, is_one_enough: bool
) -> list[_Case]:
    """The cases, best first. Each gets a turn, then one twice as long, so that none starves."""
    cases = [_Case(position, option) for option in options]
    with clock.overtime():  # wins and losses in one need no search
        for case in cases:
            case.deepen(prover)
    for effort in count():
        unsettled = [case for case in cases if not case.is_settled()]
        if not unsettled or clock.is_out() or (is_one_enough and _is_solved(cases)):
            break
        for case in unsettled:
            case.work(prover, clock, 50 << effort)
    return sorted(cases, key=_Case.merit, reverse=True)


def _is_solved(cases: list[_Case]) -> bool:
    values = {case.value for case in cases}
    return WIN in values or None not in values


def _ordered(position: Position) -> list[Option]:
    return sorted(position.options(), key=BY_ESTIMATE, reverse=True)
