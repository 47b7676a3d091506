"""No game and no score is lost on the way from one thing to another, and none counts twice."""

import pytest

from noughts import Board, Mark, NoughtsError, TicTacToe, UltimateBoard
from noughts.game import record_of, savefile
from support import game_of
from viewer import alone

X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]
LOSES_TO_HARD = [(0, 1), (2, 1), (1, 0)]
SIX = "standard 6 6 4"


def test_the_three_buttons_follow_a_game_a_review_and_a_retry():
    you = alone(o="hard")
    assert you.view.layout.top[1:] == ["learn", "invite"]
    assert (you.in_sight(), you.view.next_step) == (["setup", "undo", "hint", "new"], "")
    assert you.view.actions["setup"].label == "Hard · 3×3"
    you.play(*LOSES_TO_HARD)
    assert (you.in_sight()[1:], you.view.next_step) == (["undo", "review", "rematch"], "rematch")
    you.press("review")
    assert you.in_sight() == ["back-to-game", "try-again", "line-on", "next-mistake"]
    you.play((0, 0))
    assert you.in_sight() == ["back-to-game", "undo", "hint", "next-mistake"]
    assert "new" in you.view.layout.menu[0]


def test_ultimates_rules_are_one_tap_away():
    you = alone(TicTacToe(UltimateBoard()))
    assert you.in_sight()[3] == "rules"
    assert "small board" in you.view.actions["rules"].text


def test_a_retry_says_so_is_not_scored_and_leads_back():
    you = alone().play(*X_WINS)
    finished = you.view
    you.press("undo").play((2, 2), (1, 2))
    assert (you.view.status, you.score) == ("O wins!", [("Player One", 1), ("Player Two", 0)])
    assert you.view.game.note == "This is a retry. It does not count."
    you.press("back-to-game")
    assert (you.view.board, you.view.game) == (finished.board, finished.game)


def test_a_move_tried_in_an_earlier_position_costs_no_later_move():
    you = alone().play(*X_WINS[:4]).press("go-to", "2").press("undo").play((2, 2))
    assert (you.view.board.rows, you.in_sight()[0]) == (["X--", "---", "--O"], "back-to-game")
    you.press("back-to-game").press("go-to", "2").play(X_WINS[2]).press("back-to-game")
    assert you.play(X_WINS[4]).score == [("Player One", 1), ("Player Two", 0)]


@pytest.mark.parametrize("action", ["opponent", "player-O"])
def test_a_result_keeps_its_players(action):
    you = alone().play(*X_WINS).press(action, "hard")
    assert (you.view.status, you.score) == ("Your turn, X", [("You", 0), ("Hard", 0)])
    assert you.press(action, "human").score == [("Player One", 1), ("Player Two", 0)]


def test_each_pairing_keeps_its_score_and_its_unfinished_game():
    you = alone(o="hard").play(*LOSES_TO_HARD).press("rematch")
    under_way = you.play(you.view.board.legal[0]).view
    assert you.press("opponent", "human").play((0, 0)).score[0] == ("Player One", 0)
    assert len(you.press("board", SIX).play((3, 3)).view.board.legal) == 35
    assert len(you.press("opponent", "hard").view.board.legal) == 36
    you.press("board", "standard 3 3 3")
    assert (you.view.board, you.view.game) == (under_way.board, under_way.game)
    assert you.score == [("Hard", 1), ("You", 0)]
    assert you.press("opponent", "human").view.board.last == (0, 0)
    assert you.press("board", SIX).view.board.last == (3, 3)


def test_a_game_that_was_given_up_for_a_new_one_does_not_come_back():
    you = alone().play((0, 0)).press("new").press("board", SIX).press("board", "standard 3 3 3")
    assert you.view.board.last is None


def test_an_undo_that_crosses_the_computers_reply_takes_my_move_back_once():
    you = alone(o="hard").play((0, 0))
    you.waits = False
    thinking = you.play((2, 2)).view.revision
    you.runner.run_all()
    assert you.presenter.press("undo", revision=thinking)
    assert not you.presenter.press("undo", revision=thinking)
    assert you.view.game.current_move == 2


def test_whoever_pastes_a_position_may_move_for_the_computer():
    you = alone(o="hard").press("paste", "XO./.X./...").press("hint")
    assert you.play(you.view.coach.hint).view.board.rows == ["XO-", "-X-", "--O"]
    assert you.view.status == "Your turn, X"


def test_a_finished_game_that_is_pasted_keeps_its_own_players():
    game = game_of(*X_WINS)
    game.players = {Mark.X: "Ann", Mark.O: "Bo\ud800"}
    you = alone(o="hard").press("paste", savefile.encode(record_of(game)).decode())
    assert you.presenter.record().players == {Mark.X: "Ann", Mark.O: r"Bo\ud800"}


@pytest.mark.parametrize(
    ("action", "value"),
    [
        ("position", "position=XXX/OO./...&k=3"),
        ("position", "position=XOX/XOO/OXX&k=3"),
        ("position", "position=a1%20b1%20a2%20b2%20a3"),
        ("paste", "XXXX/OOO./..../...."),
    ],
)
def test_a_finished_game_from_a_link_or_the_clipboard_is_nobodys_result(action, value):
    you = alone(o="medium").press(action, value)
    assert you.view.is_over
    assert (dict(you.score), you.view.game.draws) == ({"You": 0, "Medium": 0}, "0 draws")
    assert "medium" not in you.presenter.record().players.values()


@pytest.mark.parametrize(
    ("action", "value", "words"),
    [
        ("custom-board", "3 3 4", "4 in a row does not fit on a 3×3 board."),
        ("custom-board", "2 30 3", "A board has from 3 to 25 columns and rows."),
        ("custom-board", "5 5 2", "It takes at least 3 in a row to win."),
        ("position", "position=XO./.X", "This link shows no board."),
        ("position", "position=XXX/XXX/...", "This link shows no board."),
        ("position", "position=X../.../...&k=many", "This link shows no board."),
        ("position", "position=", "This link shows no board."),
        ("position", "position=%ff%00", "This link shows no board."),
    ],
)
def test_a_bad_size_or_link_is_refused_in_plain_words_and_costs_no_game(action, value, words):
    you = alone(game_of((1, 1)))
    before = you.view
    with pytest.raises(NoughtsError, match=words):
        you.press(action, value)
    assert you.view == before


@pytest.mark.parametrize(
    "board",
    [
        Board.parse("XO./.X./..."),
        Board(7, 6, k=5).play((2, 3)),
        UltimateBoard(),
        UltimateBoard().play((4, 3)),
    ],
    ids=str,
)
@pytest.mark.parametrize("ending", ["", ".", ")"])
def test_a_link_carries_its_position_and_the_reader_is_the_one_to_move(board, ending):
    fragment = alone(TicTacToe(board)).presenter.position_link() + ending
    pupil = alone(TicTacToe(Board(6, k=4)), o="hard").press("learn").press("position", fragment)
    assert pupil.sitting.session.game.board == board
    assert (pupil.view.status, pupil.view.mode) == (f"Your turn, {board.turn}", "own")
