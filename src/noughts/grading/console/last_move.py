"""The last part of the check `shows-board`: the move that ends a game must be shown too."""

from noughts.grading.checks import Check
from noughts.grading.console.endings import Ending
from noughts.grading.console.flaws import EXPECT_BOARD, Flaw, FlawKind
from noughts.grading.console.games import PASSED
from noughts.grading.console.vocabulary import could_be_row

MIN_MARKS_AT_END = 2  # on a final board, even if its winning line is struck out


def judge_last_move(ending: Ending) -> Check:
    """Whether the board is printed once more when the game is over."""
    game = ending.game
    if not (ending.is_over or ending.is_shown):
        return ending.undecided("The same game ended in one run, but not in another.")
    replies = (ending.n, ending.n + 1)  # it may wait for a key before it shows the board
    # A winning line may be drawn with other signs, so look only at which cells are taken.
    if any(taken >= set(ending.moves) for n in replies for taken in game.taken_cells(n)):
        return PASSED
    marks = [mark.lower() for mark in game.players_marks(ending.moves) or ()]
    drawings = "".join(
        line for n in replies for line in game.lines(n) if could_be_row(line)
    ).lower()
    if sum(map(drawings.count, marks)) >= MIN_MARKS_AT_END:
        return ending.undecided("A game ends with a board that Noughts cannot read.")
    return ending.failed(Flaw(FlawKind.LAST_MOVE_NOT_SHOWN), EXPECT_BOARD)
