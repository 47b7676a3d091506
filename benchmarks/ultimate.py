"""Ultimate tic-tac-toe: the speed of the rules, the ladder of levels, and `hard` against MCTS."""

import argparse
import time
from random import Random
from typing import Any

from common import best_time, duel, heading, peer, report
from noughts import AIPlayer, Player, RandomPlayer, TicTacToe, UltimateBoard
from noughts.engine import LEVELS, clock
from noughts.rules.ultimate import board_of, cell_in, sends_to


class OpenSpielMcts(Player):
    """OpenSpiel's C++ `MCTSBot`, with as many simulations as fit in its time."""

    def __init__(self, spiel: Any, seconds: float) -> None:
        self._spiel, self._game = spiel, spiel.load_game("ultimate_tic_tac_toe")
        self._seconds, self._rate, self._random = seconds, 50_000.0, Random(0)

    def make_move(self, game: TicTacToe) -> None:
        state = self._game.new_initial_state()
        for move in game.moves:
            if _is_free(state):
                state.apply_action(board_of(move))
            state.apply_action(sends_to(move))
        if not _is_free(state):
            game.put_mark(*cell_in(sends_to(game.moves[-1]), self._action(state, 1)))
            return
        state.apply_action(board := self._action(state, 0.5))
        game.put_mark(*cell_in(board, self._action(state, 0.5)))

    def _action(self, state: Any, share: float) -> int:
        simulations, seed = int(self._rate * self._seconds * share), self._random.getrandbits(30)
        rollouts = self._spiel.RandomRolloutEvaluator(1, seed)
        bot = self._spiel.MCTSBot(self._game, rollouts, 2, simulations, 4000, True, seed, False)
        started = time.process_time()
        action = bot.step(state)
        fit = simulations / (time.process_time() - started + 1e-6)
        self._rate = min(fit, 1.2 * self._rate)  # it stops early when it has solved the game
        return action


def _is_free(state: Any) -> bool:
    """Whether a board is to be chosen, which for OpenSpiel is an action of its own."""
    return not str(state).strip()[-1].isdigit()


def random_games(spiel: Any, games: int = 2000) -> None:
    choice, game = Random(0).choice, spiel.load_game("ultimate_tic_tac_toe")

    def ours() -> None:
        for _ in range(games):
            board = UltimateBoard()
            while not board.is_over():
                board = board.play(choice(board.legal_moves()))

    def theirs() -> None:
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))

    mine, peers = games / best_time(ours), games / best_time(theirs)
    figure = f"{mine:,.0f} against {peers:,.0f}: {mine / peers:.2f}×"
    report("Random games a second", figure, mine >= peers / 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each pairing at equal time")
    parser.add_argument("--long-games", type=int, default=20, help="against 30 times the time")
    parser.add_argument("--seconds", type=float, default=0.1, help="`hard`'s time a move")
    parser.add_argument("--only", choices=["rules", "ladder", "equal", "long"])
    options = parser.parse_args()
    heading("Ultimate")
    clock.monotonic = time.process_time  # both sides get processor time, however busy the machine
    seconds = options.seconds
    easy, medium, hard = (AIPlayer(level, seconds=seconds, seed=1) for level in LEVELS)
    board, games, only = UltimateBoard(), options.games, options.only
    if only in (None, "ladder"):
        duel("easy against random", board, easy, RandomPlayer(seed=1), games, 0.8)
        duel("medium against easy", board, medium, easy, games, 0.8)
        duel("hard against medium", board, hard, medium, games // 4, 0.8)
    if spiel := peer("pyspiel", "open_spiel"):
        equal, slow = OpenSpielMcts(spiel, seconds), OpenSpielMcts(spiel, 30 * seconds)
        if only in (None, "rules"):
            random_games(spiel)
        if only in (None, "equal"):
            duel(f"hard against MCTSBot, {seconds:g} s each", board, hard, equal, games, 0.9)
        if only in (None, "long"):
            duel("hard against MCTSBot, 30× the time", board, hard, slow, options.long_games, 0.5)


if __name__ == "__main__":
    main()
