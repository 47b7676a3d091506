"""Fit the weights of engine/standard/evaluation.py to self-play on 15×15, and print them.

The score is fitted by logistic regression to how the games went, and the move ordering by a
softmax to the moves that the search chose. The games use the present weights, so this can be run
again to improve on them.
"""

import argparse
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from noughts import Board
from noughts.engine import Clock
from noughts.engine.standard.alpha_beta import DECISIVE_SCORE, AlphaBetaSearch
from noughts.engine.standard.evaluation import POINTS_PER_LOG_ODDS, features, promising_cells
from noughts.engine.standard.pattern_position import PatternPosition
from noughts.engine.standard.patterns import OPEN_FOUR
from noughts.engine.standard.position import Position

FEATURES = np.array([features(code) for code in range(256)], float)
DEPTHS = (2, 4)  # plies
RANDOM_MOVE_CHANCE = 0.05
MAX_SAMPLES_PER_GAME = 90


class Sample(NamedTuple):
    """One position from self-play."""

    my_codes: bytes
    their_codes: bytes
    chosen_cell: int
    win_chance: float  # the mover's


def self_play(random: Random) -> Iterator[Sample]:
    """One game from a few random marks. Nearer its end, the result counts for more than a score."""
    position = PatternPosition.of(Position.of(Board(15)))
    top, left = random.choices(range(11), k=2)
    for cell in random.sample(range(25), random.randint(3, 6)):
        position = position.play((top + cell // 5) * 15 + left + cell % 5)
    search, seen, winner = AlphaBetaSearch(Clock(None)), [], None
    while winner is None and len(seen) < MAX_SAMPLES_PER_GAME:
        cells = promising_cells(*position.cell_codes())[:14]
        if position.threats:
            winner = 1 - position.side if position.threats.bit_count() > 1 else None
            position = position.play(position.threats.bit_length() - 1)
            continue
        if not cells:
            break
        for depth in DEPTHS:
            *_, (best, score) = search.improving_moves(position, cells, depth)
            cells.sort(key=lambda cell, best=best: cell != best)
        seen.append((position, best, score))
        if abs(score) > DECISIVE_SCORE:
            winner = position.side ^ (score < 0)
        is_random = random.random() < RANDOM_MOVE_CHANCE
        position = position.play(random.choice(cells[:5]) if is_random else best)
    for moves_to_end, (position, best, score) in enumerate(reversed(seen), 1):
        result = 0.5 if winner is None else float(winner == position.side)
        trust = 1 if abs(score) > DECISIVE_SCORE else 0.5 + 0.5 * 0.95**moves_to_end
        expected = 0.5 + 0.5 * np.tanh(score / POINTS_PER_LOG_ODDS / 2)
        yield Sample(*position.cell_codes(), best, trust * result + (1 - trust) * expected)


def fit_score(mine: np.ndarray, theirs: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """MY_WEIGHTS, THEIR_WEIGHTS and TEMPO_POINTS, by ridge regression with Newton's method."""
    own, their = (np.array([FEATURES[row].sum(0) for row in side]) for side in (mine, theirs))
    x = np.hstack([own, -their, np.ones((len(own), 1))])
    weights, ridge = np.zeros(x.shape[1]), 20 * np.eye(x.shape[1])
    for _ in range(12):
        p = 1 / (1 + np.exp(-x @ weights))
        gradient = x.T @ (p - chances) + ridge @ weights
        hessian = x.T * (p * (1 - p)) @ x + ridge
        weights -= np.linalg.solve(hessian, gradient)
    return POINTS_PER_LOG_ODDS * weights


def fit_ordering(mine: np.ndarray, theirs: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """BUILDING_WEIGHTS and BLOCKING_WEIGHTS, by softmax regression with AdaGrad."""
    sides, rows, steps, batch = np.stack([mine, theirs]), np.arange(len(chosen)), 500, 600
    wanted = FEATURES[sides[:, rows, chosen]].mean(1)
    weights, squares, random = 0 * wanted, 0 * wanted + 1e-9, np.random.default_rng(0)
    for _ in range(steps):
        codes = sides[:, random.integers(len(rows), size=batch)]
        own, their = weights @ FEATURES.T
        p = np.exp(own[codes[0]] + their[codes[1]]) * codes.any(0)
        p /= p.sum(1, keepdims=True)
        found = np.array([np.bincount(side.ravel(), p.ravel(), 256) for side in codes])
        gradient = wanted - found @ FEATURES / batch
        squares += gradient**2
        weights += 0.5 * gradient / np.sqrt(squares)
    return 10 * weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    random = Random(0)
    played = (sample for _ in range(parser.parse_args().games) for sample in self_play(random))
    samples = [sample for sample in played if max(sample.my_codes) < OPEN_FOUR]
    mine = np.array([list(sample.my_codes) for sample in samples], np.uint8)
    theirs = np.array([list(sample.their_codes) for sample in samples], np.uint8)
    chosen = np.array([sample.chosen_cell for sample in samples])
    chances = np.array([sample.win_chance for sample in samples])
    *score, tempo = fit_score(mine, theirs, chances)
    free = (theirs.max(1) < OPEN_FOUR) & (chances > 0)
    lists = *np.reshape(score, (2, -1)), *fit_ordering(mine[free], theirs[free], chosen[free])
    print(f"# {len(samples):,} positions")
    for name, weights in zip(("MY", "THEIR", "BUILDING", "BLOCKING"), lists, strict=True):
        print(f"{name}_WEIGHTS =", tuple(map(round, weights)))
    print("TEMPO_POINTS =", round(tempo))


if __name__ == "__main__":
    main()
