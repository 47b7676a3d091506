"""Fit the weights of engine/standard/evaluation.py and policy.py to self-play, and print them.

The evaluation is fitted to how the games went, by TD(λ), and the policy to the moves that the
search chose. The games use the present weights, so this can be run again to improve on them. A
game takes about a second, and the fit a minute.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from noughts import Board
from noughts.engine import Clock
from noughts.engine.standard.alpha_beta import DECISIVE_SCORE, AlphaBetaSearch
from noughts.engine.standard.evaluation import POINTS_PER_LOG_ODDS
from noughts.engine.standard.hard import ROOT_WIDTH
from noughts.engine.standard.pattern_position import PatternPosition
from noughts.engine.standard.patterns import OPEN_FOUR, features
from noughts.engine.standard.policy import NEARNESS_POINTS, promising_cells
from noughts.engine.standard.position import Position

SIDE = 15
SEARCH_STEPS = 3000
RANDOM_MOVE_CHANCE, RANDOM_MOVE_WIDTH = 0.22, 7  # a search must judge poor moves too
LAMBDA = 0.8  # how much of a position's target comes from the next one, and not from its own score
UNIT_SIGNS = np.array([1, 1, -1, 1])  # as `evaluate` adds them up
POLICY_POINTS_PER_LOG_ODDS = 10
BATCH = 512

FEATURES = np.array([features(code) for code in range(256)], np.float32)
PLACES = np.array([divmod(cell, SIDE) for cell in range(SIDE * SIDE)])
DISTANCES = np.abs(PLACES[:, None] - PLACES).max(2)  # in king's moves, between any two cells


class Turn(NamedTuple):
    """One search in self-play."""

    position: PatternPosition
    best: int
    score: int
    played: int


class Sample(NamedTuple):
    """One position to learn from."""

    codes: bytes  # the mover's, and then the opponent's
    recent_cells: tuple[int, ...]
    best: int
    chance: float  # the mover's expected score


def self_play(random: Random) -> Iterator[Turn]:
    """One game from a few random marks, until the search sees its end."""
    position = PatternPosition.of(Position.of(Board(SIDE)))
    top, left = random.choices(range(SIDE - 4), k=2)
    for cell in random.sample(range(25), random.randint(3, 6)):
        position = position.play((top + cell // 5) * SIDE + left + cell % 5)
    while position.threats.bit_count() < 2 and (cells := promising_cells(position)[:ROOT_WIDTH]):
        if position.threats:
            position = position.play(position.threats.bit_length() - 1)
            continue
        clock, likely = Clock(None), cells[:RANDOM_MOVE_WIDTH]
        search, score = AlphaBetaSearch(clock), 0
        with clock.budget(steps=SEARCH_STEPS):
            for depth in count(1):
                *_, (best, score) = search.improving_moves(position, cells, depth)
                cells.sort(key=lambda cell, best=best: cell != best)
        played = random.choice(likely) if random.random() < RANDOM_MOVE_CHANCE else cells[0]
        yield Turn(position, cells[0], score, played)
        if abs(score) > DECISIVE_SCORE:
            return
        position = position.play(played)


def samples_of(game: Sequence[Turn]) -> Iterator[Sample]:
    """A game's positions, from the last. What follows a random move is not counted."""
    later_chance, later_side = None, None
    for position, best, score, played in reversed(game):
        chance = logistic(score / POINTS_PER_LOG_ODDS)
        if later_chance is not None and played == best and abs(score) < DECISIVE_SCORE:
            my_later_chance = later_chance if later_side == position.side else 1 - later_chance
            chance += LAMBDA * (my_later_chance - chance)
        later_chance, later_side = chance, position.side
        my_codes, their_codes = position.cell_codes()
        if max(my_codes) < OPEN_FOUR:  # the search needs no evaluation to see that win
            yield Sample(my_codes + their_codes, position.recent_cells, best, chance)


def logistic(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2


def descend(
    weights: np.ndarray, gradient: Callable[[np.ndarray], np.ndarray], steps: int, rate: float
) -> np.ndarray:
    """Gradient descent by Adam, at a rate that falls to nothing."""
    mean, square = 0 * weights, 0 * weights
    for step in range(1, steps + 1):
        slope = gradient(weights)
        mean, square = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2
        size = np.sqrt(square / (1 - 0.999**step)) + 1e-6
        weights = weights - rate * (1 - step / steps) * mean / size
    return weights


def fit_evaluation(samples: Sequence[Sample]) -> Iterator[tuple[str, np.ndarray]]:
    """The network under which the samples' chances are likeliest."""
    random, chances = np.random.default_rng(0), np.array([each.chance for each in samples])
    sums = np.array([FEATURES[codes_of(each)].sum(1).ravel() for each in samples])
    centre, spread = sums.mean(0), np.sqrt(sums.var(0) + 0.1)
    inputs = np.hstack([(sums - centre) / spread, np.ones((len(sums), 1))])

    def gradient(weights: np.ndarray) -> np.ndarray:
        rows = random.integers(len(inputs), size=BATCH)
        units = inputs[rows] @ weights
        signs = UNIT_SIGNS * ((units > 0) | (np.arange(len(UNIT_SIGNS)) == 0))
        errors = logistic((units * signs).sum(1)) - chances[rows]
        return inputs[rows].T @ (errors[:, None] * signs) / BATCH + 1e-5 * weights

    start = random.normal(0, 0.05, (inputs.shape[1], len(UNIT_SIGNS)))
    fitted = POINTS_PER_LOG_ODDS * descend(start, gradient, steps=40_000, rate=0.01)
    weights = np.round(fitted[:-1] / spread[:, None])
    yield from zip(("MY_WEIGHTS", "THEIR_WEIGHTS"), np.split(weights.T, 2, axis=1), strict=True)
    yield "BIASES", fitted[-1] - centre @ weights


def fit_policy(samples: Sequence[Sample]) -> Iterator[tuple[str, np.ndarray]]:
    """The points under which the best moves are likeliest, by softmax regression."""
    random = Random(0)
    usable = [each for each in samples if each.chance > 0 and codes_of(each)[:, each.best].any()]
    distances = np.arange(1, len(NEARNESS_POINTS) + 1)

    def gradient(weights: np.ndarray) -> np.ndarray:
        batch = random.sample(usable, BATCH // 4)
        codes = np.array([codes_of(each) for each in batch])
        nearness = DISTANCES[[each.recent_cells for each in batch]][..., None] == distances
        inputs = np.dstack([FEATURES[codes[:, 0]], FEATURES[codes[:, 1]], nearness.sum(1)])
        errors = np.exp(inputs @ weights) * codes.any(1)
        errors /= errors.sum(1, keepdims=True)
        errors[np.arange(len(batch)), [each.best for each in batch]] -= 1
        return np.tensordot(errors, inputs, 2) / len(batch)

    per_side = FEATURES.shape[1]
    start = np.zeros(2 * per_side + len(distances))
    fitted = POLICY_POINTS_PER_LOG_ODDS * descend(start, gradient, steps=2000, rate=0.03)
    names = "BUILDING_WEIGHTS", "BLOCKING_WEIGHTS", "NEARNESS_POINTS"
    yield from zip(names, np.split(fitted, [per_side, 2 * per_side]), strict=True)


def codes_of(sample: Sample) -> np.ndarray:
    """A row of codes for the mover, and one for the opponent."""
    return np.frombuffer(sample.codes, np.uint8).reshape(2, -1)


def print_fit(games: Iterable[Sequence[Turn]]) -> None:
    samples = [sample for game in games for sample in samples_of(game)]
    print(f"# {len(samples):,} positions")
    for name, weights in *fit_evaluation(samples), *fit_policy(samples):
        rounded = np.round(weights).astype(int).tolist()
        print(name, "=", tuple(map(tuple, rounded) if weights.ndim > 1 else rounded))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    random = Random(0)
    print_fit(list(self_play(random)) for _ in range(parser.parse_args().games))


if __name__ == "__main__":
    main()
