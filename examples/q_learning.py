"""Learn 3×3 by self-play with a Q-table, then let the bot check look for a way to beat it.

Run it where Noughts is installed with its `rl` extra: python examples/q_learning.py
"""

import random
from collections import Counter, defaultdict

import numpy as np

from noughts import Board, Move, Player
from noughts.adapters.pettingzoo import raw_env
from noughts.arena import check_bot

GAMES = 20_000
DISCOUNT = 0.9  # a win sooner is worth more

# For each observation, as bytes: what each action is worth to the side that is to move.
Table = defaultdict[bytes, list[float]]


def train(games: int = GAMES, seed: int = 0) -> Table:
    """One table serves both sides, as an observation always shows the mover's marks first."""
    table: Table = defaultdict(lambda: [0.0] * 9)
    tries: Counter[tuple[bytes, int]] = Counter()
    generator, game = random.Random(seed), raw_env()  # no wrappers, as every action is legal
    for _ in range(games):
        game.reset()
        steps = []
        seen, reward, is_over, _, _ = game.last()
        while not is_over:
            # Q-learning learns the best play from any play, so try what has been tried least.
            state = seen["observation"].tobytes()
            legal = np.flatnonzero(seen["action_mask"]).tolist()
            action = min(legal, key=lambda each: (tries[state, each], generator.random()))
            tries[state, action] += 1
            steps.append((state, legal, action))
            game.step(action)
            seen, reward, is_over, _, _ = game.last()

        # What is good for one side is bad for the one that moved before. Nothing in the game is
        # left to chance, so each new estimate simply replaces the old.
        worth = reward
        for state, legal, action in reversed(steps):
            table[state][action] = -worth
            worth = DISCOUNT * max(table[state][each] for each in legal)
    return table


class Learner(Player):
    """Plays the action that the table values most."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def choose_move(self, board: Board) -> Move:
        sides = board.turn, board.turn.other
        planes = [[[board[r, c] == side for side in sides] for c in range(3)] for r in range(3)]
        values = self.table[np.array(planes, dtype=np.int8).tobytes()]
        return max(board.legal_moves(), key=lambda move: values[3 * move.row + move.col])


if __name__ == "__main__":
    for games in (300, GAMES):
        check = check_bot(Learner(train(games)))
        print(f"After {games:,} games: {check.verdict}; wins let slip: {check.slips}.")
        if check.mistake:
            print(f"  {check.mistake.headline} {check.mistake.reason}")
