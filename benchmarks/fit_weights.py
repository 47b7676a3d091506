"""Fit the numbers of engine/weights.py to self-play on 15×15, and print them.

The score is fitted by logistic regression to how the games went, and the promise of a cell by a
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
from noughts.engine.standard.alpha_beta import DECIDED, Lookahead
from noughts.engine.standard.evaluation import SCALE, features, promising
from noughts.engine.standard.patterns import OPEN_FOUR, Patterns
from noughts.engine.standard.position import Position

FEATURES = np.array([features(code) for code in range(256)], float)
DEPTHS, WHIMS, LONGEST = (2, 4), 0.05, 90


class Sample(NamedTuple):
    mine: bytes
    theirs: bytes
    chosen: int
    chance: float  # the mover's


def game(random: Random) -> Iterator[Sample]:
    """One game from a few random marks. Nearer its end, the result counts for more than a score."""
    position, top, left = Patterns.of(Position.of(Board(15))), *random.choices(range(11), k=2)
    for cell in random.sample(range(25), random.randint(3, 6)):
        position = position.play((top + cell // 5) * 15 + left + cell % 5)
    lookahead, seen, winner = Lookahead(Clock(None)), [], None
    while winner is None and len(seen) < LONGEST:
        cells = promising(*position.planes())[:14]
        if position.threats:
            winner = 1 - position.side if position.threats.bit_count() > 1 else None
            position = position.play(position.threats.bit_length() - 1)
            continue
        if not cells:
            break
        for depth in DEPTHS:
            *_, (best, score) = lookahead.improvements(position, cells, depth)
            cells.sort(key=lambda cell, best=best: cell != best)
        seen.append((position, best, score))
        if abs(score) > DECIDED:
            winner = position.side ^ (score < 0)
        position = position.play(random.choice(cells[:5]) if random.random() < WHIMS else best)
    for left, (position, best, score) in enumerate(reversed(seen), 1):
        result = 0.5 if winner is None else float(winner == position.side)
        trust = 1 if abs(score) > DECIDED else 0.5 + 0.5 * 0.95**left
        expected = 0.5 + 0.5 * np.tanh(score / SCALE / 2)
        yield Sample(*position.planes(), best, trust * result + (1 - trust) * expected)


def fit_score(mine: np.ndarray, theirs: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """OWN, THEIR and TEMPO, by Newton's method."""
    own, their = (np.array([FEATURES[row].sum(0) for row in side]) for side in (mine, theirs))
    x = np.hstack([own, -their, np.ones((len(own), 1))])
    weights, ridge = np.zeros(x.shape[1]), 20 * np.eye(x.shape[1])
    for _ in range(12):
        p = 1 / (1 + np.exp(-x @ weights))
        slope, curve = x.T @ (p - chances) + ridge @ weights, x.T * (p * (1 - p)) @ x + ridge
        weights -= np.linalg.solve(curve, slope)
    return SCALE * weights


def fit_promise(mine: np.ndarray, theirs: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """BUILDING and BLOCKING, by gradient steps that are scaled for each feature."""
    sides, rows, steps, batch = np.stack([mine, theirs]), np.arange(len(chosen)), 500, 600
    wanted = FEATURES[sides[:, rows, chosen]].mean(1)
    weights, squares, random = 0 * wanted, 0 * wanted + 1e-9, np.random.default_rng(0)
    for _ in range(steps):
        codes = sides[:, random.integers(len(rows), size=batch)]
        own, their = weights @ FEATURES.T
        p = np.exp(own[codes[0]] + their[codes[1]]) * codes.any(0)
        p /= p.sum(1, keepdims=True)
        found = np.array([np.bincount(side.ravel(), p.ravel(), 256) for side in codes])
        slope = wanted - found @ FEATURES / batch
        squares += slope**2
        weights += 0.5 * slope / np.sqrt(squares)
    return 10 * weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    random = Random(0)
    played = (sample for _ in range(parser.parse_args().games) for sample in game(random))
    samples = [sample for sample in played if max(sample.mine) < OPEN_FOUR]
    mine, theirs = (np.array([list(each[side]) for each in samples], np.uint8) for side in (0, 1))
    chosen, chances = (np.array([each[field] for each in samples]) for field in (2, 3))
    *score, tempo = fit_score(mine, theirs, chances)
    free = (theirs.max(1) < OPEN_FOUR) & (chances > 0)
    lists = *np.reshape(score, (2, -1)), *fit_promise(mine[free], theirs[free], chosen[free])
    print(f"# {len(samples):,} positions")
    for name, weights in zip(("OWN", "THEIR", "BUILDING", "BLOCKING"), lists, strict=True):
        print(name, "=", tuple(map(round, weights)))
    print("TEMPO =", round(tempo))


if __name__ == "__main__":
    main()
