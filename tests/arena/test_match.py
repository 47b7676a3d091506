import json
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from noughts import Board, NoughtsError
from noughts.arena import play_match
from noughts.arena.batches import BitboardSimulator, TableSimulator
from noughts.arena.odds import exact_odds, interval
from support import run


@pytest.mark.parametrize(
    ("kernel", "board"),
    [
        (TableSimulator, Board()),
        (TableSimulator, Board.parse("X.../.OX./O..X/.O.X")),
        (BitboardSimulator, Board()),
        (BitboardSimulator, Board(10, 8)),
        (BitboardSimulator, Board(3, 25, k=4)),
        (BitboardSimulator, Board(25, 3, k=7)),
        (BitboardSimulator, Board(15)),
        (BitboardSimulator, Board.parse("XX.../.O.../..X.O/.....", k=4)),
    ],
)
def test_batches_play_the_same_games_as_the_plain_rules(kernel, board):
    """Give the kernel's own picks to `Board`, one game at a time."""
    generator = np.random.default_rng(0)
    games = [[board, list(board.legal_moves())] for _ in range(300)]

    def pick(below, count):
        picks = generator.integers(below, size=count)
        asked = (
            games if kernel is TableSimulator else [game for game in games if not game[0].is_over()]
        )
        for game, choice in zip(asked, picks, strict=True):
            position, free = game
            if not position.is_over():
                assert below == len(position.legal_moves())
                game[0] = position.play(
                    (position.legal_moves() if kernel is TableSimulator else free)[choice]
                )
                free[choice] = free[below - 1]
        return picks

    counts = kernel(board).play(len(games), pick)
    assert all(position.is_over() for position, _ in games)
    winners = [position.winner() for position, _ in games]
    assert counts == tuple(winners.count(winner) for winner in ("X", "O", None))


def test_the_exact_odds_of_3x3():
    odds = exact_odds(Board())
    assert (odds.x, odds.o, odds.draw) == (Fraction(737, 1260), Fraction(121, 420), Fraction(8, 63))
    chances = [str(odds.x_by_opening[cell]) for cell in [(1, 1), (2, 0), (1, 2)]]
    assert chances == ["97/140", "17/28", "15/28"]
    assert exact_odds(Board(4)) is None


@pytest.mark.parametrize("board", [Board(), Board(4, 3)], ids=str)
def test_played_games_agree_with_the_exact_odds(board):
    match = play_match(games=300_001, board=board, seed=1)
    assert match.games == 300_001
    assert match.x_wins / match.games == pytest.approx(float(match.odds.x), abs=0.004)
    assert match.o_wins / match.games == pytest.approx(float(match.odds.o), abs=0.004)
    assert match.stronger == "X"


def test_a_seed_repeats_random_games():
    first, same, other = (play_match(board=Board(5), games=999, seed=seed) for seed in (1, 1, 2))
    assert first == same != other


def test_intervals_cover_the_truth_95_times_in_100():
    random = Random(0)
    spans = [interval(sum(random.random() < 0.2 for _ in range(100)), 100) for _ in range(2000)]
    assert 0.92 < sum(low <= 0.2 <= high for low, high in spans) / 2000 < 0.97
    assert interval(10, 10)[1] == 1


def test_the_command():
    shown = run("match", "--seed", 1).stdout
    for part in ("Going first helps", "737/1260", "95% interval", "69.3%", "97/140 at (1, 1)"):
        assert part in shown
    assert "No sign that" in run("match", "--size", 9, "--games", 3).stdout
    report = json.loads(run("match", "--x", "hard", "--games", 40, "--json").stdout)
    assert (report["games"], report["x_wins"] + report["draws"], report["o_wins"]) == (40, 40, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 0}, "games must be from 1"),
        ({"games": 10**20}, "games must be from 1"),
        ({"jobs": 0}, "jobs must be from 1"),
        ({"timeout": 0}, "timeout"),
        ({"x": "human"}, "for programs"),
        ({"x": "gone.py"}, "no bot file gone.py"),
        ({"x": "engine:"}, "needs a command"),
        ({"x": "engine:no-such-program"}, "no program"),
        ({"x": object()}, "not a player"),
        ({"board": Board.parse("XXX/OO./...")}, "over"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(NoughtsError, match=message):
        play_match(**options)
