"""The public `Board` API against OpenSpiel's Python API, and the time to the first prompt."""

import random
import statistics
import subprocess
import sys
import time
from functools import partial
from typing import Any

from common import best_time, heading, peer, report
from noughts import Board


def our_games(size: int, games: int) -> None:
    choice = random.Random(0).choice
    for _ in range(games):
        board = Board(size)
        while not board.is_over():
            board = board.play(choice(board.legal_moves()))


def their_games(game: Any, games: int) -> None:
    choice = random.Random(0).choice
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))


def our_walk(board: Board) -> int:
    if board.is_over():
        return 1
    return sum(our_walk(board.play(move)) for move in board.legal_moves())


def their_walk(state: Any) -> int:
    if state.is_terminal():
        return 1
    return sum(their_walk(state.child(action)) for action in state.legal_actions())


def time_until(marker: bytes, *args: str) -> float:
    """Seconds from starting Python until it has written `marker`, or has ended."""
    started = time.perf_counter()
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, *args], stdin=pipe, stdout=pipe, bufsize=0) as child:
        seen = b""
        while marker not in seen and (more := child.stdout.read(4096)):
            seen += more
        elapsed = time.perf_counter() - started
        child.communicate()
    return elapsed


def main() -> None:
    heading("Rules")
    spiel = peer("pyspiel", "open_spiel")
    for size, name, games in ((3, "tic_tac_toe", 30_000), (15, "gomoku", 500)):
        ours = games / best_time(partial(our_games, size, games), 9)
        report(f"Random {size}x{size} games", f"{ours:,.0f} games/s")
        if spiel:
            theirs = games / best_time(partial(their_games, spiel.load_game(name), games), 9)
            report("  OpenSpiel", f"{theirs:,.0f} games/s", ours >= theirs if size == 3 else None)
    ours = best_time(lambda: our_walk(Board()))
    report("Walk of the 3x3 tree", f"{ours:.2f} s")
    if spiel:
        theirs = best_time(lambda: their_walk(spiel.load_game("tic_tac_toe").new_initial_state()))
        report("  OpenSpiel", f"{theirs:.2f} s", ours <= theirs)

    runs = [
        (time_until(b"player X: ", "-m", "noughts"), time_until(b"never", "-c", "import click"))
        for _ in range(31)
    ]
    prompt, floor = (1000 * statistics.median(times) for times in zip(*runs, strict=True))
    report("First prompt", f"{prompt:.0f} ms")
    report('  python -c "import click"', f"{floor:.0f} ms", prompt - floor <= 50)


if __name__ == "__main__":
    main()
