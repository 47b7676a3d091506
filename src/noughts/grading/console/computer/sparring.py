"""Playing games against a student's computer, until there is no more to see or no more time."""

import itertools
import time
from collections.abc import Callable, Sequence

from noughts.grading.console.computer.course import ComputerGame, followed
from noughts.grading.console.computer.steering import Steering
from noughts.grading.console.detours import Detour
from noughts.grading.console.games import Game
from noughts.grading.console.input_format import InputFormat
from noughts.grading.console.program import Program, Transcript
from noughts.grading.console.questions import other_sides
from noughts.grading.console.scenarios import CELLS, board_after
from noughts.rules import Mark, Move

PROCESSOR_SECONDS = 20  # for all the games of one program, ours and its own together
WALL_SECONDS = 240  # in case it spends its time where we cannot count it
TRIAL_GAMES = 3
MIN_GAMES = 4
SAMPLED_GAMES = 120  # against a computer that plays at random, or that has already been beaten
MAX_GAMES = 1500  # a game has at most 945 lines for whoever starts, and 384 for the other
GAMES_TO_CONFIRM = 20
MAX_TIMEOUTS = 4
SLOW_TURNS = 2  # after these, at most five cells are left to search

# Given the game so far and our next move, a detour to make in place of it, or None.
DetourMaker = Callable[[ComputerGame, Move], Detour | None]


class Sparring:
    """The games against one computer. It takes turns among the ways to begin, in `formats`."""

    def __init__(self, program: Program, formats: Sequence[InputFormat]) -> None:
        self.program, self.formats = program, formats
        self.games: list[ComputerGame] = []
        self.steering = Steering()

    @property
    def has_tried_every_line(self) -> bool:
        """Whether the computer has always replied alike, and has been met in every position."""
        is_all_followed = all(board_after(game.moves).is_over() for game in self.games)
        return is_all_followed and self.steering.goes_by_position and not self._has_more_to_see()

    def explore(self) -> None:
        """Play as many games as the computer's habits call for, and the time allows."""
        started, wall_started = self._processor_seconds(), time.monotonic()
        is_beaten = False
        for input_format in itertools.cycle(self.formats):
            is_beaten |= is_lost_by_computer(self.play_and_learn(input_format))
            wanted = SAMPLED_GAMES if self.steering.is_random or is_beaten else MAX_GAMES
            is_late = self._processor_seconds() - started > PROCESSOR_SECONDS
            is_late |= time.monotonic() - wall_started > WALL_SECONDS
            is_done = is_late or len(self.games) >= wanted or not self._has_more_to_see()
            if (is_done and len(self.games) >= MIN_GAMES) or self._keeps_hanging():
                return

    def repeat(self, games: Sequence[ComputerGame]) -> None:
        """Play a few more games, each as near to one of these as the computer lets us."""
        count = GAMES_TO_CONFIRM if self.steering.is_random else len(games)
        give_up_at = self._processor_seconds() + PROCESSOR_SECONDS / 2
        timeouts = self.program.timeouts
        for game in itertools.islice(itertools.cycle(games), min(count, GAMES_TO_CONFIRM)):
            if self._processor_seconds() > give_up_at or self.program.timeouts > timeouts:
                break
            self.steering.aim_at(game.moves, Mark.O if game.opening else Mark.X)
            self.play_and_learn(game.input_format)
        self.steering.aim_at((), Mark.X)

    def play(
        self, input_format: InputFormat, make_detour: DetourMaker = lambda game, move: None
    ) -> ComputerGame:
        """One game, to its end and one move beyond. After a detour, it stops at the next move."""
        answers = input_format.answers
        our_moves: dict[int, Move] = {}
        detours: dict[int, Sequence[str]] = {}  # the entries of one, by how many came before it

        def game_in(run: Transcript) -> ComputerGame:
            entries, replies = run.entries[len(answers) :], run.replies[len(answers) :]
            return followed(Game(self.program, input_format, entries, replies), our_moves)

        def next_entry(run: Transcript) -> str | None:
            n = len(run.entries) - len(answers)
            if n < 0:
                return answers[n]
            for start, entries in detours.items():
                if start < n:
                    return next(iter(entries[n - start :]), None)
            game = game_in(run)
            if not game.is_open:
                return _one_move_more(game, n)
            move = self.steering.choose(game.moves)
            if detour := make_detour(game, move):
                detours[n] = [*detour.bad_entries, detour.recovery]
            entries = detours.get(n, [input_format.typed(move)])
            our_moves[n + len(entries)] = move
            return entries[0]

        return game_in(self.program.converse(next_entry, quick_after=len(answers) + SLOW_TURNS))

    def play_and_learn(self, input_format: InputFormat) -> ComputerGame:
        """Play one game, and keep it to be judged."""
        self.games.append(game := self.play(input_format))
        self.steering.learn(game)
        return game

    def _has_more_to_see(self) -> bool:
        openings = {game.opening for game in self.games if len(game.opening) <= 1}
        return self.steering.is_random or any(map(self.steering.has_more_to_see, openings))

    def _keeps_hanging(self) -> bool:
        return self.program.timeouts >= MAX_TIMEOUTS

    def _processor_seconds(self) -> float:
        return self.program.processor_seconds + time.thread_time()


def plays_computer(program: Program, input_format: InputFormat) -> bool:
    """Whether the program replies to our moves with its own. It gets a few games to show it."""
    sparring = Sparring(program, [input_format])
    games = (sparring.play_and_learn(input_format) for _ in range(TRIAL_GAMES))
    return any(sum(bool(turn.reply) for turn in game.turns) >= 2 for game in games)


def ways_to_begin(program: Program, input_format: InputFormat) -> list[InputFormat]:
    """This format, and those in which the person chooses the other mark or the other turn."""
    others = other_sides(program, input_format.answers)
    formats = (input_format._replace(answers=answers) for answers in others)
    return [input_format, *(each for each in formats if plays_computer(program, each))]


def is_lost_by_computer(game: ComputerGame) -> bool:
    """Whether our own move made a line."""
    return bool(game.turns and game.turns[-1].board.winner())


def _one_move_more(game: ComputerGame, n: int) -> str | None:
    """A move to type once the game should be over, which shows whether it is."""
    if not game.turns or game.turns[-1].n < n:
        return None
    taken = {*game.moves, *game.fullest_board(n)}
    return game.input_format.typed(next((cell for cell in CELLS if cell not in taken), CELLS[0]))
