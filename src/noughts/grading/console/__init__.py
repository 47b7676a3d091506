"""Grading a console game for two people, without being told how to talk to it.

`builds` makes a command of the source, and `program` runs it. `input_format` finds by experiment
how it takes a move, `board_layout` how it draws a board, and `trial` proves both. `game_checks` is
the table of checks. `endings` plays the games of `scenarios`; `ending_checks`, `results`,
`last_move` and `bad_moves` judge them; and `flaws` puts what they find into words.
"""

from noughts.grading.console.builds import is_console_program
from noughts.grading.console.examiner import ConsoleExaminer
from noughts.grading.console.run_options import RunOptions

__all__ = ["ConsoleExaminer", "RunOptions", "is_console_program"]
