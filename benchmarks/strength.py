"""How well the levels play on 15×15, and how closely `hard` keeps to its clock."""

import argparse
import threading
import time

from common import duel, heading, report
from noughts import AIPlayer, Board, RandomPlayer, TicTacToe
from noughts.engine import clock
from noughts.presenter.choices import THINKING_SECONDS


def report_overruns() -> None:
    """The worst overrun, and the worst delay after `cancel`, in openings of every kind."""
    late = {0.01: 0.0, 0.2: 0.0, 1.0: 0.0}
    delay = 0.0
    for size, k in ((3, 3), (4, 4), (5, 4), (7, 5), (15, 5), (25, 3), (25, 5), (25, 12)):
        game = TicTacToe(Board(size, k=k))
        while len(game.moves) < 8 and not game.board.is_over():
            for seconds in late:
                started = time.perf_counter()
                move = AIPlayer(seconds=seconds, seed=0).choose_move(game.board)
                late[seconds] = max(late[seconds], time.perf_counter() - started - seconds)
            player = AIPlayer(seconds=60)
            thinker = threading.Thread(target=player.choose_move, args=[game.board])
            thinker.start()
            thinker.join(0.3)
            started = time.perf_counter()
            player.cancel()
            thinker.join()
            delay = max(delay, time.perf_counter() - started)
            game.put_mark(*move)
    for seconds, worst in late.items():
        report(
            f"Worst overrun of {seconds} s",
            f"{1000 * worst:.0f} ms",
            worst <= max(0.05, seconds / 10),
        )
    report("Worst delay after cancel", f"{1000 * delay:.0f} ms", delay <= 0.05)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.1, help="the longest step to play")
    parser.add_argument(
        "--six", action="store_true", help="play only `hard` and `medium`, with k=6"
    )
    args = parser.parse_args()
    heading("Strength")
    if args.six:
        clock.monotonic = time.process_time  # so that a busy machine does not weaken `hard`
        hard, medium = AIPlayer(seconds=args.seconds, seed=3), AIPlayer("medium", seed=2)
        duel("hard against medium, k=6", Board(15, k=6), hard, medium, args.games, 0.7)
        return
    report_overruns()
    easy, medium = AIPlayer("easy", seed=1), AIPlayer("medium", seed=2)
    board, games = Board(15), args.games
    duel("easy against random", board, easy, RandomPlayer(seed=0), games, 0.8)
    duel("medium against easy", board, medium, easy, games, 0.8)
    for seconds in (each for each in THINKING_SECONDS if each <= args.seconds):
        step = AIPlayer(seconds=seconds, seed=3)
        duel(f"hard at {seconds:g} s against medium", board, step, medium, games, 0.7)


if __name__ == "__main__":
    main()
