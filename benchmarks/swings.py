"""Reviews of games that a weaker level loses to `hard`: what they name, and whether it is right.

Name `gomoku` or `ultimate` to do only that.
"""

import sys
import time
from statistics import median

from common import heading, report
from noughts import AIPlayer, Board, Mark, TicTacToe, UltimateBoard, review
from noughts.coach import Mistake, ReviewDraft, review_step
from noughts.coach.reviews import REVIEW_SECONDS
from noughts.engine import Clock
from noughts.engine.estimates import estimate_moves, share_of

GAMES, MOVE_SECONDS = 20, 0.03
LONG_SECONDS = 10 * REVIEW_SECONDS
PAIRINGS = {"gomoku": (Board(15), "medium"), "ultimate": (UltimateBoard(), "easy")}


def lost_games(start: Board, level: str) -> list[tuple[TicTacToe, Mark]]:
    """Games that a level loses, each with its side."""
    games, seed = [], 0
    while len(games) < GAMES:
        seed += 1
        weak, hard = AIPlayer(level, seed=seed), AIPlayer(seconds=MOVE_SECONDS, seed=seed)
        side, players = (Mark.X, (weak, hard)) if seed % 2 else (Mark.O, (hard, weak))
        if (game := TicTacToe(start)).play_game(*players) is side.other:
            games.append((game, side))
    return games


def is_upheld(swing: Mistake) -> bool:
    """Whether a long search of just the two moves prefers the better one."""
    found = estimate_moves(swing.board, [swing.move, swing.better], Clock(LONG_SECONDS))
    played, better = (
        share_of(swing.board.turn, found[move]) for move in (swing.move, swing.better)
    )
    return better > played


def seconds_to_graph(game: TicTacToe) -> float:
    draft, started = ReviewDraft(), time.perf_counter()
    while not draft.best_estimates(game.moves):
        draft = review_step(game.start, game.moves, draft)
    return time.perf_counter() - started


def main() -> None:
    heading("Swings")
    for name in sys.argv[1:] or PAIRINGS:
        games = lost_games(*PAIRINGS[name])
        named, early, guesses = 0, 0, []
        for game, loser in games:
            findings = [each for each in review(game).findings if each.board.turn is loser]
            named += bool(findings)
            early += any(each.number <= 2 / 3 * len(game.moves) for each in findings)
            guesses += [each for each in findings if each.is_estimated]
        upheld = sum(map(is_upheld, guesses))
        longest = max((game for game, _ in games), key=lambda game: len(game.moves))
        print(f"{name}, in games of about {median(len(game.moves) for game, _ in games)} moves")
        report("  a move of the loser's is named", f"{named} of {GAMES}", named == GAMES)
        is_early_enough = early >= 0.9 * GAMES if name == "ultimate" else None  # only its target
        report("  one is in the first two thirds", f"{early} of {GAMES}", is_early_enough)
        figure, is_met = f"{upheld} of {len(guesses)}", upheld >= 0.9 * len(guesses)
        report("  an unproven better move is upheld", figure, is_met)
        wait = seconds_to_graph(longest)
        report(f"  the graph of {len(longest.moves)} moves", f"{wait:.1f} s", wait <= 5)


if __name__ == "__main__":
    main()
