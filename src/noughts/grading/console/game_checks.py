"""The checks of a console game that has been built."""

from noughts.grading.checks import Check
from noughts.grading.console.bad_moves import BadMoveChecks
from noughts.grading.console.endings import EndingChecks
from noughts.grading.console.environment_errors import environment_error
from noughts.grading.console.flaws import STATE_WORDS
from noughts.grading.console.games import PASSED, Game, quoted, words
from noughts.grading.console.input_format import FORMS, InputFormatSearch
from noughts.grading.console.program import Program, Transcript
from noughts.grading.console.run_options import RunOptions, typed
from noughts.grading.console.scenarios import Moves, draws, line_wins

CHECK_IDS = ("runs", "shows-board", "wins", "draw", "taken-cell", "out-of-range")


def check_program(program: Program, options: RunOptions) -> dict[str, Check]:
    """The checks that could be tried, by id and in order. A wrong command raises `ChildError`."""
    runs = _check_runs(program)
    if not runs.passed:
        return {"runs": runs}
    trial = _play_trial_game(program, options)
    if isinstance(trial, Check):
        return {"runs": runs, "shows-board": trial}
    endings = EndingChecks(trial)
    bad_moves = BadMoveChecks(trial, max(endings.longest_game(), _trial_moves(), key=len))
    return {
        "runs": runs,
        "shows-board": PASSED,
        "wins": endings.wins(),
        "draw": endings.draw(),
        "taken-cell": bad_moves.taken_cell(),
        "out-of-range": bad_moves.out_of_range(),
    }


def _play_trial_game(program: Program, options: RunOptions) -> Game | Check:
    """Four moves that the program shows as two people's, or the reason why there are none."""
    moves = _trial_moves()
    undecided = None
    for input_format in InputFormatSearch(program, options):
        game = Game.play(program, input_format, map(input_format.typed, moves))
        if (done := game.moves_followed(moves)) == len(moves):
            return game
        if not undecided:
            undecided = game.undecided(done + 1, "It does not seem to let two people take turns.")
    if undecided:
        return undecided
    if check := _plays_without_board(program, options):
        return check
    attempt = [typed(options.move or "{number}", move) for move in moves]
    screen = program.run([*options.answers, *attempt]).screen
    why = environment_error(screen) or "Noughts found no way to make a move show on a 3×3 board."
    return Check(None, f"{why}\nOne attempt, with the input «marked»:\n{quoted(screen, 60)}")


def _plays_without_board(program: Program, options: RunOptions) -> Check | None:
    """A failure, if a line ends the game just when it should, yet no board was ever printed."""
    for form in [options.move] if options.move else FORMS[:6]:
        won = [*options.answers, *(typed(form, move) for move in line_wins()[0])]
        unfinished = [*options.answers, *(typed(form, move) for move in draws()[0][:5])]
        if (
            _shows_only_words(program.run(won), should_end=True)
            and _shows_only_words(program.run(unfinished), should_end=False)
            and _shows_only_words(program.run(won), should_end=True)
        ):
            screen = quoted(program.run(won).screen)
            return Check(False, f"It plays a game without ever printing the board.\n{screen}")
    return None


def _shows_only_words(run: Transcript, *, should_end: bool) -> bool:
    """Whether a run takes every move, prints no board, and ends just if it should."""
    last = run.replies[-1]
    lines = [line for reply in run.replies[-5:] for line in reply.text.splitlines()]
    is_all_words = all(words(line) and "|" not in line for line in lines if line.strip())
    took_every_entry = len(run.replies) > len(run.entries) and not last.is_broken
    return took_every_entry and is_all_words and last.is_waiting != should_end


def _trial_moves() -> Moves:
    """Four moves that end no game."""
    return draws()[0][:4]


def _check_runs(program: Program) -> Check:
    """The check `runs`: whether the program gets as far as asking for something."""
    for patient in (False, True):
        reply = program.run([], patient=patient).replies[0]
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
