"""Fit the curve that turns a search's score into an estimate, and test it on other games.

`hard` plays itself from random openings. The curve is fitted to half of the games, and tested on
the other half. Copy it into the variant's `scorer.py`. Name `gomoku` or `ultimate` to do only that.
"""

import math
import sys
from random import Random
from statistics import mean

from common import heading, report
from noughts import AIPlayer, Board, Mark, UltimateBoard
from noughts.engine import Clock
from noughts.engine.estimates import LEAST_DOUBT, Curve, best_move, share_of
from noughts.engine.variants import engine_for

GAMES = {"gomoku": 1200, "ultimate": 600}  # a game of ultimate gives more positions
MOVE_SECONDS, ESTIMATE_SECONDS = 0.015, 0.03
SAMPLED_SHARE = 0.25  # of a game's positions
STARTS = {"gomoku": Board(15), "ultimate": UltimateBoard()}


def opening(board: Board, random: Random) -> Board:
    """A few random moves, near the centre of a plain grid, so that games begin uneven."""
    for _ in range(random.randint(2, 8 if board.is_plain_grid else 16)):
        moves = board.legal_moves()
        near = [move for move in moves if max(abs(move.row - 7), abs(move.col - 7)) <= 3]
        board = board.play(random.choice(near if board.is_plain_grid else moves))
    return board


def samples_from_game(start: Board, seed: int) -> list[tuple[float, float, Mark]]:
    """For some positions: the mover's score, X's result, and who was to move."""
    random, player = Random(seed), AIPlayer(seconds=MOVE_SECONDS, seed=seed)
    board, searched = opening(start, random), []
    while not board.is_over():
        if random.random() < SAMPLED_SHARE:
            searched.append((best_move(board, Clock(ESTIMATE_SECONDS)), board.turn))
        board = board.play(player.choose_move(board))
    result = {"X": 1, "O": 0, None: 0.5}[board.winner()]
    return [(best.score, result, turn) for best, turn in searched]


def fitted(pairs: list[tuple[float, float]], curve: Curve) -> Curve:
    """The curve under which the movers' results are likeliest, by halving steps from `curve`."""

    def loss(curve: Curve) -> float:
        total = 0.0
        for score, result in pairs:
            expected = min(max(curve.expected_score(score), LEAST_DOUBT), 1 - LEAST_DOUBT)
            total -= result * math.log(expected) + (1 - result) * math.log(1 - expected)
        return total

    step = 0.5
    while step > 0.005:
        slopes = curve.slope / (1 + step), curve.slope * (1 + step)
        nearby = [curve._replace(slope=each) for each in slopes]
        nearby += [curve._replace(bias=curve.bias + each) for each in (-step, step)]
        best = min(curve, *nearby, key=loss)
        curve, step = best, step / 2 if best is curve else step
    return curve


def main() -> None:
    heading("Estimates")
    for name in sys.argv[1:] or STARTS:
        start = STARTS[name]
        games = [samples_from_game(start, seed) for seed in range(GAMES[name])]
        fitting, testing = ([each for game in games[half::2] for each in game] for half in (0, 1))
        in_use = engine_for(start).move_scorer(start, Clock(None)).curve
        curve = fitted([(score, share_of(turn, x)) for score, x, turn in fitting], in_use)
        print(f"{name}: in use {in_use}; fitted slope={curve.slope:.3g}, bias={curve.bias:.2f}")
        held_out = [(share_of(turn, curve.expected_score(score)), x) for score, x, turn in testing]
        for fifth in range(5):
            inside = [each for each in held_out if min(4, int(5 * each[0])) == fifth]
            said, followed = map(mean, zip(*inside, strict=True))
            figure = f"said {said:.2f}, scored {followed:.2f}, in {len(inside)}"
            report(f"  from {fifth / 5} to {(fifth + 1) / 5}", figure, abs(said - followed) <= 0.07)


if __name__ == "__main__":
    main()
