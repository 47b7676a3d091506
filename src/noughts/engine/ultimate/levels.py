"""The levels at ultimate. They differ only in how far they look."""

from random import Random

from noughts.engine.clock import Clock
from noughts.engine.ultimate.alpha_beta import AlphaBetaSearch
from noughts.engine.ultimate.position import DECISIVE_SCORE, Position, ScoredMove
from noughts.rules import Board, Move

EASY_RANDOM_CHANCE = 0.25  # how often `easy` plays anywhere
MEDIUM_DEPTH = 2  # plies


def choose_move(board: Board, level: str, clock: Clock, random: Random) -> Move:
    """The move that "easy", "medium" or "hard" plays on an ultimate board."""
    position = Position.of(board)
    moves = position.moves()
    random.shuffle(moves)  # the first of equal moves is played
    if level == "easy":
        best = _easy_move(moves, random)
    elif level == "hard" and not clock.is_out():
        best = AlphaBetaSearch(clock).rank_moves(position, moves)[0]
    else:  # with no time at all, `hard` is still as good as `medium`
        best = AlphaBetaSearch(Clock(None)).rank_moves(position, moves, MEDIUM_DEPTH)[0]
    return best.as_move()


def _easy_move(shuffled: list[ScoredMove], random: Random) -> ScoredMove:
    """Take a win in one. Otherwise never think of where the opponent is sent."""
    wins = [move for move in shuffled if move.estimate > DECISIVE_SCORE]
    moves = wins or shuffled
    if random.random() < EASY_RANDOM_CHANCE:
        return moves[0]
    return max(moves, key=lambda move: move.score_after)
