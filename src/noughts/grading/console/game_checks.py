"""The table of a console game's checks. To add one, write one more function here."""

from noughts.grading.checks import Check, CheckTable
from noughts.grading.console.bad_moves import BadMoveChecks
from noughts.grading.console.ending_checks import EndingChecks
from noughts.grading.console.endings import Endings
from noughts.grading.console.environment_errors import environment_error
from noughts.grading.console.flaws import STATE_WORDS
from noughts.grading.console.games import PASSED, Game, quoted
from noughts.grading.console.last_move import shows_last_moves
from noughts.grading.console.program import Program
from noughts.grading.console.run_options import RunOptions
from noughts.grading.console.trial import play_trial_game


class Experiments:
    """The games that the checks share. Each is played when a check first asks for it."""

    def __init__(self, program: Program, options: RunOptions) -> None:
        self.program = program
        self._options = options
        # Not `cached_property`: in Python 3.11 its lock would make all students wait for one.
        self._trial: Game | Check | None = None
        self._endings: Endings | None = None

    @property
    def trial(self) -> Game | Check:
        """Four moves that went well, or the reason why none did."""
        self._trial = self._trial or play_trial_game(self.program, self._options)
        return self._trial

    @property
    def endings(self) -> Endings:
        """The won and drawn games. Only a check that needs `can_be_played` may ask."""
        assert isinstance(self.trial, Game)
        self._endings = self._endings or Endings(self.trial)
        return self._endings


CHECKS = CheckTable[Experiments]()


@CHECKS.check("runs")
def runs(experiments: Experiments) -> Check:
    """The program gets as far as asking for something."""
    for patient in (False, True):
        reply = experiments.program.run([], patient=patient).replies[0]
        if reply.is_waiting:
            return PASSED
    if not reply.is_broken:
        passed, headline = None, "It ends without asking for a move."
    elif reason := environment_error(reply.text):
        passed, headline = None, reason
    else:
        passed = False
        headline = f"The program {STATE_WORDS[reply.state]} before it asks for a move."
    return Check(passed, f"{headline}\n{quoted(reply.text)}".rstrip())


@CHECKS.check(None, needs=runs)
def can_be_played(experiments: Experiments) -> Check:
    """Two people's first moves show on a 3×3 board."""
    return experiments.trial if isinstance(experiments.trial, Check) else PASSED


@CHECKS.check("shows-board", needs=runs)
def shows_board(experiments: Experiments) -> Check:
    """Each move appears on a printed board, and so does the last."""
    first_moves = can_be_played(experiments)
    return shows_last_moves(experiments.endings) if first_moves.passed else first_moves


@CHECKS.check("wins", needs=can_be_played)
def wins(experiments: Experiments) -> Check:
    """Every line wins for the right player, and nothing else does."""
    return EndingChecks(experiments.endings).wins()


@CHECKS.check("draw", needs=can_be_played)
def draw(experiments: Experiments) -> Check:
    """A full board with no line ends the game, as a draw."""
    return EndingChecks(experiments.endings).draw()


@CHECKS.check("taken-cell", needs=can_be_played)
def taken_cell(experiments: Experiments) -> Check:
    """A move on a taken cell changes nothing, and the same player is asked again."""
    return BadMoveChecks(experiments.endings).taken_cell()


@CHECKS.check("out-of-range", needs=can_be_played)
def out_of_range(experiments: Experiments) -> Check:
    """A move off the board changes nothing, and the same player is asked again."""
    return BadMoveChecks(experiments.endings).out_of_range()


CHECK_IDS = CHECKS.ids


def check_program(program: Program, options: RunOptions) -> dict[str, Check]:
    """The checks that could be tried, by id and in order. A wrong command raises `ChildError`."""
    return CHECKS.run(Experiments(program, options))
