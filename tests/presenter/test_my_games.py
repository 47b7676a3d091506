"""The list of earlier games, here over the automatic saves."""

import os

import pytest

from noughts import NoughtsError
from noughts.game.autosave import recent_games
from noughts.session.folder_archive import FolderArchive
from viewer import alone

X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]
LOSES_TO_HARD = [(0, 1), (2, 1), (1, 0)]


def play(moves, *, time, **players):
    """Leave a game among the saves, as if it was played at some time."""
    alone(saves=True, **players).play(*moves)
    os.utime(next(recent_games()).path, (time, time))


def rows(you):
    return [(each.heading, each.title, each.state) for each in you.view.listing.entries]


def open_entry(you, number):
    return you.press(you.view.listing.action, you.view.listing.entries[number].value)


@pytest.fixture
def you():
    play([(0, 0)], o="hard", time=100)
    play(LOSES_TO_HARD, o="hard", time=200)
    play(X_WINS, x="human:Ann", o="human:easy", time=300)
    return alone(saves=True).press("my-games")


def test_games_that_wait_for_me_come_first_and_then_the_newest(you):
    assert rows(you) == [
        ("Your turn", "Hard", "Your turn"),
        ("Played", "Ann and easy", "Ann won"),
        ("", "Hard", "You lost"),
    ]
    entry = you.view.listing.entries[0]
    assert (entry.picture, entry.detail, entry.time) == (["X--", "-O-", "---"], "3×3, classic", 100)
    assert (you.view.status, you.view.board.legal) == ("My games", ())


def test_one_tap_goes_on_with_a_game_in_its_own_file(you):
    open_entry(you, 0).play((2, 2))
    assert (you.view.mode, you.view.game.current_move) == ("own", 4)
    assert len(rows(you.press("my-games"))) == 3


def test_one_tap_reviews_a_finished_game_and_disturbs_nothing(you):
    game = you.press("leave").play((1, 1)).view
    listing = you.press("my-games").view.listing
    open_entry(you, 3)
    assert (you.view.game.mistakes, you.score) == ("Mistake 1 of 2", [("You", 0), ("Hard", 1)])
    assert you.play((0, 0)).press("leave").view.listing == listing
    assert you.press("leave").view == game


def test_a_long_list_comes_in_pages():
    for time in range(1, 23):
        play(X_WINS, time=time)
    you = alone(saves=True).press("my-games")
    assert (you.view.listing.note, "newer-games" in you.enabled()) == ("1 to 20 of 22", False)
    assert [each.time for each in you.press("older-games").view.listing.entries] == [2, 1]
    assert "older-games" not in you.enabled()
    assert len(rows(you.press("newer-games"))) == 20


def test_an_empty_list_and_a_game_that_has_gone_say_so():
    you = alone(saves=True).press("my-games")
    assert you.view.listing.note.startswith("No games yet.")
    with pytest.raises(NoughtsError, match="no longer here"):
        you.press("open-game", "gone.json")


def test_an_unfinished_game_is_offered_until_the_person_does_something_else():
    play([(0, 0)], x="human:Ann", time=100)
    you, other = alone(x="hard", saves=True), alone(saves=True)
    for each in you, other:
        each.presenter.offer_to_continue(FolderArchive().newest_unfinished())
    you.runner.run_all()
    assert you.words == "You have an unfinished game: Ann and O, 3×3, classic."
    assert "continue" not in other.play((1, 1)).view.actions
    assert (you.view.next_step, you.press("continue").view.board.last) == ("continue", (0, 0))
    assert "continue" not in you.view.actions
