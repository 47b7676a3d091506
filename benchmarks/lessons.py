"""How long a lesson's puzzle takes to pose, and the search for one's own mistakes."""

from functools import partial
from random import Random
from statistics import median

from common import best_time, heading, report
from noughts import AIPlayer, Board, Mark, TicTacToe
from noughts.coach.lessons.path import DRILLS
from noughts.game import record_of
from noughts.session.my_mistakes import MyGame, mistakes_of
from noughts.session.runner import attempt

SEEDS = 30


def time_puzzles() -> None:
    """Run this first, while minimax has nothing in its cache."""
    for name, drill in DRILLS.items():
        times = [best_time(partial(drill.pose, Random(seed)), 1) for seed in range(SEEDS)]
        figure = f"median {median(times):.3f} s, worst {max(times):.3f} s"
        report(f"Lesson puzzle, {name}", figure, max(times) < 0.1)


def time_my_mistakes(empty: Board) -> None:
    """Thirty games of `medium` against itself, searched for more mistakes than they hold."""
    games = []
    for seed in range(SEEDS):
        game, player = TicTacToe(empty), AIPlayer("medium", seed=seed)
        while not game.board.is_over():
            game.put_mark(*player.choose_move(game.board))
        games.append(MyGame(record_of(game), Mark.O))
    seconds = best_time(partial(attempt, partial(mistakes_of, games, 1000)), 1)
    report(f"My mistakes, {empty.width}x{empty.height}", f"{seconds:.2f} s", seconds < 3)


def main() -> None:
    heading("Learn")
    time_puzzles()
    time_my_mistakes(Board())
    time_my_mistakes(Board(15))


if __name__ == "__main__":
    main()
