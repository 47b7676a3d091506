"""A sitting of puzzles. It takes intents and gives snapshots like a session, and saves nothing."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from random import Random

from noughts.coach import Puzzle
from noughts.coach.composer import compose, mistakes_in, syllabus
from noughts.coach.puzzles import sequel
from noughts.engine.minimax import is_classic
from noughts.game import HUMAN, TicTacToe
from noughts.game.autosave import recent_games
from noughts.players.specs import is_person, is_program, saved_spec
from noughts.rules import Board, Mark, Move, NoughtsError, SavedGameError
from noughts.session.adviser import Adviser
from noughts.session.runner import Errand, Job, Runner
from noughts.session.session import REPLY_PACE
from noughts.session.snapshot import Phase, Seat, Snapshot

COUNT = 8
GAMES_SEARCHED = 100  # the newest, for one's own mistakes


def my_puzzles(count: int) -> list[Puzzle]:
    """The mistakes that people have made in the newest saved games."""
    games = (saved.game for saved in islice(recent_games(), GAMES_SEARCHED))
    if puzzles := list(islice(mistakes_in(games, _is_a_persons), count)):
        return puzzles
    raise SavedGameError("No mistake could be proven in your saved games. Play some more first.")


def _is_a_persons(name: str) -> bool:
    return is_person(saved_spec(name)) and not is_program(name)


class Practice:
    """Poses `count` puzzles on boards like `empty`, or from the person's own games.

    A wrong answer is refuted and asked again, and a win is played out. A theme that needed a
    second try or a hint comes back after one other puzzle.
    """

    def __init__(
        self,
        runner: Runner,
        empty: Board,
        *,
        count: int = COUNT,
        mine: bool = False,
        seed: int | None = None,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        empty = empty if empty.is_plain_grid else Board()  # no other variant has puzzles
        self.adviser = Adviser(runner, None, on_change)
        self.count, self.number, self.solved = count, 0, 0  # `solved` counts first tries
        self._errand, self._random, self._empty = Errand(runner), Random(seed), empty
        self._queue: list[str | Puzzle] = [] if mine else [*syllabus(empty, count)]
        self._posed: list[Puzzle] = []
        self._question: Puzzle | None = None
        self._game = TicTacToe(empty)
        self.revision, self._is_missed, self._trouble = 0, False, ""

    @property
    def is_done(self) -> bool:
        """Whether there is nothing more to pose."""
        return bool(self._trouble) or (self.number >= self.count and self._phase() == "decided")

    def snapshot(self) -> Snapshot:
        """The puzzle as it is now. The phase is "decided" once it is solved."""
        game, me = self._game, self._game.start.turn
        return Snapshot(
            revision=self.revision,
            phase=self._phase(),
            board=game.board,
            start=game.start,
            moves=game.moves,
            later=(),
            seats={me: Seat(HUMAN, 0, self.solved), me.other: Seat("hard", 1)},
            draws=0,
            can_undo=False,
            is_finished=self._phase() == "decided",
            conceded=None,
            fault="",
            trouble=self._trouble,
            warning="",
            advice=self.adviser.advice(),
            task=self._task(),
        )

    def next(self) -> None:
        """Pose the next puzzle, or the first."""
        if self._phase() != "decided" or self.is_done:
            return
        if not self._queue:
            self._work(Job("search", partial(my_puzzles, self.count), self._take_own))
        elif isinstance(theme := self._queue.pop(0), Puzzle):
            self._pose(theme)
        else:
            seen = {puzzle.board for puzzle in self._posed}
            work = partial(compose, self._empty, theme, self._random.getrandbits(64), seen)
            self._work(Job("wait" if is_classic(self._empty) else "search", work, self._pose))

    def play(self, mark: Mark, move: Sequence[int], revision: int) -> None:
        """An answer. A cell that cannot be played raises `IllegalMoveError`."""
        puzzle = self._question
        if not puzzle or mark is not puzzle.board.turn or revision != self.revision:
            return None
        if not (praise := self.adviser.judge(puzzle, move)):
            return self._miss()
        report, self._question = puzzle.report(move), None
        self._game.put_mark(*move)
        if len(report.line) > 1:
            _, reply, *rest = report.line
            work = partial(sequel, self._game.board.play(reply), tuple(rest))
            deliver = partial(self._reply, reply, praise)
            self._errand.start(Job("search", work, deliver, pace=2 * REPLY_PACE))
        else:
            self.solved += not self._is_missed
        return self._show(praise)

    def give_hint(self) -> None:
        """Show the answer."""
        if self._question:
            self._miss()
            self.adviser.give_hint()

    def close(self) -> None:
        """Stop thinking."""
        self._errand.drop()
        self.adviser.close()

    def _phase(self) -> Phase:
        return "asking" if self._question else "thinking" if self._errand.is_busy() else "decided"

    def _task(self) -> str:
        if self._question:
            return self._question.task
        if self._errand.is_busy():
            return "Thinking…"
        if self._trouble:
            return "No puzzle"
        return f"{self.solved} of {self.count} right first time" if self.is_done else "Solved!"

    def _miss(self) -> None:
        if not self._is_missed:
            self._is_missed, puzzle = True, self._posed[-1]
            again = puzzle if puzzle.theme == "mistake" else puzzle.theme
            self._queue.insert(min(1, self.count - self.number - 1), again)

    def _work(self, job: Job) -> None:
        self._errand.start(job)
        self._show("")

    def _take_own(self, puzzles: list[Puzzle] | NoughtsError) -> None:
        if isinstance(puzzles, NoughtsError):
            return self._pose(puzzles)
        self.count, self._queue = len(puzzles), [*puzzles]
        return self.next()

    def _pose(self, puzzle: Puzzle | NoughtsError) -> None:
        if isinstance(puzzle, NoughtsError):
            self._trouble = str(puzzle)
        else:
            self._posed.append(puzzle)
            self._question, self._game = puzzle, TicTacToe(puzzle.board)
            self.number, self._is_missed = self.number + 1, False
        self._show("")

    def _reply(self, reply: Move, praise: str, puzzle: Puzzle | NoughtsError) -> None:
        """Play the defence. The praise is left up, as there has been no time to read it."""
        if isinstance(puzzle, NoughtsError):
            return self._pose(puzzle)
        self._game.put_mark(*reply)
        self._question = puzzle
        return self._show(praise)

    def _show(self, words: str) -> None:
        self.revision += 1
        self.adviser.follow(self._game.board, self._question.reports if self._question else ())
        self.adviser.say(words)
