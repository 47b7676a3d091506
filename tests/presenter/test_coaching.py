"""Lines of ghost marks, "Warn me", and what is explained of ultimate's rules."""

from random import Random

import pytest

from noughts import Board, IllegalMoveError, Mark, TicTacToe, UltimateBoard
from support import game_of
from viewer import alone


def at(position):
    return alone(TicTacToe(Board.parse(position)))


def steps(you, count):
    return [you.view.coach.step] + [you.press("line-on").view.coach.step for _ in range(count)]


def test_a_hints_line_starts_at_its_first_move_and_goes_round():
    you = at("XO./.../...").press("hint")
    first = you.view.coach
    assert [each.move for each in first.sketch.ghosts] == [first.hint]
    assert first.sketch.strokes == (("X", (0, 0), (2, 0)),)  # and not yet the fork
    assert steps(you, 5) == [f"{n} of 5" for n in (1, 2, 3, 4, 5, 1)]
    assert you.view.coach.sketch == first.sketch
    assert steps(at("XO./.X./...").press("hint"), 0) == ["1 of 4"]  # though the game is lost


def test_a_refutation_starts_with_the_reply_and_its_fork():
    you = alone(game_of((0, 0), (1, 1), (2, 2), (0, 2))).press("review")
    sketch = you.view.coach.sketch
    assert (sketch.ghosts, len(sketch.strokes)) == (((1, "O", (0, 2)), (2, "X", (2, 0))), 2)
    assert steps(you, 4) == [f"{n} of 4" for n in (2, 3, 4, 1, 2)]


def fatal_move_in_ultimate():
    """A position from a careless game, and a move of O that needlessly lets X win at once."""
    random = Random(0)
    while True:
        board = UltimateBoard()
        while not board.is_over():
            fatal = [
                move
                for move in board.legal_moves()
                if any(board.play(move).play(r).winner() for r in board.play(move).legal_moves())
            ]
            if board.turn is Mark.O and 0 < len(fatal) < len(board.legal_moves()):
                return board, fatal[0]
            board = board.play(random.choice(board.legal_moves()))


@pytest.fixture(params=["3x3", "ultimate"])
def warned(request):
    is_classic = request.param == "3x3"
    board, move = (Board.parse("XX./O../..."), (2, 2)) if is_classic else fatal_move_in_ultimate()
    return alone(TicTacToe(board)).press("warn").play(move), move


@pytest.mark.parametrize("shows_outcomes", [False, True])
def test_a_warning_stays_whatever_is_pointed_at_or_tapped_again(warned, shows_outcomes):
    you, move = warned
    view = (you.press("outcomes") if shows_outcomes else you).view
    assert view.coach.words.startswith("Careful! Then X can win")
    assert "again" not in view.coach.words
    assert view.layout.buttons == ["take-back", "hint", "play-anyway"]
    assert (view.next_step, view.coach.previews, view.coach.step) == ("take-back", [], "")
    assert [each.mark for each in view.coach.sketch.ghosts] == ["O", "X"]
    for cell in view.board.legal:
        you.presenter.point_at(cell)
        assert you.view == view
    assert you.play(move, move).view == view


@pytest.mark.parametrize("action", ["take-back", "hint"])
def test_a_move_whose_warning_has_gone_is_held_back_again(warned, action):
    you, move = warned
    assert not {"take-back", "play-anyway"} & you.press(action).enabled()
    assert "Careful" not in you.words
    assert you.play(move).words.startswith("Careful!")
    assert you.view.board.last is None


def test_play_anyway_plays_the_held_move_once(warned):
    you, move = warned
    revision = you.view.revision
    assert you.press("play-anyway").view.board.last == move
    assert not you.presenter.press("play-anyway", revision=revision)


def test_turning_the_warnings_off_takes_the_warning_away(warned):
    you, move = warned
    assert "take-back" not in you.press("warn").enabled()
    assert you.play(move).view.board.last == move


def test_the_goal_and_the_rule_are_told_to_o_too():
    you = alone(game_of((5, 5), board=UltimateBoard()), x="easy")
    assert you.words == (
        "Win three small boards in a row. Each cell sends the next player to the matching board. "
        "You must play in the bottom right board."
    )
    assert alone(game_of((1, 1)), x="easy").words == "Get 3 in a row to win."


NAMES = [
    *("top left", "top middle", "top right", "middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
]


def refusal(you, cell):
    with pytest.raises(IllegalMoveError) as error:
        you.play(cell)
    return str(error.value)


def test_every_tap_that_ultimate_forbids_is_told_why():
    you, random, kinds = alone(TicTacToe(UltimateBoard())), Random(2), set()
    while not you.view.is_over:
        board = you.view.board
        for name, small in zip(NAMES, board.small_boards, strict=True):
            for row, col in sorted(set(small.cells) - set(board.legal))[:2]:
                if small.is_closed:
                    why = f"{small.winner} won it" if small.winner else "it is full"
                    expected = f"The {name} board is closed: {why}. {board.turn} m"
                elif small.is_due:
                    expected = f"({row}, {col}) is taken by {board.rows[row][col]}. {board.turn} m"
                else:
                    sent = NAMES[board.last.row % 3 * 3 + board.last.col % 3]
                    expected = (
                        f"{board.turn.other} picked a {sent} cell, so {board.turn} must play in "
                        f"the {sent} board."
                    )
                assert refusal(you, (row, col)).startswith(expected)
                kinds.add((small.is_closed, small.is_due))
        assert len(you.words) <= 3 * 45
        you.play(random.choice(board.legal))
    assert len(kinds) == 3


def test_a_draw_in_ultimate_is_explained():
    random, leads = Random(1), set()
    while len(leads) < 3:
        game = TicTacToe(UltimateBoard())
        while not game.board.is_over():
            game.put_mark(*random.choice(game.board.legal_moves()))
        if not game.winner():
            winners = [game.board.small_winner(r, c) for r in range(3) for c in range(3)]
            lead = winners.count("X") - winners.count("O")
            leader = "X" if lead > 0 else "O" if lead else "Nobody"
            coach = alone(game).view.coach
            assert coach.spoken == coach.words
            assert coach.words.startswith(
                f"{leader} won {'more' if lead else 'three'} small boards"
            )
            leads.add(leader)
