"""Which step of the path would have saved a lost game."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from noughts.coach.facts import Fact
from noughts.coach.lessons import classic, rules, ultimate
from noughts.coach.lessons.path import Step, step_of
from noughts.engine import Tactics
from noughts.engine.minimax import is_classic, outcome
from noughts.rules import Board, Mark, Move


class Turn(NamedTuple):
    """One of the loser's moves."""

    number: int  # in its game, from 1
    board: Board  # the position before it
    move: Move


class Suggestion(NamedTuple):
    """A step, its drill that was needed, and a fact of `lesson_wording` that says when."""

    step: Step
    drill: str
    fact: Fact


@lru_cache(maxsize=256)
def suggestion(start: Board, moves: tuple[Move, ...], loser: Mark) -> Suggestion | None:
    """The step for a game whose last move beat `loser`, if one truly applies. It takes no time."""
    turns = turns_of(start, moves, loser)
    if not turns:
        return None
    if is_classic(start) and start.k == 3:
        found = _on_3x3(turns)
    elif start.is_plain_grid:
        found = _on_larger_board(turns)
    else:
        _, board, move = turns[-1]
        drill = ultimate.drill_for_loss(board, move) if board.small_boards() else None
        found = (drill, turns[-1]) if drill else None
    if not found:
        return None
    drill, turn = found
    step = step_of(drill)
    return Suggestion(step, drill, Fact(f"lost-{step.name}", loser, number=turn.number))


def turns_of(start: Board, moves: tuple[Move, ...], mark: Mark) -> list[Turn]:
    """One side's moves in a game."""
    boards = accumulate(moves, type(start).play, initial=start)
    turns = (Turn(n, *pair) for n, pair in enumerate(zip(boards, moves, strict=False), 1))
    return [turn for turn in turns if turn.board.turn is mark]


def losing_turn(turns: list[Turn]) -> Turn | None:
    """Of the loser's turns on 3×3, the last one at which the game could still be saved."""
    return next((turn for turn in reversed(turns) if outcome(turn.board) >= 0), None)


def _on_3x3(turns: list[Turn]) -> tuple[str, Turn] | None:
    """The rule that the losing move broke or, if none applied there, the last one broken before."""
    losing = losing_turn(turns)
    for turn in reversed(turns[: turns.index(losing) + 1] if losing else []):
        drill = classic.drill_for(turn.board)
        if drill and turn.move not in rules.ruling(turn.board).moves:
            return drill, turn
    return None


def _on_larger_board(turns: list[Turn]) -> tuple[str, Turn] | None:
    """A win or a block that was missed on the last turn, or two ways to win on the one before."""
    for turn in reversed(turns[-2:]):
        threats = rules.block(turn.board)
        if rules.win(turn.board):
            return "win", turn
        if len(threats) == 1 and turn.move not in threats:
            return "block", turn
        if len(threats) < 2 and turn is not turns[-1]:
            return ("take-danger", turn) if _could_stop_forks(turn.board) else None
    return None


def _could_stop_forks(board: Board) -> bool:
    """Whether taking some danger cell would have left the other side no win and no fork."""
    replies = (Tactics.of(board).after(cell) for cell in rules.danger_cells(board))
    return any(not each.wins() and not each.forks() for each in replies)
