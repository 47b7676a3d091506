"""A run of puzzles. It takes moves and gives snapshots as a session does, and saves no game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import islice
from random import Random
from typing import NamedTuple

from noughts.coach import Puzzle, in_the_past
from noughts.coach.composer import compose, mistakes_in, theme_order
from noughts.coach.puzzles import follow_up_puzzle
from noughts.engine.minimax import is_classic
from noughts.game import HUMAN
from noughts.game.autosave import recent_games
from noughts.players.specs import is_person, is_program, saved_spec
from noughts.rules import Board, Mark, Move, NoughtsError, SavedGameError
from noughts.session.adviser import Advice, Adviser
from noughts.session.my_mistakes import MyGame, largest_board, mistakes_of
from noughts.session.runner import REPLY_DELAY_SECONDS, Job, LatestJob, Runner
from noughts.session.seating import Seat
from noughts.session.snapshot import Phase, PracticeProgress, Snapshot

DEFAULT_COUNT = 8
GAMES_SEARCHED = 100  # the newest, for one's own mistakes


class PracticeState(NamedTuple):
    """All that is stored of a `Practice`."""

    empty: Board  # the puzzles are on boards like this one
    total: int
    seed: int
    is_mine: bool  # whether they are the person's own mistakes
    queue: tuple[str | Puzzle, ...]  # the themes or the puzzles that are still to come
    posed: tuple[Board, ...] = ()
    solved: int = 0  # at the first try
    puzzle: Puzzle | None = None  # the one that was posed last
    moves: tuple[Move, ...] = ()  # those played in it since
    is_missed: bool = False  # whether it has needed a second try or a hint
    question: Puzzle | None = None  # the puzzle or its follow-up, while an answer is awaited
    rest_of_win: tuple[Move, ...] = ()  # from the defender's reply on, while that is awaited
    wants_puzzle: bool = False  # while the next one is being found
    revision: int = 0
    trouble: str = ""  # why no puzzle could be found
    advice: Advice = Advice()
    games: tuple[MyGame, ...] | None = None  # to search for mistakes; None for the saved games
    is_stand_in: bool = False  # the puzzles are on 3×3 because the game's board has none


def new_practice(
    empty: Board, *, count: int = DEFAULT_COUNT, mine: bool = False, seed: int | None = None
) -> PracticeState:
    """The start of `count` puzzles on boards like `empty`, or from the person's own games."""
    is_stand_in = not (empty.is_plain_grid or mine)  # no other board has puzzles
    empty = empty if empty.is_plain_grid else Board()
    seed = Random().getrandbits(48) if seed is None else seed
    queue = () if mine else (*theme_order(empty, count),)
    return PracticeState(empty, count, seed, mine, queue, is_stand_in=is_stand_in)


def next_puzzle(state: PracticeState, theme: str) -> Puzzle:
    """Compose the puzzle that follows those already posed. The seed decides which it is."""
    random = Random(state.seed)
    seeds = [random.getrandbits(64) for _ in range(len(state.posed) + 1)]
    return compose(state.empty, theme, seeds[-1], state.posed)


def my_puzzles(count: int) -> list[Puzzle]:
    """The mistakes that people have made in the newest saved games."""
    games = (saved.game for saved in islice(recent_games(), GAMES_SEARCHED))
    if puzzles := list(islice(mistakes_in(games, _names_a_person), count)):
        return puzzles
    raise SavedGameError("No mistake could be proven in your saved games. Play some more first.")


def _names_a_person(name: str) -> bool:
    return is_person(saved_spec(name)) and not is_program(name)


class Practice:
    """Poses puzzles, from `new_practice` or from a stored state.

    A wrong answer is refuted and asked again, and a win is played out. A theme that needed a
    second try or a hint comes back after one other puzzle.
    """

    def __init__(
        self, runner: Runner, state: PracticeState, on_change: Callable[[], None] = lambda: None
    ) -> None:
        self.adviser = Adviser(runner, None, on_change)
        self._search, self._state = LatestJob(runner), state
        self._start_search()
        self.adviser.restore(self._board(), state.advice)

    @property
    def revision(self) -> int:
        """Goes up whenever the position or the question changes."""
        return self._state.revision

    def state(self) -> PracticeState:
        """The whole practice, to be stored."""
        return self._state._replace(advice=self.adviser.advice)

    def snapshot(self) -> Snapshot:
        """The puzzle as it is now. The phase is "decided" once it is solved."""
        state, start = self._state, self._start()
        is_unsolved = bool(state.question or state.rest_of_win)
        return Snapshot(
            revision=state.revision,
            phase=self._phase(),
            board=self._board(),
            start=start,
            moves=state.moves,
            seats={start.turn: Seat(HUMAN, 0), start.turn.other: Seat("hard", 1)},
            trouble=state.trouble,
            advice=self.adviser.advice,
            practice=PracticeProgress(
                number=len(state.posed),
                total=state.total,
                completed=len(state.posed) - is_unsolved,
                solved=state.solved,
                task=state.question.task if state.question else None,
                is_done=self.is_done,
                is_stand_in=state.is_stand_in,
            ),
        )

    @property
    def is_done(self) -> bool:
        """Whether there is nothing more to pose."""
        is_last = len(self._state.posed) >= self._state.total
        return bool(self._state.trouble) or (is_last and self._phase() == "decided")

    def next(self) -> None:
        """Pose the next puzzle, or the first."""
        if self._phase() == "decided" and not self.is_done:
            self._change(self._state._replace(wants_puzzle=True))
            self.adviser.say()

    def play(self, mark: Mark, move: Sequence[int], revision: int) -> None:
        """Judge an answer. A cell that cannot be played raises `IllegalMoveError`."""
        state, question = self._state, self._state.question
        if not question or mark is not question.board.turn or revision != state.revision:
            return
        if not self.adviser.accepts(question, move):
            self._count_miss()
            return
        report = question.report(move)
        state = state._replace(moves=(*state.moves, report.move), question=None)
        if rest := report.line[1:]:
            self._change(state._replace(rest_of_win=rest))
        else:
            self._change(state._replace(solved=state.solved + (not state.is_missed)))
        self.adviser.say(*question.response(move))

    def give_hint(self) -> None:
        """Show the answer, which then does not count as found at the first try."""
        if self._state.question:
            self._count_miss()
            self.adviser.give_hint()

    def close(self) -> None:
        """Stop searching."""
        self._search.cancel()
        self.adviser.close()

    def _start(self) -> Board:
        return self._state.puzzle.board if self._state.puzzle else self._state.empty

    def _board(self) -> Board:
        return reduce(Board.play, self._state.moves, self._start())

    def _phase(self) -> Phase:
        if self._state.question:
            return "asking"
        return "thinking" if self._state.wants_puzzle or self._state.rest_of_win else "decided"

    def _count_miss(self) -> None:
        """Have the present puzzle's theme come back soon."""
        state = self._state
        if state.puzzle and not state.is_missed:
            again = state.puzzle if state.is_mine else state.puzzle.theme
            queue = list(state.queue)
            queue.insert(min(1, state.total - len(state.posed) - 1), again)
            self._state = state._replace(is_missed=True, queue=tuple(queue))

    def _change(self, state: PracticeState) -> None:
        """Go to a new position or question, and start the search that it waits for."""
        if state.wants_puzzle and state.queue and isinstance(state.queue[0], Puzzle):
            state = _posed(state, state.queue[0])
        self._state = state._replace(revision=state.revision + 1)
        self._start_search()
        self.adviser.follow(self._board(), state.question.analysis if state.question else None)

    def _start_search(self) -> None:
        state, board = self._state, self._board()
        if state.rest_of_win:
            reply, *line = state.rest_of_win
            work = partial(follow_up_puzzle, board.play(reply), tuple(line))
            delay = 2 * REPLY_DELAY_SECONDS
            self._search.start(Job("search", board, work, self._take_reply, delay_seconds=delay))
        elif state.wants_puzzle and not state.queue and state.games is not None:
            search = partial(mistakes_of, state.games, state.total)
            largest = largest_board(state.games)
            self._search.start(Job("search", largest, search, self._take_my_puzzles))
        elif state.wants_puzzle and not state.queue:
            find_mine = partial(my_puzzles, state.total)
            self._search.start(Job("search", board, find_mine, self._take_my_puzzles))
        elif state.wants_puzzle:
            work = partial(next_puzzle, state, str(state.queue[0]))
            is_quick = is_classic(state.empty)
            self._search.start(
                Job("wait" if is_quick else "search", board, work, self._take_puzzle)
            )

    def _take_my_puzzles(self, answer: list[Puzzle] | NoughtsError) -> None:
        if isinstance(answer, NoughtsError):
            self._give_up(answer)
        else:
            self._change(self._state._replace(total=len(answer), queue=tuple(answer), games=None))

    def _take_puzzle(self, answer: Puzzle | NoughtsError) -> None:
        if isinstance(answer, NoughtsError):
            self._give_up(answer)
        else:
            self._change(_posed(self._state, answer))

    def _take_reply(self, answer: Puzzle | NoughtsError) -> None:
        """Play the defender's reply. The praise is left up, as there was no time to read it."""
        if isinstance(answer, NoughtsError):
            self._give_up(answer)
            return
        state, praise = self._state, self.adviser.advice.remark
        moves = (*state.moves, state.rest_of_win[0])
        self._change(state._replace(moves=moves, question=answer, rest_of_win=()))
        self.adviser.say(*in_the_past(praise))

    def _give_up(self, error: NoughtsError) -> None:
        state = self._state._replace(wants_puzzle=False, rest_of_win=(), games=None)
        self._change(state._replace(trouble=str(error)))


def _posed(state: PracticeState, puzzle: Puzzle) -> PracticeState:
    """The state in which the head of the queue has been posed, as this puzzle."""
    return state._replace(
        queue=state.queue[1:],
        posed=(*state.posed, puzzle.board),
        puzzle=puzzle,
        question=puzzle,
        moves=(),
        is_missed=False,
        wants_puzzle=False,
    )
