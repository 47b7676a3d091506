"""One step of the path being taught. It takes moves and gives snapshots as a session does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from noughts.coach.lessons.lost_games import losing_turn, suggestion, turns_of
from noughts.coach.lessons.path import DRILLS, Step
from noughts.game import HUMAN
from noughts.rules import Mark, Move
from noughts.session.adviser import Advice
from noughts.session.lesson_state import LessonState, Retry, Stage
from noughts.session.progress import Progress, ProgressKeeper
from noughts.session.runner import REPLY_DELAY_SECONDS, Job, LatestJob, Runner
from noughts.session.seating import Seat
from noughts.session.snapshot import Phase, PracticeProgress, Snapshot

PRAISE_SECONDS = 1.5  # how long a right move is left to be looked at, before the reply to it
PUZZLES_REMEMBERED = 12  # so that none of them is posed again

_PHASES: dict[Stage, Phase] = {"asking": "asking", "replying": "thinking"}


def new_lesson(step: Step, progress: Progress, seed: int) -> LessonState:
    """The start of a step, or of what is left of it. Earlier steps' misses come back in it."""
    first, *rest = left = progress.left_in(step) or step.drills
    queue = (first, *progress.owed_before(step), *rest)
    idea = DRILLS[first].idea
    done = len(step.drills) - len(left)
    return LessonState(step.name, seed, queue, first, idea.question, done=done, shown=(first,))


class Lesson:
    """Shows each of a step's ideas, and poses its puzzles until each is right first time.

    A wrong answer is refuted and asked again, and another puzzle of its kind comes after the next
    one. In a whole game a wrong move is let through; the loss then goes back to it.
    """

    def __init__(
        self,
        runner: Runner,
        state: LessonState,
        keeper: ProgressKeeper,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self._state, self._keeper, self._on_change = state, keeper, on_change
        self._reply = LatestJob(runner)
        self._start_reply()

    @property
    def revision(self) -> int:
        """Goes up whenever the position or the question changes."""
        return self._state.revision

    def state(self) -> LessonState:
        """The whole lesson, to be shown or stored."""
        return self._state

    def snapshot(self) -> Snapshot:
        """The position as it is now. The phase is "decided" whenever only `next` can follow."""
        state = self._state
        return Snapshot(
            revision=state.revision,
            phase="asking" if state.idea_move else _PHASES.get(state.stage, "decided"),
            board=state.board,
            start=state.start.board,
            moves=state.moves,
            seats={state.you: Seat(HUMAN, 0), state.you.other: Seat("hard", 1)},
            advice=Advice(),
            practice=PracticeProgress(
                number=min(state.done + 1, state.total),
                total=state.total,
                completed=state.done,
                solved=state.done,
                task=None,
                is_done=state.is_done,
            ),
        )

    def next(self) -> None:
        """Go on: from a loss to where it went wrong, and otherwise to an idea or a puzzle."""
        state = self._state
        if state.stage == "lost":
            self._go_to(_before_losing_move(state))
        elif state.stage in ("idea", "solved") and not state.is_done:
            self._go_to(_next_idea(state) or _next_puzzle(state))

    def play(self, mark: Mark, move: Sequence[int], revision: int) -> None:
        """Judge an answer, or make an idea's move. A taken cell raises `IllegalMoveError`."""
        state = self._state
        if mark is not state.you or revision != state.revision:
            return
        if tuple(move) == state.idea_move:
            self._go_to(replace(state, moves=(Move(*move),)))
        if state.stage != "asking":
            return
        state.board.play(move)
        move = Move(*move)
        is_let_through = state.drill.is_game and not state.retry
        if is_let_through or move in state.drill.answers(state.question):
            self._put(move)
        else:
            self._show(replace(self._missed(state), wrong=move, picture=0, wants_hint=False))

    def give_hint(self) -> None:
        """Show the answer, which then does not count as right first time."""
        if self._state.stage == "asking":
            self._show(replace(self._missed(self._state), wrong=None, wants_hint=True))

    def step_line(self, direction: int) -> None:
        """Show the next picture (1) of a refutation, or the one before (-1)."""
        if self._state.can_step(direction):
            self._show(replace(self._state, picture=self._state.picture + direction))

    def close(self) -> None:
        """Stop thinking."""
        self._reply.cancel()

    def _put(self, move: Move) -> None:
        """Play a move for either side."""
        state = self._state
        state = replace(state, moves=(*state.moves, move), wrong=None, wants_hint=False)
        if state.board.winner() is state.you.other:
            state = self._lost(state)
        elif state.board.turn is state.you and not state.board.is_over():
            state = replace(state, stage="asking")
        elif state.drill.goes_on(state.board):
            state = replace(state, stage="replying")
        else:
            state = self._solved(state)
        self._go_to(state)

    def _missed(self, state: LessonState, drill: str = "") -> LessonState:
        """Note the first miss in a puzzle, or a `drill` that was needed, so that it comes back."""
        if drill or not state.is_missed:
            drill = drill or state.drill_name
            self._keeper.add(self._keeper.progress.with_missed(drill))
            state = replace(state, missed=tuple(dict.fromkeys((*state.missed, drill))))
        return replace(state, is_missed=True)

    def _lost(self, state: LessonState) -> LessonState:
        """End a lost game. A puzzle on the rule that was broken comes before the next game."""
        needed = suggestion(state.start.board, state.moves, state.you)
        if needed:
            state = replace(state, queue=(state.drill_name, needed.drill, *state.queue[1:]))
        return replace(self._missed(state, needed.drill if needed else ""), stage="lost")

    def _solved(self, state: LessonState) -> LessonState:
        """End a puzzle. If it was missed, its kind comes back after one other."""
        drill, *queue = state.queue
        if state.is_missed:
            queue.insert(1, drill)
        else:
            mends = drill not in state.step.drills + state.missed
            self._keeper.add(self._keeper.progress.with_solved(drill, mends=mends))
        done = state.done + (drill in state.step.drills and not state.is_missed)
        return replace(state, stage="solved", queue=tuple(queue), done=done)

    def _go_to(self, state: LessonState) -> None:
        """Take up a new position or question."""
        self._state = replace(state, revision=state.revision + 1)
        self._start_reply()
        self._on_change()

    def _show(self, state: LessonState) -> None:
        """Change only what the coach says."""
        self._state = state
        self._on_change()

    def _start_reply(self) -> None:
        state = self._state
        if state.stage == "replying":
            work = partial(state.drill.reply, state.board, state.seed + state.revision)
            delay = REPLY_DELAY_SECONDS if state.drill.is_game else PRAISE_SECONDS
            self._reply.start(Job("wait", state.board, work, self._put, delay_seconds=delay))


def _cleared(state: LessonState) -> LessonState:
    """The state with the head of the queue as its drill, and nothing left of the last puzzle."""
    return replace(state, drill_name=state.queue[0], moves=(), is_missed=False, retry=None)


def _next_idea(state: LessonState) -> LessonState | None:
    """The idea of the next puzzle, if it is this step's own and has not been shown."""
    drill, shown = state.queue[0], [DRILLS[each].idea for each in state.shown]
    idea = DRILLS[drill].idea
    if drill not in state.step.drills or idea in shown:
        return None
    return replace(_cleared(state), stage="idea", start=idea.question, shown=(*state.shown, drill))


def _next_puzzle(state: LessonState) -> LessonState:
    start = DRILLS[state.queue[0]].pose(Random(state.seed + state.revision), state.seen)
    seen = (*state.seen, str(start.board))[-PUZZLES_REMEMBERED:]
    return replace(_cleared(state), stage="asking", start=start, seen=seen)


def _before_losing_move(state: LessonState) -> LessonState:
    turn = losing_turn(turns_of(state.start.board, state.moves, state.you))
    assert turn  # every game begins as a draw
    moves = state.moves[: turn.number - 1]
    state = replace(state, stage="asking", moves=moves, retry=Retry(len(moves), turn.move))
    return replace(state, wrong=turn.move, picture=0)
