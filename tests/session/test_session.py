"""The game flow, with no Qt and no terminal."""

import os
import tempfile

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from noughts import Board, IllegalMoveError, Mark, NoughtsError, TicTacToe
from noughts.coach import Reader
from noughts.game.autosave import newest_game, recent_games
from noughts.players.computer import think
from noughts.players.forfeit import Fault, ForfeitError
from noughts.players.specs import Settings
from noughts.presenter.words import advice_words, score_name, status
from noughts.session import InlineRunner, Session
from support import game_of

X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]


class Person:
    """A session whose computers answer at once."""

    def __init__(self, game=None, *, file=None, runner=None, **specs):
        self.runner = runner or InlineRunner()
        self.session = Session(self.runner, seed=1)
        specs = {Mark(mark.upper()): spec for mark, spec in specs.items()}
        self.session.open(game or TicTacToe(), specs, file=file)

    @property
    def now(self):
        return self.session.snapshot()

    @property
    def score(self):
        return {score_name(self.now, mark): seat.wins for mark, seat in self.now.seats.items()}

    @property
    def words(self):
        return advice_words(self.now, Reader())

    def play(self, *moves):
        for move in moves:
            self.session.play(self.now.board.turn, move, self.now.revision)
            self.wait()

    def wait(self):
        while self.runner.waiting:
            self.runner.run_newest()


def resumed():
    game, path, _ = newest_game(print, unfinished=True)
    return Person(game, file=path)


def saved_moves():
    return sorted(list(saved.game.moves) for saved in recent_games())


def test_the_wrong_seat_an_old_revision_and_a_taken_cell_change_nothing():
    you = Person(o="hard")
    old = you.now.revision
    you.session.play(Mark.O, (2, 2), old)
    you.session.play(Mark.X, (0, 0), old)
    you.session.play(Mark.O, (2, 2), you.now.revision)  # a person cannot move for the computer
    you.wait()
    you.session.play(Mark.X, (2, 2), old)
    with pytest.raises(IllegalMoveError, match="taken by O"):
        you.play((1, 1))
    assert (you.now.moves, status(you.now)) == (((0, 0), (1, 1)), "Your turn, X")


def test_undo_against_the_computer_returns_to_the_persons_turn():
    you = Person(game_of((0, 0), (1, 1), (2, 2)), x="hard")
    you.session.undo()
    assert (you.now.moves, you.now.can_undo) == (((0, 0),), False)
    you.session.redo()
    assert len(you.now.moves) == 3


def test_a_game_resumed_twice_loses_no_move():
    Person().play((0, 0))
    first, idle, second = resumed(), resumed(), resumed()
    first.play((1, 0), (0, 1), (1, 1))
    assert idle.session.close()
    assert saved_moves() == [X_WINS[:4]]
    second.play((2, 2))
    first.play((0, 2))
    assert saved_moves() == [X_WINS, [(0, 0), (2, 2)]]


@pytest.mark.parametrize("back", [lambda s: s.undo(), lambda s: s.go_to(4)], ids=["undo", "step"])
def test_playing_on_from_a_finished_game_begins_another_which_is_not_scored(back):
    you = Person(x="human:Ann", o="human:Ben")
    you.play(*X_WINS)
    finished = you.session.game
    back(you.session)
    you.play((0, 2))  # the same move again is the same game
    assert (you.score, saved_moves()) == ({"Ann": 1, "Ben": 0}, [X_WINS])
    back(you.session)
    you.play((2, 2), (1, 2))
    assert (you.now.winner, you.score) == ("O", {"Ann": 1, "Ben": 0})
    assert saved_moves() == [X_WINS, [*X_WINS[:4], (2, 2), (1, 2)]]
    assert list(finished.moves) == X_WINS


def test_a_program_that_clears_a_finished_game_does_not_overwrite_it():
    you = Person()
    you.play(*X_WINS)
    you.session.game.clear_board()
    you.session.open(you.session.game)
    you.play((1, 1))
    assert saved_moves() == [X_WINS, [(1, 1)]]


def test_friends_take_turns_to_start_and_the_score_follows_the_person():
    you = Person(TicTacToe(Board.parse("XX./OO./...")), x="human:Ann", o="human:hard")
    for result in ("Ann wins!", "hard wins!", "Ann wins!"):
        you.play((0, 2))
        assert status(you.now) == result
        you.session.rematch()
    assert (you.score, str(you.now.board)) == ({"Ann": 2, "hard": 1}, "XX./OO./...")
    you.play((2, 2))
    again = resumed()
    assert (again.now.people, status(again.now)) == (["X", "O"], "Ann to move")
    assert again.session.game.players == {"X": "human:hard", "O": "Ann"}


def test_the_machines_trouble_is_nobodys_loss():
    you = Person(x="hard")
    you.runner.waiting.pop().deliver(NoughtsError("No memory."))
    assert (you.now.phase, you.now.trouble) == ("paused", "No memory.")
    assert you.score == {"hard": 0, "you": 0}
    you.session.play_on()
    you.wait()
    assert (you.now.phase, you.now.trouble) == ("asking", "")


def test_a_warning_lasts_as_long_as_saving_fails(home):
    (home / "unfinished").touch()
    you = Person()
    you.play((0, 0))
    assert "not being saved" in you.now.warning
    (home / "unfinished").unlink()
    you.play((1, 1))
    assert (you.now.warning, saved_moves()) == ("", [[(0, 0), (1, 1)]])


def test_a_hint_is_refused_after_the_end_and_dropped_when_its_position_has_gone():
    you = Person(game_of(*X_WINS[:3]), runner=DeafRunner())
    you.session.adviser.give_hint()
    you.play((1, 1))
    assert you.now.advice.hint is None
    you.play((0, 2))
    with pytest.raises(IllegalMoveError, match="over"):
        you.session.adviser.give_hint()


LOST_BY_O = [(0, 0), (1, 1), (2, 2), (0, 2), (2, 0), (2, 1), (1, 0)]
CARELESS = [(0, 0), (0, 1), (1, 1), (0, 2), (2, 2)]  # O loses at move 2, and misses a block at 4


def reviewed(moves, **specs):
    you = Person()
    you.play(*moves)
    for mark, spec in specs.items():
        you.session.seat(Mark(mark.upper()), spec)
    you.session.review(jump=True)
    you.wait()
    return you


def test_a_review_steps_round_its_mistakes_and_oversights():
    you = reviewed(CARELESS)
    assert [each.number for each in you.now.marked] == [2, 4]
    for steps, number in [(1, 4), (1, 2), (-1, 4), (-1, 2)]:
        you.session.step_review(steps)
        assert (you.now.review.mistake.number, len(you.now.moves)) == (number, number - 1)
        assert you.words.startswith(f"Move {number}: O played")
        assert you.now.advice.refuted.move == CARELESS[number - 1]
    you.session.try_again()
    assert (you.now.advice.pictured, status(you.now)) == (None, "Find a better move for O")


def test_a_wrong_try_is_refuted_and_a_better_one_is_played_in_a_branch():
    you = reviewed(LOST_BY_O)
    game = you.session.game
    you.play((2, 0))
    assert list(you.now.moves) == LOST_BY_O[:3]
    assert you.words.startswith("Not that one. X must block")
    assert len(you.now.advice.refuted.line) == 4
    you.play((0, 1))
    assert you.words.startswith("Yes!")
    assert (you.now.last, you.now.later, you.now.marked) == ((0, 1), (), [])
    assert list(game.moves) == LOST_BY_O
    you.session.step_review(1)
    assert (you.session.game, you.now.is_finished) == (game, True)
    assert saved_moves() == [[*LOST_BY_O[:3], (0, 1)], LOST_BY_O]


@pytest.mark.parametrize("moves", [CARELESS, CARELESS[:4]], ids=["finished", "unfinished"])
def test_a_review_takes_no_move_out_of_the_record_or_the_automatic_save(moves):
    you = reviewed(moves)
    you.session.seat(Mark.X, "human:Ann")
    you.session.close()
    assert (list(you.session.record().moves), saved_moves()) == (moves, [moves])


def test_looking_back_brings_no_undone_move_back():
    you = Person()
    you.play(*CARELESS[:4])
    you.session.undo()
    you.session.go_to(1)
    record = you.session.record()
    assert (list(record.moves), list(record.undone)) == (CARELESS[:3], [CARELESS[3]])


def test_a_computers_mistake_can_be_retried():
    you = reviewed(LOST_BY_O, o="hard")
    assert (you.now.phase, you.now.board.turn) == ("asking", "O")
    you.play((0, 1), (2, 1))
    assert you.now.moves[3:] == ((0, 1), (2, 1), (2, 0))


def test_a_forfeit_after_the_review_is_still_there_after_a_branch():
    you = reviewed(CARELESS[:3])
    you.session.seat(Mark.O, "hard")
    you.session.go_to(3)
    you.runner.waiting.pop().deliver(ForfeitError(Fault("bot", None, "crashed")))
    you.session.step_review(1)
    you.play((1, 1))
    you.session.step_review(1)
    you.session.go_to(3)
    assert (status(you.now), you.score) == ("O forfeits", {"you": 1, "hard": 0})


class DeafRunner(InlineRunner):
    """It never stops a job, so every dropped one answers late."""

    def stop(self, job):
        pass


class Flow(RuleBasedStateMachine):
    """Whatever answers come, and however late, every finished game stays saved.

    tests/presenter/test_any_order.py presses every action, and watches the moves and the score.
    """

    def __init__(self):
        super().__init__()
        self.home = tempfile.TemporaryDirectory()
        os.environ["NOUGHTS_HOME"] = self.home.name
        self.you = Person(TicTacToe(Board.parse("X.O/.../...")), runner=DeafRunner())
        self.session, self.waiting = self.you.session, self.you.runner.waiting
        self.files = {}  # each finished game's file, as it was first seen

    def teardown(self):
        self.home.cleanup()

    @precondition(lambda self: self.you.now.legal_moves)
    @rule(choices=st.lists(st.integers(0, 8), min_size=1, max_size=7))
    def move(self, choices):
        for choice in choices:
            if moves := (now := self.you.now).legal_moves:
                self.session.play(now.board.turn, moves[choice % len(moves)], now.revision)

    @rule(mark=st.sampled_from(Mark), age=st.integers(1, 3))
    def stale_move(self, mark, age):
        before = self.you.now
        self.session.play(mark, (1, 1), before.revision - age)
        assert self.you.now == before

    @precondition(lambda self: self.waiting)
    @rule(is_newest=st.booleans(), forfeits=st.sampled_from([False, False, False, True]))
    def answer(self, is_newest, forfeits):
        before = self.you.now
        is_late = not is_newest and any(each.work.func is think for each in self.waiting[1:])
        job = self.waiting.pop(-is_newest)
        if job.is_background:
            job.deliver(job.work())
            return
        job.deliver(ForfeitError(Fault("bot", None, "crashed")) if forfeits else job.work())
        if is_late or before.phase != "thinking":
            assert self.you.now == before

    @rule(intent=st.sampled_from(["undo", "redo", "play_on"]))
    def wind(self, intent):
        getattr(self.session, intent)()

    @rule(number=st.integers(-1, 8))
    def step(self, number):
        self.session.go_to(number)

    @rule(jump=st.booleans())
    def review(self, jump):
        self.session.review(jump=jump)
        while self.you.now.review.awaited:
            self.answer(is_newest=True, forfeits=False)

    @rule(steps=st.sampled_from([1, -1]), clears=st.booleans())
    def step_review(self, steps, clears):
        self.session.step_review(steps)
        if clears:
            self.session.try_again()

    @precondition(lambda self: self.you.now.review.mistake)
    @rule(choice=st.integers(0, 8))
    def retry(self, choice):
        before, game = self.you.now, self.session.game
        move = before.legal_moves[choice % len(before.legal_moves)]
        assert before.board == before.review.mistake.board
        self.session.play(before.board.turn, move, before.revision)
        is_better = move in before.review.mistake.retry.answers
        assert self.you.now.moves == before.moves + (move,) * is_better
        assert game.moves + game.undone == before.moves + before.later

    @rule(mark=st.sampled_from(Mark), spec=st.sampled_from(["human:Ann", "easy", "hard"]))
    def reseat(self, mark, spec):
        self.session.seat(mark, spec)

    @precondition(lambda self: self.you.now.is_finished)
    @rule()
    def rematch(self):
        self.session.rematch()

    @invariant()
    def every_finished_game_stays_saved(self):
        found = {
            s.path: (s.game.moves, s.game.players) for s in recent_games() if s.game.board.is_over()
        }
        assert self.files.items() <= found.items()
        self.files = found
        if self.you.now.board.is_over():
            assert self.you.now.moves in [moves for moves, _ in found.values()]


TestFlow = Flow.TestCase
TestFlow.settings = settings(max_examples=120, stateful_step_count=40)


def test_a_new_thinking_time_reaches_hard_but_not_the_hints():
    session = Session(runner := InlineRunner(), Settings(seconds=600), saves=False)
    session.open(TicTacToe(Board(15).play((7, 7))), {Mark.O: "hard"})
    session.think_for(0)
    assert len(runner.waiting) == 1
    runner.run_newest()  # it would take ten minutes
    now = session.snapshot()
    assert (len(now.moves), now.seconds) == (1, 0)
    session.adviser.give_hint()
    assert runner.waiting[0].work.keywords == {"seconds": 600}
