"""The solver from the empty board, against easyAI; and wins by fours on 15×15.

`--stretch SECONDS` also tries the three hardest boards, and reports peak memory.
"""

import argparse
import math
import resource
import time
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from common import best_time, heading, peer, report
from noughts import AIPlayer, Board, InvalidBoardError, TicTacToe, solve
from noughts.engine import Clock
from noughts.engine.standard.position import Position
from noughts.engine.standard.threat_search import ThreatSearch
from noughts.rules.grid import grid_for

# Width, height, k, the published value, and the seconds allowed.
BOARDS = [
    (3, 3, 3, "draw", 0.1),
    (4, 3, 3, "X", 0.1),
    (4, 4, 3, "X", 0.1),
    (4, 4, 4, "draw", 0.1),
    (5, 5, 5, "draw", 0.1),
    (5, 4, 4, "draw", 2),
    (6, 4, 4, "draw", 2),
    (6, 6, 5, "draw", 2),
    (5, 5, 4, "draw", 10),
    (6, 5, 4, "X", 10),
    (6, 6, 4, "X", 10),
]
HARDEST_BOARDS = [(7, 7, 5, "draw"), (8, 4, 4, "draw"), (9, 4, 4, "X")]


def time_solve(width: int, height: int, k: int, published: str, seconds: float) -> None:
    started = time.perf_counter()
    result = solve(Board(width, height, k=k), seconds=seconds).result
    elapsed = time.perf_counter() - started
    report(f"{width}x{height} k{k}", f"{result} in {elapsed:.3f} s", result == published)


def easyai_4x4(easyai: Any) -> None:
    """easyAI's Negamax with its table, on a game written with bitboards to be fair to it."""
    lines = grid_for(4, 4, 4).lines

    class Game(easyai.TwoPlayerGame):
        def __init__(self) -> None:
            self.held, self.current_player = [0, 0, 0], 1

        def possible_moves(self) -> list[int]:
            taken = self.held[1] | self.held[2]
            return [cell for cell in range(16) if not taken >> cell & 1]

        def make_move(self, cell: int) -> None:
            self.held[self.current_player] ^= 1 << cell

        unmake_move = make_move

        def scoring(self) -> int:
            theirs = self.held[self.opponent_index]
            return -100 if any(line & theirs == line for line in lines) else 0

        def is_over(self) -> bool:
            return self.held[1] | self.held[2] == 0xFFFF or self.scoring() < 0

        def ttentry(self) -> tuple[int, ...]:
            return tuple(self.held)

    easyai.Negamax(16, tt=easyai.TranspositionTable())(Game())


def fewest_fours(marks: dict[int, str]) -> tuple[int, Board | None]:
    """How many fours the shortest win needs, by a full search; 0 if none was found."""
    try:
        board = Board.parse("".join(marks.get(cell, ".") for cell in range(225)))
    except InvalidBoardError:
        return 0, None
    position, clock = Position.of(board), Clock(None)
    if not (board.is_over() or position.my_lines[1] or position.their_lines[1]):
        with clock.budget(steps=30_000):
            for fours in range(1, 16):
                search = ThreatSearch(clock, 10**6)
                if search.win_by_fours(position, fours + 1, new_chains=math.inf):
                    return fours, board
    return 0, None


def wins_by_fours(climbs: int) -> Iterator[tuple[int, Board]]:
    """Long wins are rare, so hill-climb: move a mark, and keep that if the win is no shorter."""
    random = Random(0)
    for _ in range(climbs):
        longest = 0
        while not longest:
            marks = dict(zip(random.sample(range(225), 70), "XO" * 35, strict=True))
            longest, board = fewest_fours(marks)
        yield longest, board
        for _ in range(1500):
            trial = dict(marks)
            mark = trial.pop(random.choice(list(trial)))
            trial[random.choice([cell for cell in range(225) if cell not in trial])] = mark
            fours, board = fewest_fours(trial)
            if fours > longest:
                yield fours, board
            if fours >= longest:
                marks, longest = trial, fours
            if longest == 15:
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stretch", type=float, metavar="SECONDS")
    stretch = parser.parse_args().stretch
    heading("Solver")
    for row in BOARDS:
        time_solve(*row)
    if stretch:
        for row in HARDEST_BOARDS:
            time_solve(*row, stretch)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        report("Peak memory", f"{peak:.0f} MB", peak < 500)
        return
    if easyai := peer("easyAI", "easyAI"):
        ours, theirs = best_time(lambda: solve(Board(4))), best_time(lambda: easyai_4x4(easyai), 1)
        report("4x4 k4, easyAI", f"{theirs:.2f} s, {theirs / ours:,.0f}x ours", theirs > 100 * ours)

    lengths, boards = zip(*wins_by_fours(8), strict=True)
    print("Positions by their number of fours:", dict(sorted(Counter(lengths).items())))
    solved = [board for board in boards if solve(board, seconds=1).result == board.turn]
    report(
        "Wins by 1 to 15 fours, found in 1 s",
        f"{len(solved)} of {len(boards)}",
        len(solved) >= 0.95 * len(boards),
    )
    players = {"X": (AIPlayer(), AIPlayer(seconds=0.02))}
    players["O"] = players["X"][::-1]
    won = sum(TicTacToe(board).play_game(*players[board.turn]) == board.turn for board in solved)
    report("  and carried out by hard", f"{won} of {len(solved)}", won == len(solved))


if __name__ == "__main__":
    main()
