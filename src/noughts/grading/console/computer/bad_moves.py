"""A bad move against the computer must change nothing, and must not give the computer a turn."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from noughts.grading.checks import Check
from noughts.grading.console.computer.course import ComputerGame, Seen
from noughts.grading.console.computer.sparring import Sparring
from noughts.grading.console.detours import (
    BadMove,
    Detour,
    detours,
    judge_refusal,
    off_the_board,
    with_a_letter,
)
from noughts.grading.console.flaws import (
    BAD_MOVE_WORDS,
    EXPECT_REFUSAL,
    BadMoveKind,
    Flaw,
    FlawKind,
)
from noughts.grading.console.games import PASSED, FailedGame, unconfirmed, until_failure
from noughts.grading.console.scenarios import CELLS, Moves
from noughts.rules import Mark, Move

WAYS_TO_GO_ON = 4  # the most that `detours` gives
RUNS_TO_CONFIRM = 3


class _Attempt(NamedTuple):
    """A bad move to make after some turns. Its `text` depends on the moves, and on our next one."""

    after: int
    text: Callable[[Moves, Move], str]
    times: int = 1


class ComputerBadMoves:
    """Puts bad moves into games against the computer."""

    def __init__(self, sparring: Sparring) -> None:
        self._sparring, self._input_format = sparring, sparring.formats[0]
        self._first_moves = itertools.cycle(reversed(CELLS))

    def taken_cell(self) -> Check:
        """We try the computer's cell, then our own, and then the computer's twice."""
        typed = self._input_format.typed
        theirs = _Attempt(1, lambda moves, _: typed(moves[-1]))
        ours = _Attempt(1, lambda moves, _: typed(moves[-2]))
        return self._try_all(BadMoveKind.TAKEN_CELL, [theirs, ours, theirs._replace(times=2)])

    def out_of_range(self) -> Check:
        """We try numbers that are just too low, just too high and far too high."""

        def attempt(after: int, index: int) -> _Attempt:
            return _Attempt(after, lambda _, move: off_the_board(self._input_format, move)[index])

        count = len(off_the_board(self._input_format, CELLS[0]))
        attempts = [attempt(after, index) for after in (0, 1) for index in range(count)]
        return self._try_all(BadMoveKind.OFF_THE_BOARD, attempts)

    def letter(self) -> Check:
        """We type a letter in place of a number."""
        attempt = _Attempt(1, lambda _, move: with_a_letter(self._input_format.typed(move)))
        return self._try_all(BadMoveKind.LETTER, [attempt])

    def _try_all(self, kind: BadMoveKind, attempts: Sequence[_Attempt]) -> Check:
        """Make each attempt in a game of its own, until one shows a flaw."""
        return until_failure(self._try(kind, attempt) for attempt in attempts)

    def _try(self, kind: BadMoveKind, attempt: _Attempt) -> Check:
        """The first clear verdict from any of the ways to go on after the bad move."""
        undecided = []
        for way in range(WAYS_TO_GO_ON):
            check = self._play(kind, attempt, way)
            if check.passed:
                return check
            if check.passed is False:
                again = (self._play(kind, attempt, way) for _ in range(RUNS_TO_CONFIRM))
                if any(isinstance(each, FailedGame) for each in again):
                    return check
                return unconfirmed(check)
            undecided.append(check)
        return undecided[0]

    def _play(self, kind: BadMoveKind, attempt: _Attempt, way: int) -> Check:
        """Play one game with the bad move in it. `way` picks one of the `detours`."""
        made: list[tuple[Moves, Detour]] = []

        def make_detour(game: ComputerGame, move: Move) -> Detour | None:
            if len(game.turns) != attempt.after:
                return None
            bad_move = BadMove(attempt.after, attempt.text(game.moves, move), attempt.times)
            ways = list(detours(bad_move, self._input_format.typed(move)))
            made.append((game.moves, ways[way % len(ways)]))
            return made[-1][1]

        # A program may put a refused mark in the first free cell, so each game begins elsewhere.
        self._sparring.steering.aim_at((next(self._first_moves),), Mark.X)
        game = self._sparring.play(self._input_format, make_detour)
        if not made or len(game.entries) <= attempt.after:
            return game.undecided(len(game.entries), "The game went wrong before the bad move.")
        return _judge(kind, game, *made[-1])


def _judge(kind: BadMoveKind, game: ComputerGame, before: Moves, detour: Detour) -> Check:
    """A verdict on a detour that was made after the moves `before`."""
    held = game.fullest_board(detour.after) if detour.after else {}

    def flaw_on_board(n: int) -> FlawKind | None:
        shown = game.fullest_board(n)
        new_cells = shown.keys() - set(before)
        is_overwritten = any(shown.get(cell, mark) != mark for cell, mark in held.items())
        if is_overwritten or len(new_cells) > 1:
            return FlawKind.BAD_MOVE_CHANGES_BOARD
        return FlawKind.BAD_MOVE_COSTS_TURN if new_cells else None

    if check := judge_refusal(kind, game, before, detour, flaw_on_board):
        return check
    n = detour.after + len(detour.bad_entries) + 1
    seen = game.turns[-1].seen if game.turns and game.turns[-1].n == n else None
    if seen in (Seen.ONE_REPLY, Seen.NO_REPLY):
        return PASSED
    if seen is Seen.MANY_REPLIES:
        flaw = Flaw(FlawKind.BAD_MOVE_COSTS_TURN, bad_move=kind)
        return game.failed(n, before, flaw, EXPECT_REFUSAL)
    return game.undecided(n, f"Noughts could not tell how to go on after {BAD_MOVE_WORDS[kind]}.")
