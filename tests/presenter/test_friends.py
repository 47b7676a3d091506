"""What two friends and a watcher are each shown, and what each may do."""

import pytest

from noughts import NoughtsError
from viewer import friends, take_turns

X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]
ALWAYS = {"home", "learn", "rules", "save"}


def notes(*viewers):
    return [each.view.friends_note for each in viewers]


def test_until_a_friend_joins_the_host_may_share_the_link_and_change_the_board():
    host, guest, watcher, _ = friends(joined=False)
    assert host.enabled() - ALWAYS == {"setup", "board", "custom-board", "rename", "share-link"}
    assert (host.view.next_step, notes(host)) == (
        "share-link",
        ["Waiting for your friend to join."],
    )
    assert (guest.enabled() - ALWAYS, guest.view.next_step) == ({"join"}, "join")
    with pytest.raises(NoughtsError, match="at most 40"):
        guest.press("join", "W" * 41)
    guest.press("join", "Bo")
    assert watcher.enabled() == ALWAYS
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
        "You have asked to take back the last two moves.",
        "Your friend asks to take back the last two moves.",
    ]
    assert (host.view.next_step, guest.view.layout.buttons) == ("", ["decline", "", "accept"])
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


def test_a_request_outlasts_a_new_name_and_the_asker_is_told_of_a_move_instead():
    host, guest, _, _ = friends()
    host.play((0, 0)).press("undo")
    guest.press("rename", "Bo").press("rename", "Bob")
    assert notes(guest) == ["Your friend asks to take back the last move."]
    assert guest.view.alert == "Undo?"
    guest.play((1, 1))
    assert notes(host, guest) == ["Bob has played on: no undo.", ""]
    assert (host.view.alert, guest.view.alert) == ("Your turn!", "")


def test_a_rematch_may_be_on_another_board_and_each_board_keeps_its_score():
    ann, bo, _, _ = friends()
    take_turns(ann.press("rename", "Ann"), bo.press("rename", "Bo"), *X_WINS[:4])
    assert ({"share-link", "board"} & ann.enabled()) == {"share-link"}
    ann.play(X_WINS[4]).press("board", "standard 6 6 4")
    assert notes(bo) == ["Ann asks for a rematch on 6×6, 4 in a row."]
    bo.press("accept")
    assert (len(bo.view.board.legal), bo.score) == (36, [("Bo", 0), ("Ann", 0)])
    bo.press("board", "standard 3 3 3")
    assert notes(ann) == ["Bo asks to change the board to 3×3, classic."]
    ann.press("accept")
    assert (len(bo.view.board.legal), bo.score) == (9, [("Bo", 0), ("Ann", 1)])


def test_a_review_shows_the_true_score_and_who_resigned():
    host, guest, _, _ = friends()
    take_turns(host, guest, (1, 1), (0, 0), (0, 1), (2, 1), (1, 0), (1, 2), (0, 2), (2, 0), (2, 2))
    assert guest.press("review").view.game.draws == "1 draw"
    guest.press("leave").press("rematch")
    take_turns(guest, host.press("accept"), (1, 1), (0, 1))
    host.press("resign")
    notes = [each.press("review").view.game.note for each in (host, guest)]
    assert notes == ["You resigned this game.", "O resigned this game."]
