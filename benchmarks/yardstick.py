"""`hard` on 15×15 against another Gomocup engine that is held to a number of nodes a move.

Each opening is played from both sides. A game that the other engine forfeits is not counted.
"""

import argparse
import shlex
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from common import heading, report, scored
from noughts import AIPlayer, Board, IllegalMoveError, Player, TicTacToe
from noughts.engine import clock
from noughts.engine.standard.alpha_beta import AlphaBetaSearch
from noughts.engine.standard.pattern_position import PatternPosition
from noughts.engine.standard.policy import promising_cells
from noughts.engine.standard.position import Position
from noughts.processes import Child, ChildError
from noughts.rules.notation import read_moves

MAX_OPENING_POINTS = 50  # the largest score of an opening: a chance of 56% for one side
REPLY_SECONDS = 20  # before the other engine forfeits


class NodeLimitedEngine(Player):
    """A minimal Gomocup client, as `engine:` has no way to set a limit on nodes."""

    def __init__(self, command: str, nodes: int) -> None:
        self._child = Child(shlex.split(command), limited=True)
        self._ask("START 15")
        self._child.send(f"INFO timeout_turn {REPLY_SECONDS * 500}\nINFO timeout_match 0\n")
        self._child.send(f"INFO max_node {nodes}\n")

    def make_move(self, game: TicTacToe) -> None:
        sides = ((len(game.moves) - number) % 2 + 1 for number in range(len(game.moves)))
        marks = (f"{col},{row},{side}" for (row, col), side in zip(game.moves, sides, strict=True))
        col, row = map(int, self._ask("\n".join(["BOARD", *marks, "DONE"])).split(","))
        game.put_mark(row, col)

    def close(self) -> None:
        self._child.stop()

    def _ask(self, request: str) -> str:
        self._child.send(request + "\n")
        deadline = time.monotonic() + REPLY_SECONDS
        while (line := self._child.receive(deadline)).startswith(("MESSAGE", "DEBUG")):
            pass
        return line


def balanced_openings(random: Random) -> Iterator[TicTacToe]:
    """Three to five marks close together and off centre, where a short search sees no advantage."""
    while True:
        game, top, left = TicTacToe(Board(15)), random.randrange(5), random.randrange(10)
        for cell in random.sample(range(25), random.randint(3, 5)):
            game.put_mark(top + cell // 5, left + cell % 5)
        root = PatternPosition.of(Position.of(game.board))
        search = AlphaBetaSearch(clock.Clock(None))
        cells = promising_cells(root)[:10]
        scores = [max(s for _, s in search.improving_moves(root, cells, depth)) for depth in (3, 4)]
        if abs(sum(scores) / 2) < MAX_OPENING_POINTS:
            yield game


def listed_openings(path: Path) -> Iterator[TicTacToe]:
    """One from each line of a file, written as moves such as `h8i9j7`."""
    for line in path.read_text().split():
        game = TicTacToe(Board(15))
        for move in read_moves(line):
            game.put_mark(*move)
        yield game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="what starts the other engine")
    parser.add_argument("--nodes", type=int, default=10_000)
    parser.add_argument("--seconds", type=float, default=1, help="hard's processor time a move")
    parser.add_argument("--openings", type=int, default=100)
    parser.add_argument("--book", type=Path, help="a file of openings, in place of our own")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    heading("Gomoku")
    clock.monotonic = time.process_time  # so that a busy machine is no handicap
    results, hard = [], AIPlayer(seconds=args.seconds, seed=args.seed)
    openings = listed_openings(args.book) if args.book else balanced_openings(Random(args.seed))
    for opening in islice(openings, args.openings):
        for mark in "XO":
            other = NodeLimitedEngine(args.command, args.nodes)
            players = (hard, other) if mark == "X" else (other, hard)
            try:
                winner = opening.copy().play_game(*players)
                results.append(0.5 if winner is None else winner == mark)
            except (ChildError, IllegalMoveError, ValueError) as error:
                print(f"Not counted: the engine {error}")
            other.close()
        report(f"hard at {args.seconds:g} s against {args.nodes:,} nodes", scored(results))


if __name__ == "__main__":
    main()
