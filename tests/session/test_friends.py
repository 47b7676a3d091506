"""Resigning, restoring a session, and two friends' agreements, with no server."""

import pytest

from noughts import Mark, TicTacToe
from noughts.session import InlineRunner, Session
from noughts.session.friends import Friends, FriendsState

X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]


def sitting(*moves, o="human"):
    session = Session(InlineRunner(), saves=False)
    session.open(TicTacToe(), {Mark.O: o})
    play(session, *moves)
    return session


def play(session, *moves):
    for move in moves:
        session.play(session.game.board.turn, move, session.revision)


def wins(session):
    return [session.seats[mark].wins for mark in Mark]


def restored(session, runner=None, **changes):
    twin = Session(runner or InlineRunner(), saves=False)
    twin.restore(session.state()._replace(**changes))
    return twin


def friends_at(session, keys=("ann", "bo")):
    return Friends(session, FriendsState(tuple(keys)), lambda: None)


@pytest.mark.parametrize("mark", Mark)
def test_either_side_may_resign_and_it_counts_once(mark):
    session = sitting((0, 0))
    session.resign(mark)
    session.resign(mark.other)
    play(session, (1, 1))
    now = session.snapshot()
    assert (now.winner, now.moves, sum(wins(session))) == (mark.other, ((0, 0),), 1)


def test_a_game_ends_where_it_is_resigned_and_a_result_cannot_be_resigned():
    session = sitting((0, 0), (1, 1))
    session.undo()
    session.resign(Mark.O)
    assert (session.record().moves, session.snapshot().phase) == (((0, 0),), "decided")
    won = sitting(*X_WINS)
    won.resign(Mark.X)
    assert (won.snapshot().winner, wins(won)) == (Mark.X, [1, 0])


def test_a_restored_session_is_the_same_at_every_step():
    session = sitting()
    for step in (
        lambda: play(session, *X_WINS),
        session.rematch,
        lambda: session.seat(Mark.X, "human:Bo"),
        lambda: play(session, (1, 1), (0, 0)),
        session.undo,
        lambda: session.resign(Mark.X),
        session.rematch,
    ):
        step()
        assert restored(session).snapshot() == session.snapshot()
    assert wins(session) == [2, 0]


def test_a_restored_computer_moves_unless_it_is_to_wait():
    session = sitting((0, 0), o="hard")
    assert restored(session, is_paused=True).snapshot().phase == "paused"
    twin = restored(session, runner := InlineRunner())
    runner.run_newest()
    assert (twin.game.moves, runner.waiting) == (((0, 0), (1, 1)), [])


def test_one_friend_takes_the_free_seat_and_keeps_it_through_a_rematch():
    friends = friends_at(session := sitting(*X_WINS), ["ann", None])
    for key in "ann", "bo", "cy":
        friends.join(key, key.title())
    friends.ask("rematch", Mark.X)
    friends.ask("rematch", Mark.O)
    assert [friends.mark_of(key) for key in ("ann", "bo", "cy")] == [Mark.O, Mark.X, None]
    assert (session.seats[Mark.X].given_name, wins(session)) == ("Bo", [0, 1])


@pytest.mark.parametrize(("asker", "left"), [(Mark.X, 2), (Mark.O, 1)])
def test_an_agreed_undo_goes_back_to_the_askers_turn(asker, left):
    friends = friends_at(session := sitting(*X_WINS[:3]))
    friends.ask("undo", asker)
    friends.answer(asker, is_agreed=True)
    assert len(session.game.moves) == 3
    friends.answer(asker.other, is_agreed=True)
    assert len(session.game.moves) == left


def test_a_request_lapses_with_a_move_and_none_can_change_a_result():
    friends = friends_at(session := sitting(*X_WINS[:4]))
    friends.ask("rematch", Mark.O)
    assert friends.request() is None
    friends.ask("undo", Mark.O)
    play(session, X_WINS[4])
    friends.answer(Mark.X, is_agreed=True)
    friends.ask("undo", Mark.O)
    assert (friends.request(), list(session.game.moves)) == (None, X_WINS)
