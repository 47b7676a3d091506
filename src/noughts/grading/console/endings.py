"""Playing whole games with a program, and seeing how each of them ends."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from noughts.grading.checks import Check
from noughts.grading.console.flaws import Flaw, FlawKind, Player
from noughts.grading.console.games import Game
from noughts.grading.console.scenarios import (
    CELLS,
    Moves,
    draws,
    last_move_wins,
    line_wins,
    trial_moves,
)
from noughts.grading.console.turns import OrdinaryTurns
from noughts.grading.console.vocabulary import shape
from noughts.processes.pseudoterminal import State

MAY_IDLE = "It seems to give the result, but never ends. It may only be keeping its window open."


class Ending(NamedTuple):
    """What a program did at the move that should end a game."""

    game: Game
    planned: Moves  # the whole game, as the rules have it
    moves: Moves  # those that were made: one fewer, if the program stops with one cell left
    n: int  # how many entries were typed: one fewer than `moves`, if it fills that cell itself
    lines: tuple[str, ...]  # what it said then, and does not say in an ordinary turn
    is_reached: bool  # whether it showed every earlier move, and asked for this one
    goes_on: bool  # whether it took or asked for another move on the same board

    @property
    def last_mover(self) -> int:
        """Who has the last planned move: 0 for the first player, and 1 for the second."""
        return (len(self.planned) - 1) % 2

    @property
    def winner(self) -> Player:
        """Who has the last planned move, and so wins if anybody does."""
        return self.game.player(self.last_mover)

    @property
    def is_over(self) -> bool:
        """Whether the game came this far, and then ended without a crash."""
        return self.is_reached and not self.goes_on and not self.game.reply(self.n).is_broken

    @property
    def shapes(self) -> frozenset[tuple[str, ...]]:
        """The lines of the announcement, without players and numbers."""
        return frozenset(map(shape, self.lines))

    @property
    def is_shown(self) -> bool:
        """Whether the reply has a board with every move on it."""
        return any(taken >= set(self.moves) for taken in self.game.taken_cells(self.n))

    def _doubt_that_it_goes_on(self) -> Check | None:
        """An undecided check, if the boards do not prove that a finished game goes on."""
        game, n = self.game, self.n
        if not self.is_shown:
            return self.undecided("It asks for another move, but has not shown the last one.")
        if self.lines and not game.reply(n + 1).is_waiting and not game.boards(n + 1):
            return self.undecided("It seems to give the result, but then asks for one more move.")
        return None

    def judge_stop(
        self, breaks: FlawKind, going_on: Callable[[], Flaw], expected: str, ever_ends: bool
    ) -> Check | None:
        """A check for a finished game that crashes, hangs or goes on, or None if it stops.

        `going_on` gives the flaw of one that goes on, which may take another game to find.
        `ever_ends` is whether any game of this program ends properly.
        """
        reply = self.game.reply(self.n)
        if reply.state is State.TIMED_OUT and self.lines and not ever_ends:
            return self.undecided(MAY_IDLE)
        if reply.is_broken:
            return self.failed(Flaw(breaks, state=reply.state), expected)
        if self.goes_on:
            return self._doubt_that_it_goes_on() or self.failed(going_on(), expected)
        return None

    def failed(self, flaw: Flaw, expected: str) -> Check:
        """The check for a flaw in this ending."""
        return self.game.failed(self.n, self.moves, flaw, expected)

    def undecided(self, reason: str) -> Check:
        """The check for an ending that a person must read."""
        return self.game.undecided(self.n, reason)


class Endings:
    """Plays every game of `scenarios` once. Several checks then judge the same endings."""

    def __init__(self, trial: Game) -> None:
        self.trial = trial
        games = {moves: self._play(moves) for moves in line_wins() + last_move_wins() + draws()}
        self.turns = OrdinaryTurns(
            (game, n)
            for moves, game in [(trial_moves(), trial), *games.items()]
            for n in range(1, game.moves_followed(moves))
        )
        self.line_wins = [self._ending(moves, games[moves]) for moves in line_wins()]
        self.ninth_move_wins = [self._ending(moves, games[moves]) for moves in last_move_wins()]
        self.draws = [self._ending(moves, games[moves]) for moves in draws()]
        self.wins = self.line_wins + self.ninth_move_wins

    def play(self, moves: Moves) -> Ending:
        """The ending of one more game."""
        return self._ending(moves, self._play(moves))

    def judged(self, endings: Iterable[Ending], judge: Callable[[Ending], Check]) -> list[Check]:
        """A verdict on each ending. A failure stands only if it comes again in a second run."""

        def confirmed(ending: Ending) -> Check:
            return ending.game.confirmed(lambda game: judge(self._ending(ending.planned, game)))

        return list(map(confirmed, endings))

    def longest_open_game(self) -> Moves:
        """The most moves of a drawn game after which the program still asks for another."""
        starts = [trial_moves()]
        for ending in self.draws:
            followed = ending.game.moves_followed(ending.moves[: ending.n - 1])
            has_gone_on = ending.is_reached and ending.is_shown
            if not (has_gone_on or self.turns.asks_for_move(ending.game, followed)):
                followed = max(followed - 1, 0)
            starts.append(ending.moves[:followed])
        return max(starts, key=len)

    def _play(self, moves: Moves) -> Game:
        """Play a game, and then one move more, to see whether it is really over."""
        input_format = self.trial.input_format
        entries = map(input_format.typed, _with_extra_move(moves))
        return Game.play(self.trial.program, input_format, entries)

    def _ending(self, planned: Moves, game: Game) -> Ending:
        moves, n = planned, len(planned)
        if n == len(CELLS) and game.moves_followed(planned) >= 7:
            if game.shows(8, planned):
                n = 8
            elif self._stops_at_eight(planned, game):
                moves, n = planned[:8], 8
        takes_another = n < len(CELLS) and game.shows(n + 1, _with_extra_move(planned[:n]))
        goes_on = takes_another or self.turns.seems_to_go_on(game, n)
        was_asked = game.shows(n, moves) or self.turns.has_usual_prompt(game, n - 1)
        is_reached = was_asked and game.moves_followed(moves[: n - 1]) == n - 1
        lines = self.turns.announcement(game, n)
        return Ending(game, planned, moves, n, lines, is_reached, goes_on)

    def _stops_at_eight(self, planned: Moves, game: Game) -> bool:
        """Whether the program ends a game of nine moves one move early."""
        if game.shows(9, planned) or game.reply(8).is_broken:
            return False
        has_announced = bool(self.turns.announcement(game, 8))
        is_waiting = game.reply(8).is_waiting
        return not is_waiting or (has_announced and not self.turns.asks_for_move(game, 8))


def _with_extra_move(moves: Moves) -> Moves:
    """A game with one more move: on a free cell if there is one, and otherwise on the first."""
    free_cells = [cell for cell in CELLS if cell not in moves]
    return (*moves, free_cells[0] if free_cells else CELLS[0])
