"""The trials: a few moves that prove that we can play a program on 3×3, and against whom."""

from typing import NamedTuple

from noughts.grading.checks import Check
from noughts.grading.console.computer.sparring import plays_computer
from noughts.grading.console.environment_errors import environment_error
from noughts.grading.console.flaws import EXPECT_BOARD, STATE_WORDS, Flaw, FlawKind, describe
from noughts.grading.console.games import PASSED, Game, combine, quoted
from noughts.grading.console.input_format import FORMS, InputFormat, InputFormatSearch, is_too_slow
from noughts.grading.console.program import Program, Transcript
from noughts.grading.console.questions import other_opponents
from noughts.grading.console.run_options import RunOptions, typed
from noughts.grading.console.scenarios import draws, line_wins, trial_moves
from noughts.grading.console.vocabulary import NAMES, could_be_row, words
from noughts.rules import Move

# What Enter sends. A program that reads single characters, and was written on Windows, may count on
# getting both of CR and LF.
LINE_ENDS = "\n", "\r\n"
MAX_RUNS = 160, 30  # of the program, to spend on the likelier line end and on the other
SILENT_LINES = 5  # more than a program would read before it said anything
MAX_RUNS_FOR_OTHER = 30  # on another item of a menu, once the form of a move is known
TOO_SLOW = Check(
    None,
    "It takes too long to answer for Noughts to find out how to play it. "
    "State that with --move and --answer, or play it by hand.",
)


class Trials(NamedTuple):
    """The ways in which a program was found to play."""

    two_people: Game | None = None  # four moves that went well
    computer: InputFormat | None = None
    problem: Check | None = None  # the failed or undecided check that says why there is neither


def play_trials(program: Program, options: RunOptions) -> Trials:
    """Find out how to play a program: as two people, against its computer, or both."""
    first_problem = None
    line_ends = reversed(LINE_ENDS) if _answers_no_line(program) else LINE_ENDS
    for line_end, max_runs in zip(line_ends, MAX_RUNS, strict=True):
        program.line_end = line_end
        found = _search(program, options, max_runs)
        if not found.problem and (input_format := _format_of(found)):
            return _with_other_opponent(program, found, input_format, len(options.answers))
        if found.problem and found.problem.passed is False:
            return found
        first_problem = first_problem or found.problem
    program.line_end = "\n"
    if is_too_slow(program):
        first_problem = first_problem or TOO_SLOW
    problem = first_problem or _plays_without_board(program, options) or _no_way(program, options)
    return Trials(problem=problem)


def _answers_no_line(program: Program) -> bool:
    """Whether a program says nothing to several lines, as if it waits for the first one's CR."""

    def is_silent(run: Transcript) -> bool:
        return not any(reply.text for reply in run.replies[1:])

    def next_entry(run: Transcript) -> str | None:
        return "1" if is_silent(run) and len(run.entries) < SILENT_LINES else None

    run = program.converse(next_entry)
    return is_silent(run) and len(run.entries) == SILENT_LINES


def _search(program: Program, options: RunOptions, max_runs: int) -> Trials:
    """The first way to play that is found in so many runs, or else the first problem."""
    first_problem = None
    search = InputFormatSearch(program, options, max_runs)
    for input_format in search:
        game = _play(program, input_format)
        check = game.confirmed(_judge_trial)
        if check.passed:
            return Trials(two_people=_with_names(game))
        if check.passed is False:
            return Trials(problem=combine([check]))
        if plays_computer(program, input_format):
            return Trials(computer=input_format)
        first_problem = first_problem or check
    if search.filled_column:
        return Trials(problem=_failed(FlawKind.MOVE_FILLS_COLUMN, search.filled_column))
    return Trials(problem=first_problem)


def _format_of(trials: Trials) -> InputFormat | None:
    return trials.two_people.input_format if trials.two_people else trials.computer


def _with_other_opponent(program: Program, found: Trials, known: InputFormat, given: int) -> Trials:
    """Add the other way to play, if a menu offers it after the `given` answers of the teacher."""
    for answers in other_opponents(program, known.answers):
        if len(answers) > given:
            other = _search(program, RunOptions(None, known.form, answers), MAX_RUNS_FOR_OTHER)
            both = Trials(found.two_people or other.two_people, found.computer or other.computer)
            if both.two_people and both.computer:
                return both
    return found


def _play(program: Program, input_format: InputFormat) -> Game:
    return Game.play(program, input_format, map(input_format.typed, trial_moves()))


def _judge_trial(game: Game) -> Check:
    """Passed if the program shows the moves as two people's, on a board of just nine cells."""
    moves = trial_moves()
    if all([{move}] == game.taken_cells(n)[-1:] for n, move in enumerate(moves, start=1)):
        return game.failed(2, moves[:2], Flaw(FlawKind.MOVES_ARE_FORGOTTEN), EXPECT_BOARD)
    if (done := game.moves_followed(moves)) < len(moves):
        if not (reply := game.reply(done + 1)).is_waiting:  # our opening answers may be why
            return game.undecided(done + 1, f"It {STATE_WORDS[reply.state]} at move {done + 1}.")
        return game.undecided(
            done + 1,
            "Noughts could not follow it as a game for two people, or against the computer.",
        )
    for cell in (Move(3, 0), Move(0, 3)):
        beyond = Game.play(game.program, game.input_format, [typed(game.input_format.form, cell)])
        if _marks_a_tenth_cell(beyond, game):
            return beyond.undecided(1, "Its board is larger than 3×3.")
    return PASSED


def _marks_a_tenth_cell(beyond: Game, trial: Game) -> bool:
    """Whether a first move past the third row or column is drawn, and outside the nine cells."""
    marks = trial.marks(2, trial_moves()[:2]) or ()

    def marks_drawn(game: Game) -> int:
        rows = [line for line in game.reply(1).text.splitlines() if could_be_row(line)]
        return sum(row.count(mark) for row in rows for mark in marks)

    reads_as_a_move = words(beyond.reply(1).text) <= words(trial.reply(1).text)
    is_outside = not any(beyond.taken_cells(1))
    return reads_as_a_move and is_outside and marks_drawn(beyond) >= max(marks_drawn(trial), 1)


def _with_names(trial: Game) -> Game:
    """The trial game, with a name for each opening answer that turns out to be a player's name.

    A player called 1 or X would make it hard to tell who is named as the winner.
    """
    won = line_wins()[0]
    for at, answer in enumerate(trial.input_format.answers):
        if answer in NAMES or len(answer) > 1:
            continue
        answers, name = list(trial.input_format.answers), NAMES[at % len(NAMES)]
        answers[at] = name
        named = trial.input_format._replace(answers=tuple(answers))
        game = Game.play(trial.program, named, map(named.typed, won))
        marks = game.marks(4, won[:4]) or ()
        has_same_marks = set(marks) == set(trial.marks(2, trial_moves()[:2]) or ())
        if has_same_marks and any(name.lower() in each.text.lower() for each in game.replies):
            with_name = _play(trial.program, named)
            if with_name.moves_followed(trial_moves()) == len(trial_moves()):
                trial = with_name
    return trial


def _plays_without_board(program: Program, options: RunOptions) -> Check | None:
    """A failure, if a line ends the game just when it should, yet no board was ever printed."""
    for form in [options.move] if options.move else FORMS[:6]:
        won = [*options.answers, *(typed(form, move) for move in line_wins()[0])]
        unfinished = [*options.answers, *(typed(form, move) for move in draws()[0][:5])]
        if (
            _shows_only_words(program.run(won), should_end=True)
            and _shows_only_words(program.run(unfinished), should_end=False)
            and _shows_only_words(again := program.run(won), should_end=True)
        ):
            return _failed(FlawKind.NO_BOARD, again)
    return None


def _shows_only_words(run: Transcript, *, should_end: bool) -> bool:
    """Whether a run takes every move, prints no board, and ends just if it should."""
    last = run.replies[-1]
    lines = [line for reply in run.replies[-5:] for line in reply.text.splitlines()]
    is_all_words = all(words(line) and "|" not in line for line in lines if line.strip())
    took_every_entry = len(run.replies) > len(run.entries) and not last.is_broken
    return took_every_entry and is_all_words and last.is_waiting != should_end


def _failed(kind: FlawKind, run: Transcript) -> Check:
    return Check(False, f"{describe(Flaw(kind))}\nWith the input «marked»:\n{quoted(run.screen)}")


def _no_way(program: Program, options: RunOptions) -> Check:
    """The undecided check for a program that we could not play, with one attempt to read."""
    attempt = [typed(options.move or "{number}", move) for move in trial_moves()]
    screen = program.run([*options.answers, *attempt]).screen
    why = environment_error(screen) or "Noughts found no way to make a move show on a 3×3 board."
    return Check(None, f"{why}\nOne attempt, with the input «marked»:\n{quoted(screen, 60)}")
