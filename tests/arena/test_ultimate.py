"""Ultimate among bots, matches, tournaments and learning agents."""

import sys
from contextlib import closing
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test

import ultimate_oracle as oracle
from noughts import Board, TicTacToe, UltimateBoard
from noughts.adapters.pettingzoo import env
from noughts.arena import play_match, run_tournament
from noughts.arena.batches import random_games
from noughts.arena.exports import write_tournament
from noughts.arena.odds import exact_odds
from noughts.arena.openings import starting_positions
from noughts.players.specs import Settings, make_player
from noughts.rules import InvalidBoardError
from noughts.terminal.matches import match_text
from support import FIXTURES

ULTIMATE = UltimateBoard()
BOT = """
from noughts import UltimateBoard

def minimax(board):
    return board.legal_moves()[-1]

def choose_move(board):
    assert type(board) is UltimateBoard
    return minimax(board)
"""


def bot(folder, code):
    (path := folder / "bot.py").write_text(code)
    return str(path)


def test_a_bot_plays_a_tournament_whose_games_are_saved_as_ultimate(tmp_path):
    players = [bot(tmp_path, BOT), "easy"]
    result = run_tournament(players, board=ULTIMATE, openings=2, seed=1, jobs=1)
    assert (len(result.games), result.faults) == (4, ())
    write_tournament(tmp_path / "out", result)
    for path, game in zip(sorted(tmp_path.glob("out/games/*")), result.games, strict=True):
        board = TicTacToe.load(path).board
        assert (board.variant, board.is_over(), board.winner()) == ("ultimate", True, game.winner)


def test_a_bot_that_plays_in_the_wrong_board_forfeits_and_is_told_where(tmp_path):
    stray = bot(tmp_path, "def choose_move(board): return 8, 8")
    match = play_match("random", stray, board=ULTIMATE.play((4, 4)), games=1)
    assert (match.x_wins, match.forfeits) == (1, 1)
    assert "O must play in the centre board" in str(match.faults[0][0])


@pytest.mark.parametrize(
    ("spec", "words"),
    [(str(FIXTURES / "cs50.py"), "a CS50 file"), (f'engine:"{sys.executable}"', "Gomocup engine")],
)
def test_players_of_standard_boards_are_refused_before_any_game(spec, words):
    played, refusal = [], f"{words}.* is for standard boards only"
    with pytest.raises(InvalidBoardError, match=refusal):
        play_match("random", spec, board=ULTIMATE, progress=played.append)
    with pytest.raises(InvalidBoardError, match=refusal):
        run_tournament(["random", "easy", spec], board=ULTIMATE, progress=played.append)
    assert not played
    player = make_player(spec, Settings(), 0)
    with closing(player), pytest.raises(InvalidBoardError, match=refusal):
        player.choose_move(ULTIMATE)


def test_a_cs50_file_that_only_running_gives_away_is_still_no_forfeit(tmp_path):
    spec = bot(tmp_path, "def choose_move(board, depth): ...\ndef minimax(board): return 0, 0")
    with pytest.raises(InvalidBoardError, match="a CS50 file"):
        play_match(spec, "random", board=ULTIMATE, games=2, jobs=1)


def test_random_against_random_is_played_by_the_rules_of_ultimate():
    match = play_match(board=ULTIMATE, games=400, seed=1, jobs=1)
    assert (match.games, match.odds) == (400, None)
    assert 60 < match.draws < 120  # three in a row anywhere on 9×9 is never drawn
    assert "400 games of ultimate." in match_text(match, ULTIMATE)
    assert exact_odds(ULTIMATE.play((4, 4))) is None
    with pytest.raises(InvalidBoardError, match="standard boards only"):
        next(random_games(ULTIMATE, 1, 1))


def test_openings_are_ultimate_positions():
    drawn = starting_positions(50, ULTIMATE, 1)
    assert len(set(drawn)) == 50
    assert {81 - str(each).count(".") for each in drawn} == {2, 3, 4}
    assert starting_positions(map(str, drawn), ULTIMATE, 1) == drawn
    assert starting_positions(["e5", str(ULTIMATE)], ULTIMATE, 1) == (
        ULTIMATE.play((4, 4)),
        ULTIMATE,
    )
    with pytest.raises(InvalidBoardError, match="It is ultimate, but the games are 3x3"):
        starting_positions([str(drawn[0])], Board(), 1)
    with pytest.raises(InvalidBoardError, match="It is 9x9 with k=3, but the games are ultimate"):
        starting_positions([Board(9, k=3)], ULTIMATE, 1)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_learning_environment_shows_where_to_play():
    api_test(game := env(variant="ultimate"), num_cycles=100)
    game.reset()
    positions, moves = oracle.random_game(Random(1))
    for plain, (row, col) in zip(positions, moves, strict=False):
        seen = game.observe(game.agent_selection)
        planes = seen["observation"]
        assert list(map(tuple, np.argwhere(planes[..., 2]))) == plain.moves()
        assert (seen["action_mask"] == planes[..., 2].ravel()).all()
        assert planes[..., 0].sum() == str(plain).count(plain.turn)
        game.step(9 * row + col)
    assert all(game.terminations.values())
    assert game.rewards["player_1"] == {"X": 1, "O": -1, None: 0}[positions[-1].winner()]
    with pytest.raises(InvalidBoardError, match="no size"):
        env(5, variant="ultimate")
