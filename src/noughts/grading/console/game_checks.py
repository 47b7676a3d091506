"""The table of a console game's checks. To add one, write one more function here."""

from typing import NamedTuple

from noughts.grading.checks import Check, CheckTable
from noughts.grading.console.computer.judge import ComputerJudge
from noughts.grading.console.computer.sparring import Sparring, ways_to_begin
from noughts.grading.console.environment_errors import environment_error
from noughts.grading.console.flaws import STATE_WORDS
from noughts.grading.console.games import PASSED, quoted
from noughts.grading.console.program import Program
from noughts.grading.console.run_options import RunOptions
from noughts.grading.console.trial import Trials, play_trials
from noughts.grading.console.two_people import TwoPeopleJudge

SCORED_IDS = "runs", "shows-board", "wins", "draw", "taken-cell", "out-of-range"  # with no rubric
ENDS_UNASKED = "It ends without asking for a move."
DOES_NOTHING = Check(
    None, f"{ENDS_UNASKED} It prints nothing: is it empty, or is its main function never called?"
)


class Experiments:
    """The games that the checks share. Each is played when a check first asks for it."""

    def __init__(self, program: Program, options: RunOptions) -> None:
        self.program = program
        self._options = options
        # Not `cached_property`: in Python 3.11 its lock would make all students wait for one.
        self._trials: Trials | None = None
        self._two_people: TwoPeopleJudge | None = None
        self._computer: ComputerJudge | None = None

    @property
    def trials(self) -> Trials:
        """The ways in which the program plays, or the reason why none was found."""
        self._trials = self._trials or play_trials(self.program, self._options)
        return self._trials

    @property
    def judge(self) -> TwoPeopleJudge | ComputerJudge:
        """The judge of the rules: in the game for two people if there is one, as it shows more."""
        if not self.trials.two_people:
            return self.computer
        self._two_people = self._two_people or TwoPeopleJudge(self.trials.two_people)
        return self._two_people

    @property
    def computer(self) -> ComputerJudge:
        """The judge of the computer's play. Only a check that needs `has_computer` may ask."""
        assert self.trials.computer
        if not self._computer:
            formats = ways_to_begin(self.program, self.trials.computer)
            self._computer = ComputerJudge(Sparring(self.program, formats))
        return self._computer


CHECKS = CheckTable[Experiments]()


@CHECKS.check("runs")
def runs(experiments: Experiments) -> Check:
    """The program gets as far as asking for something."""
    for patient in (False, True):
        reply = experiments.program.run([], patient=patient).replies[0]
        if reply.is_waiting:
            return PASSED
    if not reply.is_broken:
        if not reply.text.strip():
            return DOES_NOTHING
        passed, headline = None, ENDS_UNASKED
    elif reason := environment_error(reply.text):
        passed, headline = None, reason
    else:
        passed = False
        headline = f"The program {STATE_WORDS[reply.state]} before it asks for a move."
    return Check(passed, f"{headline}\n{quoted(reply.text)}".rstrip())


@CHECKS.check(None, needs=runs)
def can_be_played(experiments: Experiments) -> Check:
    """The first moves show on a 3×3 board."""
    return experiments.trials.problem or PASSED


@CHECKS.check(None, needs=can_be_played)
def has_computer(experiments: Experiments) -> Check:
    """A person can play against the computer."""
    return Check(bool(experiments.trials.computer))


@CHECKS.check("shows-board", needs=runs)
def shows_board(experiments: Experiments) -> Check:
    """Each move appears on a printed board, and so does the last."""
    return experiments.trials.problem or experiments.judge.shows_board()


@CHECKS.check("wins", needs=can_be_played)
def wins(experiments: Experiments) -> Check:
    """Every line wins for the right player, and nothing else does."""
    return experiments.judge.wins()


@CHECKS.check("draw", needs=can_be_played)
def draw(experiments: Experiments) -> Check:
    """A full board with no line ends the game, as a draw."""
    return experiments.judge.draw()


@CHECKS.check("taken-cell", needs=can_be_played)
def taken_cell(experiments: Experiments) -> Check:
    """A move on a taken cell changes nothing, and the same player is asked again."""
    return experiments.judge.bad_moves.taken_cell()


@CHECKS.check("out-of-range", needs=can_be_played)
def out_of_range(experiments: Experiments) -> Check:
    """A move off the board changes nothing, and the same player is asked again."""
    return experiments.judge.bad_moves.out_of_range()


@CHECKS.check("bad-text", needs=can_be_played)
def bad_text(experiments: Experiments) -> Check:
    """A letter typed for a number is refused, with no crash and no endless loop."""
    return experiments.judge.bad_moves.letter()


@CHECKS.check("x-starts", needs=can_be_played)
def x_starts(experiments: Experiments) -> Check:
    """The first move is X's."""
    marks = [mark.strip("'\" _").upper() for mark in experiments.judge.first_marks()]
    if set(marks) == {"X"}:
        return PASSED
    if marks.count("O") + marks.count("0") < 2:
        return Check(None, "Its marks are not X and O, so Noughts cannot tell who starts.")
    how_often = "sometimes" if "X" in marks else "always"
    return Check(False, f"The first move is {how_often} O's, and not X's.")


@CHECKS.check("computer-moves", needs=has_computer)
def computer_moves(experiments: Experiments) -> Check:
    """The computer makes one move a turn, on a free cell, while the game is open."""
    return experiments.computer.computer_moves()


@CHECKS.check("computer-blocks", needs=has_computer)
def computer_blocks(experiments: Experiments) -> Check:
    """The computer takes a win in one move, and otherwise blocks a single threat."""
    return experiments.computer.computer_blocks()


@CHECKS.check("never-loses", needs=has_computer)
def never_loses(experiments: Experiments) -> Check:
    """No game is found that the computer loses."""
    return experiments.computer.never_loses()


class ProgramChecks(NamedTuple):
    """The checks that could be tried, by id and in order: those that count, and the others."""

    scored: dict[str, Check]
    advice: dict[str, Check]


def check_program(program: Program, options: RunOptions) -> ProgramChecks:
    """Try every check that applies. A wrong command raises `ChildError`."""
    experiments = Experiments(program, options)
    checks = CHECKS.run(experiments)
    only_plays_computer = "computer-moves" in checks and not experiments.trials.two_people
    scored_ids = [*SCORED_IDS, "computer-moves"] if only_plays_computer else SCORED_IDS
    scored = {name: checks.pop(name) for name in scored_ids if name in checks}
    return ProgramChecks(scored, checks)
