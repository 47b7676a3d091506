"""What two friends and a watcher are each shown, and what each may do."""

import pytest

from noughts import NoughtsError
from viewer import friends, take_turns

X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]


def notes(*viewers):
    return [each.view.friends_note for each in viewers]


def test_until_a_friend_joins_the_host_may_share_the_link_and_change_the_board():
    host, guest, watcher, _ = friends(joined=False)
    assert host.enabled() == {"board", "custom-board", "rename", "save", "share-link"}
    assert (guest.enabled(), notes(host)) == (
        {"join", "save"},
        ["Waiting for your friend to join."],
    )
    with pytest.raises(NoughtsError, match="at most 40"):
        guest.press("join", "W" * 41)
    guest.press("join", "Bo")
    assert (host.enabled(), watcher.enabled()) == ({"rename", "resign", "save"}, {"save"})
    assert [[name for name, _ in each.score] for each in (host, guest, watcher)] == [
        ["You", "Bo"],
        ["Host", "Bo"],
        ["Host", "Bo"],
    ]
    assert (guest.view.game.seats[1].note, notes(watcher)) == ("you", ["You are watching."])


def test_only_the_friend_whose_turn_it_is_can_move():
    host, guest, watcher, _ = friends()
    guest.play((0, 0))
    watcher.play((0, 1))
    host.play((1, 1), (2, 2))
    assert watcher.view.board.rows == ["---", "-X-", "---"]
    assert [each.view.status for each in (host, guest)] == ["O to move", "Your turn, O"]


def test_undo_needs_the_friends_consent():
    host, guest, _, _ = friends()
    take_turns(host, guest, (0, 0), (1, 1))
    host.press("undo")
    assert notes(host, guest) == [
        "You have asked to take back a move.",
        "Your friend asks to take back a move.",
    ]
    assert (host.main(), guest.main()) == (set(), {"accept", "decline"})
    guest.press("decline")
    assert (notes(host, guest), host.view.game.current_move) == (["Your friend says no.", ""], 2)
    host.press("undo")
    assert guest.press("accept").view.game.current_move == 0


def test_the_coach_is_silent_for_all_until_the_game_is_over():
    host, guest, watcher, _ = friends()
    take_turns(host, guest, *X_WINS[:4])
    for each in host, guest, watcher:
        assert not {"hint", "outcomes", "warn", "review", "practice"} & set(each.view.actions)
    host.play(X_WINS[4])
    assert guest.press("review").words.startswith("Move 2: you played the middle left")
    assert watcher.press("review").words.startswith("Move 2: O played the middle left")
    host.press("rematch")
    assert notes(host, guest, watcher) == [
        "You have asked for a rematch.",
        "Your friend asks for a rematch. Go back to answer.",
        "",
    ]
    guest.press("leave").press("accept")
    assert [each.view.mode for each in (host, guest, watcher)] == ["friends"] * 3


def test_resigning_and_rematches_swap_sides_and_keep_the_score():
    ann, bo, watcher, _ = friends()
    ann.press("rename", "Ann").play((1, 1))
    bo.press("rename", "Bo")
    ann.press("resign")
    assert (bo.view.status, ann.view.status) == ("Ann resigns. You win!", "Ann resigns. Bo wins!")
    assert watcher.press("review").view.status == "Ann resigns. Bo wins!"
    assert "rematch" not in ann.press("rematch").enabled()
    bo.press("rematch")
    take_turns(bo, ann, *X_WINS)
    assert ann.score == [("Bo", 2), ("Ann", 0)]


def test_a_study_changes_nothing_for_the_other_friend():
    host, guest, _, _ = friends()
    take_turns(host, guest, *X_WINS)
    before = host.view
    guest.press("review").play((1, 1), (0, 1), (0, 2), (1, 0), (2, 0))
    assert (guest.view.is_over, guest.score, host.view) == (True, [("Host", 1), ("You", 0)], before)


def test_a_friend_who_has_gone_is_away():
    host, _, _, present = friends()
    present.remove("guest")
    assert notes(host) == ["Your friend is away. The game will wait."]
    assert [seat.note for seat in host.view.game.seats] == ["", "away"]


def test_whoever_plays_on_in_a_study_is_told_that_both_sides_are_theirs():
    host, guest, watcher, _ = friends()
    take_turns(host, guest, (0, 1), (1, 1), (2, 1), (2, 2), (1, 0), (0, 0))
    both = "You play both sides here, and nobody else sees these moves."
    for each in host, watcher:
        view = each.press("review").press("try-again").play((0, 0)).view
        assert (view.status, view.friends_note) == ("Your turn, as O", both)
        assert not any(seat.is_to_move for seat in view.game.seats)
    guest.press("rematch")
    assert notes(host) == [f"{both} Your friend asks for a rematch. Go back to answer."]
    assert host.play((0, 2)).view.status == "Your turn, as X"
