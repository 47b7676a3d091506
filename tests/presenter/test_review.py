"""A review is many small jobs, goes on whatever else happens, and opens on one's own mistakes."""

import pickle

import pytest

from noughts import Board, Mark, NoughtsError, UltimateBoard
from noughts.coach import review
from noughts.session import InlineRunner, storage
from noughts.session.sitting import Sitting
from support import WASTED_MOVE, game_of
from viewer import SETTINGS, Viewer, alone, friends, take_turns

# O goes wrong at move 2, and X at moves 3 and 5.
LOST_BY_X = [(0, 0), (2, 2), (0, 1), (0, 2), (1, 0), (1, 2)]
NO_MISTAKE = [(1, 1), (0, 0), (2, 2)]


def asking_for_review(moves, **players):
    you = alone(game_of(*moves), **players)
    you.waits = False
    return you.press("review")


def finish(you, *, background, most=100):
    """Do the waiting jobs of a review, or else the others."""
    for _ in range(most):
        if jobs := [job for job in you.runner.waiting if job.is_background == background]:
            you.runner.waiting.remove(jobs[0])
            jobs[0].deliver(pickle.loads(pickle.dumps(jobs[0].work))())


def reloaded(you):
    sitting = Sitting(runner := InlineRunner(), SETTINGS, saves=False)
    sitting.restore(storage.loads(storage.dumps(you.sitting.state())))
    return Viewer(sitting, runner)


def test_each_job_is_stored_and_shown_and_none_is_done_twice():
    you, shares = asking_for_review(LOST_BY_X), []
    while (coach := you.view.coach).progress is not None:
        assert coach.words == f"Looking back through the game… {int(100 * coach.progress)}%"
        assert coach.spoken == "Looking back through the game…"
        shares.append(coach.progress)
        you = reloaded(you)
        assert len(you.runner.waiting) == 1
        finish(you, background=True, most=1)
    assert (shares[0], shares) == (0, sorted(set(shares)))
    assert len(shares) == 7 + 3  # the positions, and then the suspects
    assert you.sitting.state().session.review.review == review(game_of(*LOST_BY_X))


def test_a_stored_review_is_small_while_a_large_board_is_being_solved():
    moves = [(row, col) for row in range(4) for col in (3, 12)] + [(9, 9), (4, 12)]
    you = alone(game_of(*moves, board=Board(15)))
    you.waits, before = False, len(storage.dumps(you.sitting.state()))
    finish(you.press("review"), background=True, most=6)
    assert 0 < you.view.coach.progress < 1
    assert len(storage.dumps(you.sitting.state())) < before + 1000


def test_a_large_game_shows_its_graph_early_and_a_swing_can_be_tried_again():
    you = alone(game_of(*WASTED_MOVE, board=UltimateBoard()))
    you.waits = False
    finish(you.press("review"), background=True, most=1)
    assert (len(you.view.game.graph.estimates), you.view.coach.progress) == (10, pytest.approx(0.1))
    finish(you, background=True)
    unmarked = min(set(range(1, 9)) - set(you.view.game.graph.marked))
    assert you.press("go-to", str(unmarked)).words.startswith(f"After move {unmarked}, I estimate")
    assert "next-mistake" in you.view.layout.buttons
    you = reloaded(you.press("go-to", "9"))
    game = you.view.game
    assert (game.moves[9].flag, 9 in game.graph.marked, any(game.graph.proven)) == (
        "?!",
        True,
        False,
    )
    assert game.mistakes.startswith("Likely mistake ")
    assert you.words.startswith("Move 9: X played (1, 4), probably a mistake. It lets O win the c")
    assert you.press("try-again").play((1, 4)).words.startswith("That is probably no better.")
    assert you.words.endswith("It lets O win the centre board. Try again.")
    assert len(you.view.coach.sketch.ghosts) == 2  # the move, and the reply that wins that board
    you.play(you.press("hint").view.coach.hint)
    assert you.words.startswith("That is probably better.")
    assert you.view.game.graph is None  # this game has gone another way


def test_a_game_that_is_all_proven_has_no_graph():
    assert alone(game_of(*LOST_BY_X)).press("review").view.game.graph is None


@pytest.mark.parametrize("jobs_done", range(4))
@pytest.mark.parametrize("action", ["reply", "hint", "outcomes", "go-to", "step-back"])
def test_a_review_goes_on_whatever_is_looked_at_meanwhile(action, jobs_done):
    you = asking_for_review(LOST_BY_X[:3], o="hard")
    finish(you, background=True, most=jobs_done)
    share = you.view.coach.progress
    finish(you, background=False)
    if action != "reply":
        finish(you.press(action, "1"), background=False)
    assert you.view.coach.progress == share
    assert ("Try " if action == "hint" else "Looking back") in you.words
    finish(you, background=True)
    assert (you.view.coach.progress, you.view.game.mistakes) == (None, "Mistake 1 of 1")
    assert (you.view.game.current_move, len(you.presenter.record().moves)) == (3, 4)


def test_tapping_a_move_that_an_earlier_review_flagged_does_not_end_the_new_one():
    you = alone(game_of(*LOST_BY_X[:3])).press("review").press("go-to", "0")
    you.play(*LOST_BY_X)
    you.waits = False
    you.press("review").press("go-to", "2").runner.run_all()
    assert you.view.game.mistakes == "Mistake 1 of 3"


@pytest.mark.parametrize("is_reply_first", [True, False])
def test_that_there_was_no_mistake_outlasts_the_computers_move(is_reply_first):
    you = asking_for_review(NO_MISTAKE, o="hard")
    finish(you, background=not is_reply_first)
    finish(you, background=is_reply_first)
    assert len(you.presenter.record().moves) == 4
    assert you.words == "Well played: nobody made a mistake in 3 moves."


@pytest.mark.parametrize("ending", ["undo", "new", "move", "failure"])
def test_a_review_that_is_given_up_says_no_more_and_leaves_no_job(ending):
    you = asking_for_review(NO_MISTAKE)
    finish(you, background=True, most=2)
    if ending == "move":
        you.play((0, 2))
    elif ending == "failure":
        you.runner.waiting.pop().deliver(NoughtsError("Too busy."))
        assert you.words == "Too busy."
    else:
        you.press(ending)
    assert (you.view.coach.progress, you.runner.waiting) == (None, [])
    assert "Looking back" not in you.words


def tour(you, count, action="next-mistake"):
    seen = []
    for _ in range(count):
        seen.append((you.view.game.current_move, you.view.game.mistakes))
        you.press(action)
    return seen


def test_your_own_mistakes_come_first_and_are_counted_apart():
    game = game_of(*LOST_BY_X)
    game.players[Mark.O] = "medium"
    you = alone(game, o="medium").press("review")
    assert "you played the top middle" in you.words.lower()
    mine, theirs = [(3, "Mistake 1 of 2"), (5, "Mistake 2 of 2")], [(2, "O's mistake 1 of 1")]
    assert tour(you, 3) == mine + theirs
    assert tour(reloaded(you), 3, "previous-mistake") == [mine[0], *theirs, mine[1]]


def test_each_friend_sees_their_own_first_and_a_watcher_sees_them_in_order():
    host, guest, watcher, _ = friends()
    take_turns(host, guest, *LOST_BY_X)
    orders = [[n for n, _ in tour(each.press("review"), 3)] for each in (host, guest, watcher)]
    assert orders == [[3, 5, 2], [2, 3, 5], [2, 3, 5]]
    assert (guest.view.game.mistakes, watcher.view.game.mistakes) == (
        "Mistake 1 of 1",
        "Mistake 1 of 3",
    )
