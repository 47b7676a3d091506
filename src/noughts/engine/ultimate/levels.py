"""The levels at ultimate. They differ only in how far they look."""

from random import Random

from noughts.engine.clock import Clock
from noughts.engine.ultimate.alpha_beta import DECIDED, Search
from noughts.engine.ultimate.position import Position, move_of
from noughts.rules import Board, Move

EASY_WHIMS = 0.25  # how often `easy` plays anywhere
MEDIUM_DEPTH = 2


def choose_move(board: Board, level: str, clock: Clock, random: Random) -> Move:
    """The move that a level plays. `easy` never thinks of where it sends its opponent."""
    position = Position.of(board)
    options = position.options()
    random.shuffle(options)
    if level == "hard" and not clock.is_out():
        return move_of(Search(clock).rank(position, options)[0])
    if level != "easy":  # with no time at all, `hard` is still as good as `medium`
        return move_of(Search(Clock(None)).rank(position, options, MEDIUM_DEPTH)[0])
    heed = random.random() >= EASY_WHIMS
    return move_of(max(options, key=lambda option: (option[0] > DECIDED, heed * option[4])))
