"""The last part of the check `shows-board`: the move that ends a game must be shown too."""

from noughts.grading.checks import Check
from noughts.grading.console.endings import Ending, Endings
from noughts.grading.console.flaws import EXPECT_BOARD, Flaw, FlawKind
from noughts.grading.console.games import PASSED, combine
from noughts.grading.console.vocabulary import words

MIN_MARKS_AT_END = 2  # on a final board, even if its winning line is struck out


def shows_last_moves(endings: Endings) -> Check:
    """Whether each game that ends when it should shows its final board."""
    over = [each for each in endings.wins + endings.draws if each.is_over]
    return combine(endings.judged(over, _judge_last_move))


def _judge_last_move(ending: Ending) -> Check:
    game = ending.game
    if not ending.is_over:
        return ending.undecided("The same game ended in one run, but not in another.")
    replies = (ending.n, ending.n + 1)  # it may wait for a key before it shows the board
    # A winning line may be drawn with other signs, so look only at which cells are taken.
    if any(set(ending.moves) in game.taken_cells(n) for n in replies):
        return PASSED
    marks = [mark.lower() for mark in game.marks(2, ending.moves[:2]) or ()]
    drawings = "".join(
        line for n in replies for line in game.lines(n) if _could_be_row(line)
    ).lower()
    if sum(map(drawings.count, marks)) >= MIN_MARKS_AT_END:
        return ending.undecided("A game ends with a board that Noughts cannot read.")
    return ending.failed(Flaw(FlawKind.LAST_MOVE_NOT_SHOWN), EXPECT_BOARD)


def _could_be_row(line: str) -> bool:
    """Whether a line has no words, except perhaps the one that Python prints for an empty cell."""
    return words(line) <= {"none", "null"}
