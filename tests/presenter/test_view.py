"""What one person is shown of their own game, and what they may do in it."""

import subprocess
import sys

import pytest

from noughts import Board, IllegalMoveError, Move, NoughtsError, TicTacToe, UltimateBoard
from support import game_of
from viewer import alone

X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]
LOST_BY_O = [(0, 0), (1, 1), (2, 2), (0, 2), (2, 0), (2, 1), (1, 0)]
LOST_BY_X = [(0, 1), (1, 1), (2, 1), (2, 2), (1, 0), (0, 0)]
CARELESS = [(0, 0), (0, 1), (1, 1), (0, 2), (2, 2)]  # O loses at move 2, and misses a block at 4
O_WINS_THE_CENTRE = [(3, 4), (1, 4), (4, 4), (3, 3), (1, 1), (4, 3), (4, 1), (5, 3)]


def badges(you):
    return {badge.cell: badge.text for badge in you.view.coach.badges}


def lost_to_hard():
    """X gives away the draw at move 3, and misses a block at move 5."""
    return alone(o="hard").play(*LOST_BY_X[::2])


def test_the_presenter_needs_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules);"
        "import noughts.presenter.presenter, noughts.session.storage;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "noughts\n"


def test_a_game_against_the_computer_speaks_to_the_person():
    you = alone(o="hard")
    assert (you.view.status, you.words) == ("Your turn, X", "Get 3 in a row to win.")
    assert (you.view.announcement, you.view.coach.is_guidance) == ("New game.", True)
    you.waits = False
    you.play((0, 0))
    assert (you.view.status, you.view.board.legal, you.words) == ("O is thinking…", (), "")
    assert {"undo", "hint"} & you.enabled() == {"undo"}
    you.runner.run_all()
    assert you.view.announcement == "O played the centre."
    assert [row.text for row in you.view.game.moves] == ["Start", "1. top left", "2. centre"]
    assert you.view.board.labels[0][:2] == ["Top left, X", "Top middle, empty"]


def test_the_end_offers_a_rematch_which_swaps_sides_and_keeps_the_score():
    you = alone(TicTacToe(Board.parse("XX./OO./...")), o="hard").play((0, 2))
    assert (you.view.status, you.view.next_step) == ("You win!", "rematch")
    assert you.view.board.strikes == [((0, 0), (0, 2))]
    you.press("rematch")
    assert (you.view.status, you.score) == ("X wins!", [("Hard", 1), ("You", 1)])


def test_a_taken_cell_is_refused_by_its_name_and_a_late_request_is_ignored():
    you = alone()
    old = you.view.revision
    with pytest.raises(IllegalMoveError, match=r"^The centre is taken by X\.$"):
        you.play((1, 1), (1, 1))
    you.presenter.play((0, 0), revision=old)
    assert not you.presenter.press("undo", revision=old)
    assert you.presenter.press("hint", revision=old)
    assert you.view.board.rows == ["---", "-X-", "---"]


@pytest.mark.parametrize(
    ("action", "value"),
    [
        ("opponent", "bot.py"),
        ("player-X", "engine:true"),
        ("board", "standard 9 9 9"),
        ("custom-board", "3 3 4"),
        ("custom-board", "many"),
        ("go-to", "-1"),
        ("name-X", "W" * 41),
        ("paste", "XXX/XXX/..."),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(action, value):
    you = alone().play((1, 1))
    before = you.view
    with pytest.raises(NoughtsError):
        you.press(action, value)
    assert you.view == before


def test_the_lists_hold_the_present_choice_and_choosing_it_again_costs_no_game():
    you = alone(TicTacToe(Board(7, 6, k=4)), o="hard").press("name-X", " Ann ").play((3, 3))
    lists = {name: action for name, action in you.view.actions.items() if action.options}
    assert {name: dict(each.options)[each.chosen] for name, each in lists.items()} == {
        "board": "7×6, 4 in a row",
        "opponent": "Hard",
        "player-X": "Ann",
        "player-O": "Hard",
        "thinking": "Hard thinks 0.1 s",
    }
    for name, action in lists.items():
        assert len(you.press(name, action.chosen).view.game.moves) == 3
    you.press("player-X", "easy").press("player-X", "human:Ann").press("board", "standard 3 3 3")
    assert ("thinking" in you.view.actions, you.view.status) == (False, "Your turn, Ann")


def test_stepping_back_pauses_the_computer_and_is_announced():
    you = alone(game_of(*X_WINS[:4]), o="hard").press("step-back")
    assert you.view.announcement == "Now at move 3. X played the top middle."
    assert (you.view.next_step, you.view.game.current_move) == ("play-on", 3)
    assert you.press("go-to", "0").view.announcement == "Back at the start."
    assert len(you.presenter.record().moves) == 4


def test_a_hint_is_drawn_and_stepped_through():
    you = alone(TicTacToe(Board.parse("XO./.../...")), o="hard")
    you.waits = False
    assert you.press("hint").words == "Thinking…"
    you.runner.run_all()
    coach = you.view.coach
    assert coach.words.startswith("Try the middle left.")
    assert coach.words.endswith("You can win in 3 moves.")
    assert (coach.hint, coach.step, coach.badges) == ((1, 0), "1 of 5", [])
    assert you.view.board.labels[1][0] == "Middle left, empty, the hint"
    assert you.press("line-on").view.coach.spoken == "2 of 5: O plays the bottom left corner."
    assert you.press("line-back").press("line-back").view.coach.step == "5 of 5"


def test_outcomes_are_badges_whose_reasons_show_when_pointed_at():
    you = alone(game_of(*LOST_BY_O[:3])).press("outcomes")
    assert you.words == "Outcomes for O, if both sides play well. Point at a cell to see why."
    assert (badges(you)[0, 1], badges(you)[0, 2]) == ("Draw", "Loss\nin 2")
    assert you.view.board.labels[0][2] == "Top right, empty, Loss in 2"
    (preview,) = [each for each in you.view.coach.previews if each.cell == (0, 2)]
    you.presenter.point_at(Move(0, 2))
    assert (you.words, you.view.coach.sketch) == (preview.words, preview.sketch)
    assert you.words.startswith("Top right: X must block in the bottom left corner,")
    assert you.press("line-on").view.coach.step == "3 of 4"
    assert you.press("hint").words.startswith("Try ")  # news comes before what is pointed at
    you.presenter.point_at(Move(0, 0))
    assert you.words.startswith("Try ")
    assert badges(you.press("outcomes")) == {}


def test_on_a_large_board_only_the_moves_that_save_the_game_get_a_badge():
    you = alone(TicTacToe(Board.parse("h8 g8 i8 a1 j8 a3 k8"))).press("outcomes")
    assert (badges(you), you.view.coach.badges[0].sign) == ({(7, 11): "Play\nhere"}, "!")
    assert you.words.startswith("O must play a marked cell")


def test_a_move_that_loses_at_once_is_held_back():
    you = alone(game_of(*X_WINS[:3])).press("warn").play((2, 2))
    assert you.words.startswith("Careful! Then X can win in the top right corner.")
    assert (badges(you), you.view.actions["warn"].is_on) == ({(2, 2): "Not here"}, True)
    assert (you.press("play-anyway").view.board.last, you.words) == ((2, 2), "")


def test_a_review_flags_the_moves_and_takes_a_better_one_in_a_branch_that_is_not_scored():
    you = alone().play(*CARELESS).press("review")
    assert [row.flag for row in you.view.game.moves] == ["", "", "??", "", "?", ""]
    assert (you.view.game.mistakes, you.view.game.current_move) == ("Mistake 1 of 2", 2)
    assert (you.view.status, you.view.next_step) == ("Find a better move for O", "try-again")
    assert (badges(you), list(you.presenter.record().moves)) == ({(0, 1): "Not here"}, CARELESS)
    assert (you.press("try-again").words, badges(you)) == ("Where should O have played?", {})
    assert you.play((2, 2)).words.startswith("Not that one.")
    assert you.play((1, 1)).words.startswith("Yes!")
    you.play((0, 1), (0, 2), (1, 0), (2, 0))
    assert (you.view.status, you.score) == ("O wins!", [("Player One", 1), ("Player Two", 0)])
    assert you.press("next-mistake").view.game.mistakes == "Mistake 2 of 2"
    assert you.press("go-to", "2").view.game.mistakes == "Mistake 1 of 2"


def test_a_review_says_you_of_the_persons_own_mistake():
    game = game_of(*CARELESS)
    you = alone(game, x="hard").press("review")
    assert you.words.startswith("Move 2: you played the top middle and went wrong.")


def test_practice_hides_the_game_counts_first_tries_and_offers_more():
    you = alone().play((1, 1))
    game = you.view
    you.press("practice")
    assert you.view.announcement.startswith("Puzzle 1 of 8. X has the ")
    assert (you.view.game, {"new", "undo", "paste", "save"} & you.enabled()) == (None, set())
    for number in range(8):
        assert you.view.practice.completed == number
        while you.view.board.legal:
            you.play(you.press("hint").view.coach.hint)
        if number < 7:
            assert (you.view.status, you.view.next_step) == ("Solved!", "next-puzzle")
            you.press("next-puzzle")
    assert you.view.status == "0 of 8 right first time"
    assert you.view.actions["next-puzzle"].label == "More puzzles"
    assert you.press("next-puzzle").view.practice.title == "Puzzle 1 of 8"
    assert you.press("leave").view == game


def test_practising_ones_mistakes_with_none_says_so_and_then_poses_others():
    you = alone(saves=True).press("practise-mine")
    assert (you.view.status, you.words[:10]) == ("No puzzle", "No mistake")
    assert you.press("next-puzzle").view.board.legal


def test_ultimate_teaches_its_rule_and_says_where_a_move_sends():
    you = alone(TicTacToe(UltimateBoard()))
    assert you.words.startswith("Win three small boards in a row. Each cell sends")
    assert "won or full is closed" in you.view.actions["rules"].text
    you.presenter.point_at(Move(3, 5))
    assert you.words.endswith("This top right cell sends O to the top right board.")
    assert (you.view.coach.next_boards, len(you.view.coach.previews)) == ([2], 81)
    you.presenter.point_at(None)
    you.play(*O_WINS_THE_CENTRE)
    assert you.words == "X must play in the bottom left board."
    assert you.view.announcement.startswith("O played (5, 3). O has won the centre board. X must")
    assert you.view.board.labels[5][5] == "(5, 5), empty, centre board, won by O"
    you.presenter.point_at(Move(7, 1))
    assert you.words == "This centre cell gives O a free move: the centre board is closed."
    with pytest.raises(IllegalMoveError, match="must play in the bottom left"):
        you.play((0, 0))


def test_in_ultimate_pointing_does_not_silence_the_coach():
    you = alone(TicTacToe(UltimateBoard())).press("hint")
    hint = you.words
    you.presenter.point_at(Move(0, 0))
    assert (you.words, you.view.coach.next_boards) == (hint, [0])


def test_a_notice_stays_until_the_game_or_the_coach_moves_on():
    you = alone()
    you.presenter.say("Copied.")
    you.presenter.point_at(Move(0, 0))
    assert (you.words, you.view.coach.spoken) == ("Copied.", "Copied.")
    assert you.play((1, 1)).words == ""


def test_why_a_move_was_wrong_comes_straight_after_the_move_is_named():
    you = lost_to_hard().press("review").press("next-mistake")
    why = "not block, so O wins in the top left corner."
    assert you.words.startswith(f"Move 5: you played the middle left and went wrong. It does {why}")
    assert you.play((1, 2)).words == f"Not that one. It does {why} Try again."
    you.press("outcomes").presenter.point_at(Move(1, 2))
    assert you.words == f"Middle right: Does {why} You have lost, if O plays well."


def test_praise_speaks_in_the_past_once_the_move_has_been_answered():
    you = lost_to_hard().press("review")
    you.waits = False
    assert you.play((0, 0)).words == "Yes! That move is safe."
    you.runner.run_all()
    assert (you.view.board.last, you.words) == ((0, 2), "Yes! That move was safe.")


def test_praise_in_practice_speaks_in_the_past_after_the_defence():
    you = alone().press("practice")
    practice = you.sitting.active_session("")
    while (puzzle := practice.state().question).theme != "fork":
        you.play(puzzle.answers[0]).press("next-puzzle")
    you.play(puzzle.answers[0])
    assert you.words == "Yes! It made two ways to win."


def test_a_reviews_buttons_are_enabled_only_while_they_have_something_to_do():
    buttons = {"review", "try-again", "next-mistake", "previous-mistake"}
    you = lost_to_hard().press("review")
    assert buttons - you.enabled() == {"review"}
    assert buttons - you.press("try-again").enabled() == {"try-again"}
    assert you.play((2, 1)).view.next_step == "try-again"  # a wrong try is drawn
    you = alone(o="hard").play(*LOST_BY_X[:4:2]).press("review")
    assert (you.view.game.mistakes, buttons & you.enabled()) == ("Mistake 1 of 1", {"try-again"})
    assert "next-mistake" in you.play((0, 0)).enabled()  # it leads back from the retry


def test_a_retry_counts_only_the_mistakes_that_are_still_in_its_moves():
    you = lost_to_hard().press("review").play((0, 0))
    assert you.view.game.mistakes == ""
    assert you.press("next-mistake").view.game.mistakes == "Mistake 2 of 2"
    assert you.play((0, 0)).view.game.mistakes == "1 mistake"
