"""The path, walked through the presenter by learners who know only what the view shows."""

import json
import pickle
import shutil
import textwrap
from pathlib import Path
from random import Random

import pytest

import oracle
from noughts import Board, Mark, TicTacToe, UltimateBoard
from noughts.coach.lessons.path import PATH
from noughts.coach.lessons.rules import ruling
from noughts.game import record_of
from noughts.rules import InvalidOptionError
from noughts.session import InlineRunner, my_mistakes, storage
from noughts.session.archive import KeptGame
from noughts.session.open_game import GameState
from noughts.session.progress import Progress, read_progress
from noughts.session.sitting import Sitting
from support import game_of, keeping
from viewer import Viewer, alone

FIXTURES = Path(__file__).parents[1] / "fixtures"
LOST_BY_O = [(0, 0), (1, 1), (2, 2), (0, 2), (2, 0), (1, 0), (2, 1)]


def learner(step=None, **options):
    you = alone(o="easy", **options).press("learn")
    return you.press("open-step", step) if step else you


def lesson(you):
    return you.sitting.active_session("").state()


def board_of(you):
    return Board.from_rows(you.view.board.rows)


def states(you):
    return {each.value: (each.state, each.tone) for each in you.view.listing.entries}


def right_moves(you):
    state = lesson(you)
    return (
        state.drill.answers(state.question) if you.view.board.small_boards else keeping(state.board)
    )


def wrong_moves(you):
    return sorted(set(you.view.board.legal) - set(right_moves(you)))


def finish_puzzle(you):
    while you.view.board.legal:
        you.play(right_moves(you)[0])
    return you


def finish_step(you, errs=()):
    """Go through a lesson, wrong at first in some puzzles. Return the puzzles' drills."""
    posed = []
    while not lesson(you).is_done:
        if you.press("next-puzzle").view.board.legal and lesson(you).stage != "idea":
            posed.append(lesson(you).drill_name)
            if len(posed) in errs:
                you.play(wrong_moves(you)[0])
            finish_puzzle(you)
    return posed


def reloaded(you):
    sitting = Sitting(runner := InlineRunner(), seed=1, saves=False)
    sitting.restore(storage.loads(storage.dumps(you.sitting.state())))
    return Viewer(sitting, runner)


def test_the_next_step_is_plain_and_any_can_be_opened():
    you = learner()
    assert list(states(you)) == [step.name for step in PATH]
    assert [name for name, (_, tone) in states(you).items() if tone == "next"] == ["win"]
    assert you.view.actions[you.view.next_step].label == "Start step 1"
    for step in reversed(PATH):
        view = you.press("open-step", step.name).view
        assert (view.mode, view.is_over) == ("practice", False)
        assert list(view.board.legal) == [each.move for each in view.coach.sketch.ghosts[:1]]
        assert view.actions[view.next_step].label == "Start"
        assert view.coach.sketch.cells or view.coach.sketch.ghosts
        assert you.press("leave").view.mode == "list"
    with pytest.raises(InvalidOptionError, match="no step"):
        you.press("open-step", "my-mistakes")


def test_the_move_that_an_idea_shows_can_be_made_and_counts_for_nothing():
    you = learner("win")
    [move] = you.view.board.legal
    view = you.play(move).view
    assert (board_of(you).winner(), view.board.legal) == ("X", ())
    assert view.coach.words == "Yes! Now press Start, and find one yourself."
    assert you.press(view.next_step).view.practice.completed == 0


def test_the_rules_alone_pass_every_step_on_3x3_at_the_first_try():
    you, random = learner().press("next-puzzle"), Random(1)
    while not you.view.board.small_boards:
        if you.view.board.legal:
            you.play(random.choice(ruling(board_of(you)).moves))
        else:
            you.press("next-puzzle")
    assert you.sitting.state().progress.missed == {}
    assert [tone for _, tone in states(you.press("leave")).values()][:8] == ["good"] * 7 + ["next"]


@pytest.mark.parametrize("seed", range(3))
def test_a_careless_learner_reaches_the_end_and_a_reload_changes_nothing(seed):
    you, random = learner().press("next-puzzle"), Random(seed)
    while (view := you.view).mode == "practice":
        assert len(textwrap.wrap(view.coach.words, 45)) in (1, 2, 3), view.coach.words
        assert len(view.status) <= 28
        twin = reloaded(you)
        assert (twin.view, len(twin.runner.waiting)) == (view, len(you.runner.waiting))
        you = twin
        you.waits = False
        if you.runner.waiting:
            you.runner.run_all()
        elif view.next_step:
            you.press(view.next_step)
        elif random.random() < 0.15:
            you.press(random.choice(sorted(you.enabled() & {"hint", "line-on", "line-back"})))
        else:
            you.play(random.choice(view.board.legal if random.random() < 0.2 else right_moves(you)))
    assert set(states(you).values()) == {("Done", "good")}
    assert you.view.listing.note == "10 of 10 steps done"


def test_a_wrong_answer_is_refuted_to_the_end_and_asked_again():
    you = learner("stop-fork").press("next-puzzle")
    board, move = board_of(you), wrong_moves(you)[0]
    coach = you.play(move).view.coach
    assert [(each.cell, each.kind) for each in coach.badges] == [(move, "refuted")]
    assert (len(coach.sketch.ghosts), coach.sketch.strokes[0].mark) == (2, "X")
    while "line-on" in you.in_sight():
        you.press("line-on")
    assert oracle.replay(board, [ghost.move for ghost in you.view.coach.sketch.ghosts])[0] == "X"
    assert (board_of(you), "hint" in you.in_sight()) == (board, True)


def test_a_missed_kind_comes_back_in_the_same_step_and_in_later_ones_until_it_is_mended():
    you = learner("stop-fork")
    assert finish_step(you, errs=[2]) == [
        *("take-danger", "take-danger", "force-block", "take-danger", "force-block")
    ]
    assert "take-danger" not in finish_step(you.press("learn").press("open-step", "fork"))
    assert "take-danger" not in finish_step(you.press("learn").press("open-step", "sending"))
    you.press("learn").press("open-step", "first-as-x")
    assert finish_step(you, errs=[2]).count("take-danger") == 2
    assert finish_step(you.press("next-puzzle")).count("take-danger") == 1
    assert finish_step(you.press("next-puzzle")) == ["game-as-x", "game-as-o"]


def test_a_hint_is_no_first_try_and_a_step_goes_on_where_it_was_left():
    you = learner("block").press("next-puzzle")
    finish_puzzle(you).press("next-puzzle").press("hint")
    you.play(you.view.coach.hint)
    assert (you.view.practice.completed, you.view.practice.total) == (1, 3)
    assert states(you.press("leave"))["block"] == ("1 of 3", "plain")
    assert finish_step(you.press("open-step", "block")) == ["block"] * 2
    assert finish_step(you.press("leave").press("open-step", "block")) == ["block"] * 3


def test_a_loss_to_hard_is_shown_where_it_went_wrong_and_is_tried_again():
    you = learner("hold-hard").press("next-puzzle")
    while not wrong_moves(you):
        you.play(ruling(board_of(you)).moves[0])
    board, move = board_of(you), wrong_moves(you)[0]
    you.play(move)
    while you.view.board.legal:
        assert "can win" in you.press("hint").words
        you.play(you.view.board.legal[0])
    assert (you.view.board.winner, you.view.practice.completed) == ("O", 0)
    view = you.press("next-puzzle").view
    assert (board_of(you), view.coach.badges[0].cell) == (board, move)
    assert view.coach.words.startswith("This move lost the game.")
    assert board_of(you.play(move)) == board
    assert finish_puzzle(you).view.practice.completed == 0
    assert finish_step(you) == [ruling(board).rule, "game-as-x", "game-as-o"]
    assert "nobody can beat you" in you.words


def test_a_lost_game_points_to_its_step_and_is_left_as_it_was():
    you = alone(game_of(*LOST_BY_O), x="hard")
    assert you.view.actions[you.view.layout.corner].label == "Learn: Stop two ways"
    assert you.words.startswith("At move 4 you could have stopped X")
    before = you.view
    assert you.press("suggested-step").view.practice.title == "Stop two ways"
    assert you.press("leave").press("leave").view == before
    for other in (alone(game_of(*LOST_BY_O), o="hard"), alone(game_of(*LOST_BY_O))):
        assert "suggested-step" not in other.view.actions


def test_practice_from_ultimate_says_that_it_is_on_3x3():
    you = alone(TicTacToe(UltimateBoard()))
    assert "3×3" in you.view.actions["practice"].label
    assert "3×3" in you.press("practice").view.practice.title
    assert "3×3" in you.words
    assert "3×3" not in alone().press("practice").view.practice.title


# My own mistakes


class Kept:
    """An archive of some games."""

    def __init__(self, *games):
        self.kept = games

    def games(self, start, count):
        return list(self.kept[start : start + count])


def kept(x, o, *, you=None, moves=LOST_BY_O, start=None):
    game = TicTacToe(start or Board())
    for move in moves:
        game.put_mark(*move)
    game.players = {Mark.X: x, Mark.O: o}
    return KeptGame(GameState("id", record_of(game), game.board.is_over()), 0, you)


def with_games(*games):
    table = alone()
    return Viewer(table.sitting, table.runner, archive=Kept(*games)).press("learn")


@pytest.mark.parametrize(
    ("game", "is_mine"),
    [
        (kept("hard", "human"), True),
        (kept("Ann", "Bo", you=Mark.O), True),
        (kept("Ann", "Bo", you=Mark.X), False),
        (kept("human", "easy"), False),
        (kept("human", "human"), False),
        (kept("Ann", "Bo", you=Mark.O, moves=LOST_BY_O[:5]), False),
    ],
)
def test_only_my_own_mistakes_come_back(game, is_mine):
    you = with_games(game).press("open-step", "my-mistakes")
    if is_mine:
        assert board_of(you) == Board.parse("X../.O./..X")
        assert "your own games" in you.words
    else:
        assert ("No mistake" in you.words, you.view.board.legal) == (True, ())
    assert you.press("leave").view.listing.kind == "steps"


def test_the_search_for_my_mistakes_is_bounded_can_be_sent_away_and_outlasts_a_reload(monkeypatch):
    you = with_games(
        kept("hard", "human", start=Board(4, k=3), moves=LOST_BY_O[:4]),
        *[kept("hard", "human")] * 200,
    )
    you.waits = False
    (job,) = you.press("open-step", "my-mistakes").runner.waiting
    assert (job.kind, job.board.width, len(job.work.args[0])) == ("search", 4, 30)
    puzzles = pickle.loads(pickle.dumps(job.work))()
    twin = reloaded(you)
    twin.runner.run_all()
    assert twin.sitting.active_session("").snapshot().board == puzzles[0].board
    monkeypatch.setattr(my_mistakes, "SEARCH_SECONDS", 0)
    with pytest.raises(my_mistakes.NoMistakeError):
        job.work()


# Keeping progress


def test_merging_progress_loses_nothing_and_can_be_repeated():
    here = Progress().with_solved("win").with_missed("win").with_solved("win", mends=True)
    there = Progress().with_solved("win").with_solved("block").with_missed("block")
    both = here.merged(there)
    assert both == there.merged(here) == both.merged(there) == both.merged(both)
    assert (both.solved, both.owed_before(PATH[2])) == ({"win": 2, "block": 1}, ("block",))


def test_the_window_keeps_progress_in_a_file_that_two_windows_share(home):
    shutil.copy(FIXTURES / "progress-1.json", home / "progress.json")
    first, second = learner(saves=True), learner(saves=True)
    assert list(states(first).values())[:2] == [("Done", "good"), ("Next: 1 of 3", "next")]
    finish_step(first.press("open-step", "block"))
    finish_step(second.press("open-step", "sending"))
    done = [name for name, (state, _) in states(learner(saves=True)).items() if state == "Done"]
    assert done == ["win", "block", "sending"]


def test_a_server_writes_no_file(home):
    finish_step(learner("win"))
    assert (list(home.iterdir()), read_progress()) == ([], Progress())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "damaged") for text in ("", "[]", '{"version": 1}', "[" * 10**5)),
        ('{"version": 1, "solved": {"win": "3"}, "missed": {}, "mended": {}}', "damaged"),
        ('{"version": 2}', "newer Noughts"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_left_alone_and_the_lessons_go_on(home, text, cause):
    (home / "progress.json").write_text(text)
    finish_step(you := learner("win", saves=True))
    assert states(you.press("leave"))["win"] == ("Done", "good")
    assert cause in you.view.listing.note
    assert (home / "progress.json").read_text() == text


@pytest.mark.parametrize(
    "damage", [{"step_name": "?"}, {"queue": ["?"]}, {"moves": [[0, 0]] * 2}, {"wrong": [9, 9]}]
)
def test_a_damaged_stored_lesson_is_refused(damage):
    data = json.loads(storage.dumps(learner("win").sitting.state()))
    data["sides"][""]["lesson"] |= damage
    with pytest.raises(storage.StoredSittingError):
        storage.loads(json.dumps(data))
