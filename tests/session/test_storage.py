"""A stored sitting that is old, new, damaged or not to be trusted."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from noughts import Board, NoughtsError
from noughts.presenter.presenter import Presenter
from noughts.session import InlineRunner, storage
from noughts.session.sitting import Sitting
from support import CAREFUL, FIXTURES, game_of
from viewer import alone

VERSION_1 = (FIXTURES / "sitting-1.json").read_text()


def view_of(text):
    sitting = Sitting(InlineRunner(), saves=False)
    sitting.restore(storage.loads(text))
    return Presenter(sitting).view(), Presenter(sitting)


def test_version_1_opens_in_practice_above_a_retry():
    view, presenter = view_of(VERSION_1)
    assert (view.practice.title, view.coach.badges[0].kind) == ("Puzzle 1 of 8", "refuted")
    presenter.press("leave")
    view = presenter.view()
    assert (view.coach.words[:4], view.actions["warn"].is_on) == ("Yes!", True)
    assert [(seat.name, seat.wins) for seat in view.game.seats] == [("Ann", 1), ("Player Two", 0)]
    presenter.press("next-mistake")
    assert (presenter.view().game.mistakes, len(presenter.record().moves)) == ("Mistake 2 of 2", 5)


def test_a_review_on_a_wide_board_comes_back_whole():
    moves = [(row, col) for row in range(4) for col in (14, 23)] + [(9, 9), (4, 23)]
    state = alone(game_of(*moves, board=Board(25))).press("review").sitting.state()
    assert state.session.review.findings
    assert storage.loads(storage.dumps(state)) == state


def test_a_stored_sitting_never_starts_a_program():
    view, _ = view_of(storage.dumps(alone(x=str(CAREFUL)).sitting.state()))
    assert (view.actions["player-X"].chosen, len(view.board.legal)) == ("human", 9)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"version": 2}', "newer Noughts"),
        (VERSION_1[:-50], "damaged"),
        ('{"version": 1}', "damaged"),
        ("[" * 100_000, "damaged"),
        (VERSION_1.replace('"right"', '"unheard-of"'), "damaged"),
    ],
    ids=["newer", "cut short", "empty", "nested", "unknown fact"],
)
def test_what_cannot_be_read_is_refused(text, words):
    with pytest.raises(NoughtsError, match=words):
        storage.loads(text)


def places_in(data):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    return [place for key in keys for place in [(data, key), *places_in(data[key])]]


@given(st.integers(0), st.sampled_from([None, "x", -1, 1.5, [], {}, [[]], True]))
def test_any_damaged_field_is_refused_or_read_as_its_own_type(number, junk):
    places = places_in(data := json.loads(VERSION_1))
    container, key = places[number % len(places)]
    container[key] = junk
    try:
        state = storage.loads(json.dumps(data))
    except storage.StoredSittingError:
        return
    assert storage.loads(storage.dumps(state)) == state
