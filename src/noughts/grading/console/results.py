"""Whether a game that has ended gives the right result: a win as a win, and a draw as a draw.

To pass, a win, a draw and an ordinary turn must each read differently. If a win and a draw read
alike, the sure words of `vocabulary` tell which of the two is wrong.
"""

from collections.abc import Iterable, Sequence

from noughts.grading.checks import Check
from noughts.grading.console.endings import Ending
from noughts.grading.console.flaws import EXPECT_DRAW, Flaw, FlawKind, expect_win
from noughts.grading.console.games import PASSED
from noughts.grading.console.scenarios import CELLS
from noughts.grading.console.turns import OrdinaryTurns
from noughts.grading.console.vocabulary import (
    says_nothing,
    shape,
    surely_says_draw,
    surely_says_win,
)
from noughts.grading.console.winner_names import WinnerNames

NO_WORD_OF_WIN = "A won game ends, but Noughts sees no word of the result."
NO_WORD_OF_DRAW = "A drawn game ends, but Noughts sees no word of the result."


class Results:
    """Compares what a program says at the end of its won games and of its drawn ones."""

    def __init__(
        self,
        turns: OrdinaryTurns,
        wins: Sequence[Ending],
        draws: Sequence[Ending],
        names: type[WinnerNames],
    ) -> None:
        self._turns, self._mentions_a_player = turns, names.mentions_a_player
        self._wins = [each for each in wins if each.is_over and each.moves == each.planned]
        self._short_wins = [each for each in self._wins if len(each.moves) < len(CELLS)]
        self._draws = [each for each in draws if each.is_over]
        self._true_draws = [each for each in self._draws if not self.reads_as_win(each)]
        self._names = names([self._own_part(each) for each in self._wins])

    @property
    def knows_draws(self) -> bool:
        """Whether any drawn game ends otherwise than as a win."""
        return bool(self._true_draws)

    def is_result(self, lines: Iterable[str]) -> bool:
        """Whether these lines have everything that some finished game says."""
        shapes = set(map(shape, lines))
        return any(each.shapes and each.shapes <= shapes for each in self._wins + self._draws)

    def reads_as_win(self, ending: Ending) -> bool:
        """Whether an ending says all that some won game says, and those words give a winner."""
        wins_differ = len({win.lines for win in self._short_wins}) > 1

        def names_a_winner(win: Ending) -> bool:
            # A win may itself be called a draw, most often on the ninth move.
            may_say_draw = len(win.moves) == len(CELLS) or any(map(surely_says_draw, win.lines))
            return wins_differ and not may_say_draw and self._mentions_a_player(win)

        return any(
            any(map(surely_says_win, win.lines)) or names_a_winner(win)
            for win in self._wins
            if set(win.lines) <= set(ending.lines)
        )

    def foresees_win(self, ending: Ending) -> bool:
        """Whether a game that stops with one cell left goes to the player whom that cell suits."""
        return self.reads_as_win(ending) and bool(self._names.is_right(self._own_part(ending)))

    def judge_win(self, ending: Ending) -> Check:
        """A won game must not read as a draw, and must not name the loser."""
        expected = expect_win(ending.winner)
        if self._is_unannounced(ending):
            return ending.failed(Flaw(FlawKind.WIN_NOT_ANNOUNCED), expected)
        if check := self._judge_called_draw(ending):
            return check
        if self._reads_alike(ending, self._true_draws):
            return ending.failed(Flaw(FlawKind.ENDINGS_READ_ALIKE), expected)
        own_part = self._own_part(ending)
        if all(map(says_nothing, own_part.lines)):
            return ending.undecided(NO_WORD_OF_WIN)
        is_right = self._names.is_right(own_part)
        if is_right is None:
            return ending.undecided("Noughts cannot be sure which player is named as the winner.")
        return PASSED if is_right else ending.failed(Flaw(FlawKind.WRONG_WINNER), expected)

    def judge_draw(self, ending: Ending) -> Check:
        """A drawn game must say something that no won game says, or surely say that it is drawn."""
        if self._is_unannounced(ending):
            return ending.failed(Flaw(FlawKind.DRAW_NOT_ANNOUNCED), EXPECT_DRAW)
        if self.reads_as_win(ending):
            return ending.failed(Flaw(FlawKind.DRAW_CALLED_WIN), EXPECT_DRAW)
        own_lines = _lines_not_in(ending, self._short_wins)
        if any(map(surely_says_win, own_lines)):
            return ending.undecided("A drawn game ends with words that may name a winner.")
        if any(map(surely_says_draw, ending.lines)) or not all(map(says_nothing, own_lines)):
            return PASSED
        if self._reads_alike(ending, self._short_wins):
            return ending.failed(Flaw(FlawKind.ENDINGS_READ_ALIKE), EXPECT_DRAW)
        return ending.undecided(NO_WORD_OF_DRAW)

    def _judge_called_draw(self, ending: Ending) -> Check | None:
        """A verdict on a won game that says all that a draw says, or None if that is no fault."""
        is_ninth_move = len(ending.moves) == len(CELLS)
        for draw in self._draws:
            if not draw.shapes <= ending.shapes:
                continue
            # Whatever a shorter win says too, such as "Game over", need not mean a draw.
            is_ninth_only = is_ninth_move and bool(_lines_not_in(draw, self._short_wins))
            is_ninth_only = is_ninth_only and draw in self._true_draws
            is_sure = any(map(surely_says_draw, set(draw.lines) & set(ending.lines)))
            if is_sure or (is_ninth_only and draw.lines == ending.lines):
                kind = (
                    FlawKind.NINTH_MOVE_WIN_CALLED_DRAW
                    if is_ninth_only
                    else FlawKind.WIN_CALLED_DRAW
                )
                return ending.failed(Flaw(kind), expect_win(ending.winner))
            if is_ninth_only:
                return ending.undecided("A win on the ninth move also says what a draw says.")
        return None

    def _is_unannounced(self, ending: Ending) -> bool:
        """Whether a program that announces other results just stops, with nothing to say."""
        has_stopped = not ending.game.reply(ending.n).is_waiting
        announces_others = any(each.lines for each in self._wins + self._draws)
        return has_stopped and announces_others and self._turns.is_silent(ending.game, ending.n)

    def _reads_alike(self, ending: Ending, others: Iterable[Ending]) -> bool:
        """Whether another ending has the very same text, also after the next thing is typed."""

        def text(each: Ending) -> tuple[list[str], list[str]]:
            return each.game.lines(each.n), each.game.lines(each.n + 1)

        return bool(ending.lines) and any(text(other) == text(ending) for other in others)

    def _own_part(self, win: Ending) -> Ending:
        """A won game's ending, without the lines that a draw has too."""
        return win._replace(lines=_lines_not_in(win, self._true_draws))


def _lines_not_in(ending: Ending, others: Iterable[Ending]) -> tuple[str, ...]:
    """The lines of an ending that none of the others has, whatever its players and numbers."""
    shared = {each for other in others for each in other.shapes}
    return tuple(line for line in ending.lines if shape(line) not in shared)
