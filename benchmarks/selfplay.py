"""This checkout's `hard` against another checkout's, on 15×15: did a change make it stronger?

Each seeded opening is played from both sides, as moving first is a large advantage.
"""

import argparse
import shlex
import sys
from pathlib import Path
from random import Random

from common import heading, report
from noughts import Board
from noughts.arena import run_tournament
from noughts.arena.odds import interval


def engine_in(checkout: Path) -> str:
    """The player spec that runs a checkout's `hard` as a Gomocup engine."""
    code = f"import sys; sys.path.insert(0, {str(checkout.resolve() / 'src')!r}); "
    code += "from noughts.adapters.gomocup import main; main()"
    return "engine:" + shlex.join([sys.executable, "-c", code])


def opening(random: Random) -> Board:
    """Four marks close together, off centre."""
    board, top, left = Board(15), random.randrange(4), random.randrange(10)
    for cell in random.sample(range(25), 4):
        board = board.play((top + cell // 5, left + cell % 5))
    return board


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="another checkout of Noughts")
    parser.add_argument("--openings", type=int, default=100)
    parser.add_argument("--timeout", type=float, default=0.15, help="each engine's time a move")
    args = parser.parse_args()
    heading("Self-play")
    engines = [engine_in(Path(__file__).parent.parent), engine_in(args.other)]
    random, won, lost, forfeited = Random(0), 0, 0, 0
    for _ in range(args.openings):
        games = run_tournament(engines, board=opening(random), timeout=args.timeout).games
        for game, ours in zip(games, "XO", strict=True):
            forfeited += game.forfeited
            won += not game.forfeited and game.winner == ours
            lost += not game.forfeited and game.winner not in (ours, None)
    low, high = interval(won, won + lost)
    report("Won, lost, forfeited", f"{won}, {lost}, {forfeited} of {2 * args.openings}")
    report("Share of decided games, 95% interval", f"{low:.0%} to {high:.0%}")


if __name__ == "__main__":
    main()
