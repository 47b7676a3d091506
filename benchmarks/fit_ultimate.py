"""Fit the weights in engine/ultimate/small_boards.py and evaluation.py to self-play; print them.

Where the search stops, it takes a position to be worth the highest estimate of its moves. That
number is fitted by gradient descent to what deeper searches, and the rest of the game, showed: the
method is TD(λ). The games use the present weights, so this can be run again to improve on them.
"""

import argparse
import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from noughts import UltimateBoard
from noughts.engine import Clock
from noughts.engine.ultimate import evaluation, small_boards
from noughts.engine.ultimate.alpha_beta import INFINITE_SCORE, AlphaBetaSearch
from noughts.engine.ultimate.position import DECISIVE_SCORE, Position, ScoredMove
from noughts.engine.ultimate.small_boards import UNWINNABLE, SmallPosition

DEPTH = 5  # plies
OPENING_MOVES = 4  # played at random
LAMBDA = 0.8  # how much of a position's value comes from the rest of the game, not its own search
STEPS, BATCH_SIZE, LEARNING_RATE = 1500, 2048, 0.002

PRESENT_WEIGHTS = {
    "FEATURE_WEIGHTS": small_boards.FEATURE_WEIGHTS,
    "LOG_ODDS_PER_POINT": evaluation.LOG_ODDS_PER_POINT,
    "FREE_MOVE_SHARE": evaluation.FREE_MOVE_SHARE,
    "FREE_MOVE_BONUS": evaluation.FREE_MOVE_BONUS,
    "SAFE_MOVES_BONUS": evaluation.SAFE_MOVES_BONUS,
}
Weights = dict[str, jax.Array]


class Sample(NamedTuple):
    """A position, and the move with the highest estimate. A batch has an array for each field.

    A small board is given as its number in `SMALL_BOARDS`.
    """

    my_boards: list[int]
    their_boards: list[int]
    board: int
    place: int
    my_board_after: int
    their_board_after: int
    sent_to: int  # as the opponent sees it
    safe_replies: int  # 0, 1, or 2 for more
    value: float  # for the mover, from -1 for a sure loss to 1 for a sure win


SMALL_BOARDS: dict[SmallPosition, int] = {}  # numbered as they are met


def number_of(small: SmallPosition) -> int:
    return SMALL_BOARDS.setdefault(small, len(SMALL_BOARDS))


def sample_of(position: Position, move: ScoredMove, value: float) -> Sample:
    after = position.play(move)
    sent_to = after.my_boards[move.place]
    return Sample(
        [number_of(small) for small in position.my_boards],
        [number_of(small) for small in position.their_boards],
        move.board,
        move.place,
        number_of(move.board_after.flipped),
        number_of(move.board_after),
        number_of(sent_to),
        min((sent_to.free_places & after.my_safe_boards).bit_count(), 2),
        value,
    )


def search(position: Position, moves: list[ScoredMove]) -> tuple[ScoredMove, float]:
    """The best of `moves` at `DEPTH`, and its value from -1 to 1."""
    alpha_beta = AlphaBetaSearch(Clock(None))
    best_move, best_score = moves[0], -INFINITE_SCORE
    for rank, move in enumerate(moves):
        score = alpha_beta.score_move(position, move, rank, DEPTH, best_score, INFINITE_SCORE)
        if score > best_score:
            best_move, best_score = move, score
    return best_move, math.tanh(best_score * evaluation.LOG_ODDS_PER_POINT / 2)


def open_moves(position: Position) -> list[ScoredMove]:
    """The moves, best first, or none if the game is over or one move from a sure end."""
    moves = position.moves_best_first()
    return moves if moves and abs(moves[0].estimate) < DECISIVE_SCORE else []


def self_play(random: Random) -> Iterator[Sample]:
    """One game's positions, and some that a random move leads to, since a search meets those."""
    position = Position.of(UltimateBoard())
    for _ in range(OPENING_MOVES):
        position = position.play(random.choice(position.moves()))
    played = []
    while moves := open_moves(position):
        aside = position.play(random.choice(moves))
        if random.random() < 0.5 and (replies := open_moves(aside)):
            yield sample_of(aside, replies[0], search(aside, replies)[1])
        best_move, searched_value = search(position, moves)
        played.append((position, moves[0], searched_value))
        position = position.play(best_move)
    value = float(np.sign(position.best_estimate()))
    for position, move, searched_value in reversed(played):
        value = (1 - LAMBDA) * searched_value - LAMBDA * value  # the mover changes sides
        yield sample_of(position, move, value)


def small_board_facts() -> dict[str, np.ndarray]:
    """What no weight changes about each of `SMALL_BOARDS`."""
    boards = list(SMALL_BOARDS)
    features = [small_boards.features(small.my_places, small.their_places) for small in boards]
    return {
        "features": np.array(features, float),
        "is_open": np.array([small.is_open for small in boards]),
        "is_won": np.array([small.is_won for small in boards]),
        "is_winnable": np.array([small.marks_needed != UNWINNABLE for small in boards]),
    }


def estimates(weights: Weights, facts: dict[str, np.ndarray], batch: Sample) -> jax.Array:
    """The engine's estimate of each sample's move, written again so that JAX can differentiate."""
    columns = (facts["features"] @ weights["FEATURE_WEIGHTS"]).T * facts["is_open"]
    log_odds, turn_gain, turn_loss, turn_bonus = columns
    chance = jnp.where(facts["is_won"], 1, jax.nn.sigmoid(log_odds) * facts["is_winnable"])
    rows = jnp.arange(len(batch.value))

    def prospects(boards: jax.Array, board_after: jax.Array) -> jax.Array:
        boards = boards.at[rows, batch.board].set(board_after)
        return evaluation.prospects(chance[boards].T)

    def turn_value(small: jax.Array, to_them: jax.Array, to_me: jax.Array) -> jax.Array:
        return to_them * turn_gain[small] + to_me * turn_loss[small] + turn_bonus[small]

    to_me = jnp.stack(evaluation.board_importances(chance[batch.my_boards].T), 1)
    to_them = jnp.stack(evaluation.board_importances(chance[batch.their_boards].T), 1)
    reply = turn_value(batch.sent_to, to_them[rows, batch.place], to_me[rows, batch.place])
    reply += weights["SAFE_MOVES_BONUS"][batch.safe_replies]
    best_turn = turn_value(batch.their_boards, to_them, to_me).max(1).clip(0)
    free_reply = weights["FREE_MOVE_SHARE"] * best_turn + weights["FREE_MOVE_BONUS"]
    my_prospects = prospects(batch.my_boards, batch.my_board_after)
    their_prospects = prospects(batch.their_boards, batch.their_board_after)
    is_sent = facts["is_open"][batch.sent_to]
    return my_prospects - their_prospects - jnp.where(is_sent, reply, free_reply)


def squared_error(weights: Weights, facts: dict[str, np.ndarray], batch: Sample) -> jax.Array:
    log_odds = weights["LOG_ODDS_PER_POINT"] * estimates(weights, facts, batch)
    return jnp.mean((jnp.tanh(log_odds / 2) - batch.value) ** 2)


def fit(weights: Weights, facts: dict[str, np.ndarray], samples: Sample) -> Weights:
    """Better weights, by gradient descent with the Adam rule and a falling learning rate."""
    gradient_of, random = jax.jit(jax.grad(squared_error)), np.random.default_rng(0)
    weights = {name: np.array(weight) for name, weight in weights.items()}
    mean, mean_square = dict.fromkeys(weights, 0.0), dict.fromkeys(weights, 0.0)
    for step in range(1, STEPS + 1):
        chosen = random.integers(len(samples.value), size=BATCH_SIZE)
        batch = Sample(*(field[chosen] for field in samples))
        rate = LEARNING_RATE * (1 - step / STEPS)
        for name, gradient in jax.device_get(gradient_of(weights, facts, batch)).items():
            mean[name] += (gradient - mean[name]) / min(step, 10)
            mean_square[name] += (gradient**2 - mean_square[name]) / min(step, 100)
            weights[name] -= rate * mean[name] / (np.sqrt(mean_square[name]) + 1e-6)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    games, random = parser.parse_args().games, Random(0)
    samples = [sample for _ in range(games) for sample in self_play(random)]
    split = len(samples) // 10
    held_out = Sample(*map(np.array, zip(*samples[:split], strict=True)))
    training = Sample(*map(np.array, zip(*samples[split:], strict=True)))
    facts = small_board_facts()
    present = {name: jnp.array(weight) for name, weight in PRESENT_WEIGHTS.items()}
    fitted = fit(present, facts, training)
    before, after = (jax.jit(squared_error)(each, facts, held_out) for each in (present, fitted))
    print(f"# {len(samples):,} positions. Error on those held out: {before:.5f}, now {after:.5f}")
    for name, weight in fitted.items():
        print(name, "=", np.array(weight, float).round(3).tolist())


if __name__ == "__main__":
    main()
