"""The verdicts on a game for two people, whose games can all be scripted."""

from noughts.grading.checks import Check
from noughts.grading.console.bad_moves import BadMoveChecks
from noughts.grading.console.ending_checks import EndingChecks
from noughts.grading.console.endings import Endings
from noughts.grading.console.games import Game, combine
from noughts.grading.console.last_move import judge_last_move


class TwoPeopleJudge:
    """Plays the scripted games once, and then answers for each check."""

    def __init__(self, trial: Game) -> None:
        self._endings = Endings(trial)
        self._ending_checks = EndingChecks(self._endings)
        self.bad_moves = BadMoveChecks(self._endings)

    def first_marks(self) -> list[str]:
        """The mark of the first move in each game."""
        endings = self._endings.wins + self._endings.draws
        return [marks[0] for each in endings if (marks := each.game.players_marks(each.moves))]

    def shows_board(self) -> Check:
        """Each game that ends when it should shows its final board."""
        endings = self._endings.wins + self._endings.draws
        if not any(each.is_over or each.is_shown for each in endings):
            return Check(None, "No game reached its end, so a last move could not be looked for.")
        over = [each for each in endings if each.is_over]
        return combine(self._endings.judged(over, judge_last_move))

    def wins(self) -> Check:
        """Every line wins for the right player, and nothing else does."""
        return self._ending_checks.wins()

    def draw(self) -> Check:
        """A full board with no line ends the game, as a draw."""
        return self._ending_checks.draw()
