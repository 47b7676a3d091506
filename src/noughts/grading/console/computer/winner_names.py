"""Which player an ending names as the winner, where one of them is the computer."""

from noughts.grading.console.endings import Ending
from noughts.grading.console.flaws import Player
from noughts.grading.console.vocabulary import COMPUTER_WORDS, NAMES, PERSON_WORDS, tokens
from noughts.grading.console.winner_names import MARK_NAMES, Labels, WinnerNames, likely_claims


class PersonOrComputer(WinnerNames):
    """To a program, "I" is the computer and "you" is the person."""

    def is_right(self, ending: Ending) -> bool | None:
        """Words that praise the same side whoever wins are wrong for the other side's wins."""
        others = [win.lines for win in self._wins if win.winner is not ending.winner]
        claims = set(likely_claims(ending.lines, self.proven_labels(ending)))
        if ending.lines in others and len(claims) == 1:
            ((subject, has_won),) = claims
            return (subject == ending.last_mover) == has_won
        return super().is_right(ending)

    @classmethod
    def proven_labels(cls, ending: Ending) -> Labels:
        game = ending.game
        names = {answer.lower() for answer in game.input_format.answers if answer in NAMES}
        labels = {
            Player.PERSON: {"you", *PERSON_WORDS, *(names if len(names) == 1 else ())},
            Player.COMPUTER: {"i", *COMPUTER_WORDS},
        }
        marks = game.players_marks(ending.moves) or ("", "")
        return [labels[game.player(side)] | set(tokens(marks[side])) for side in (0, 1)]

    @classmethod
    def usual_labels(cls, ending: Ending) -> Labels:
        return [
            {*proven, *(name for label in proven for name in MARK_NAMES.get(label, ()))}
            for proven in cls.proven_labels(ending)
        ]

    def has_unknown_labels(self) -> bool:
        """Always False: the two results are bound to be worded differently, so that is no label."""
        return False
