"""A review's estimates and swings, where nothing can be proven."""

from itertools import pairwise

import pytest

from noughts import AIPlayer, Board, Mark, Move, NoughtsError, TicTacToe, UltimateBoard, review
from noughts.coach import Mistake, Puzzle, Reader, Review, ReviewDraft, explainer_for, review_step
from noughts.coach.swings import largest_falls
from noughts.engine import Solution, Verdict
from noughts.terminal.graph import graph_text
from support import WASTED_MOVE, game_of, gomoku


@pytest.mark.parametrize(
    ("estimates", "numbers"),
    [
        ([0.6, 0.55, 0.56, 0.5], []),
        ([0.6, 0.4, 0.7, 0.3, 0.9, 0.4, 0.4, 0.1], [2, 3, 4, 5, 7]),  # at most three of X's
        ([0.3, 0.25, 0.25, 0.18, 0.18, 0.1, 0.1, 0.09, 0.09, 0], [3, 5, 9]),  # X loses slowly
    ],
)
def test_the_largest_falls(estimates, numbers):
    assert largest_falls(Board(15), estimates) == numbers


def test_a_swing_has_a_better_move_and_says_what_it_allowed():
    found = review(game_of(*WASTED_MOVE, board=UltimateBoard()), seconds=0.1)
    swing = found.swings[-1]
    assert (swing.number, swing.move, found.mistakes) == (9, (1, 4), ())
    assert (swing.before, swing.after) == found.estimates[8:]
    assert swing.reason.startswith("Lets O win the centre board.")
    assert swing.better in set(found.findings[-1].board.legal_moves()) - {swing.move}


@pytest.mark.parametrize(("later", "kinds"), [(1.0, []), (0.8, ["let-win-go"])])
def test_an_estimate_alone_does_not_say_that_a_win_was_let_go(later, kinds):
    """X has an open three and makes a second, which wins too, though that is not proven in time."""
    start = gomoku([(7, 6), (7, 7), (7, 8), (2, 5), (2, 6)], [(14, col) for col in range(0, 15, 3)])
    win = Solution(Mark.X, Move(7, 5), (Move(7, 5), Move(7, 4), Move(7, 9)))
    unknown = Solution("unknown", None)
    solutions = win, unknown, win if later == 1 else unknown
    draft = ReviewDraft(solutions=solutions, estimates=(1.0, 0.8, later), suspects=(1,))
    found = review_step(start, (Move(2, 7), Move(2, 8)), draft, seconds=0).findings
    assert [each.summary.kind for each in found] == kinds


@pytest.mark.parametrize(("before", "is_told"), [(0.025, False), (0.026, True)])
def test_a_fall_is_told_only_if_it_shows_in_whole_percents(before, is_told):
    verdicts = [Verdict(Move(7, 7), "unknown", None), Verdict(Move(0, 0), "unknown", None)]
    retry = Puzzle.of(Board(15), "mistake", verdicts)
    mistake = Mistake(1, Move(0, 0), retry, is_oversight=False, swing=(before, 0.015))
    assert ("chances fell" in Reader().words(mistake.board, mistake.explanation)) == is_told


@pytest.mark.parametrize("start", [UltimateBoard(), Board(9, k=5)], ids=["ultimate", "9x9"])
def test_no_move_raises_its_own_players_estimate_and_the_end_is_exact(start):
    game = TicTacToe(start)
    winner = game.play_game(AIPlayer("easy", seed=1), AIPlayer("medium", seed=1))
    found = review(game, seconds=0.01)
    assert len(found.estimates) == len(game.moves) + 1
    assert found.estimates[-1] == {"X": 1, "O": 0, None: 0.5}[winner]
    for number, (before, after) in enumerate(pairwise(found.estimates)):
        is_x_to_move = number % 2 == 0
        assert (before - after) * (1 if is_x_to_move else -1) >= -0.011
    assert found.swings


@pytest.mark.parametrize("length", [2, 22, 23, 35, 68, 69, 626])
def test_the_terminals_graph_fits_and_tells_a_guess_from_a_proof(length):
    found = Review((), 1, (0.75,) * (length - 1) + (0.0,))
    _, *lines = graph_text(found).splitlines()
    assert max(map(len, lines)) < 80
    assert [set(line[7:].strip()) for line in lines[:9]] == [
        *2 * [set()],
        *2 * [{"x"}],
        {"-"},
        *4 * [{"O"}],
    ]


def test_with_two_ways_to_lose_a_block_is_not_said_to_last_longer():
    start = gomoku([(7, 7), (7, 8), (8, 7), (9, 9)], [(7, 5), (6, 6), (5, 7), (4, 8)])
    [mistake] = review(game_of((5, 8), board=start), seconds=0.05).oversights
    explanation, response = mistake.explanation, mistake.retry.response((8, 4))
    assert Reader().words(start, explanation).endswith("too late anyway: O had two ways to win.")
    assert Reader().words(start, response) == "Yes, that blocks one line. But O can still win."
    assert repr(mistake).startswith("Mistake(number=1, move=Move(row=5, col=8), before=")
    assert len(repr(mistake)) < 200


def test_a_missed_block_in_a_lost_game_says_why_another_move_is_better():
    start = Board.parse("XO./.X./...")
    [mistake] = review(game_of((0, 2), board=start)).oversights
    assert (mistake.before, mistake.better, mistake.advice) == ("X", (2, 2), "Lasts longer")
    said = Reader().words(start, mistake.explanation)
    assert said.endswith("corner (2, 2). X could win anyway, but another move lasts longer.")


def test_a_small_board_is_said_to_be_given_away_only_if_the_drawn_reply_wins_it():
    board = game_of(*WASTED_MOVE[:-1], board=UltimateBoard()).board
    after = board.play(WASTED_MOVE[-1])
    for reply in after.legal_moves():
        verdict = Verdict(Move(*WASTED_MOVE[-1]), "unknown", None, (Move(*WASTED_MOVE[-1]), reply))
        sending, _ = explainer_for(board).explain_loss(verdict)
        assert (sending.kind == "sends-to-win") == bool(after.play(reply).small_winner(1, 1))


def test_a_review_needs_a_game_and_a_time():
    with pytest.raises(NoughtsError, match="needs a TicTacToe"):
        review(Board())
    with pytest.raises(NoughtsError, match="seconds"):
        review(TicTacToe(Board(4)), seconds="1")
