"""Which of a submission's Python files is asked for moves, if any."""

from pathlib import Path
from typing import Literal

from noughts.submissions.copies import Submission
from noughts.submissions.file_names import is_scaffolding
from noughts.submissions.sources import Source, main_sources, read_source


def python_entry(submission: Submission) -> tuple[Literal["cs50", "bot"], Path] | None:
    """The CS50 file or the bot in a submission. A game for people is neither."""
    sources = [read_source(each) for each in submission.files if each.suffix.lower() == ".py"]
    if cs50 := [each for each in sources if each.is_cs50]:
        return "cs50", min(cs50, key=_preference).path
    # A game for people may well have a choose_move or a minimax, for a board of its own.
    is_game = any(each.is_interactive for each in sources if not is_scaffolding(each.path.stem))
    bots = [
        each for each in sources if each.has_move_function and (each.uses_our_board or not is_game)
    ]
    if bots:
        return "bot", min(main_sources(bots), key=_preference).path
    return None


def _preference(source: Source) -> tuple[object, ...]:
    """A sort key: written work before a starter file, and the assignment's name before others."""
    path = source.path
    return source.is_starter, path.name != "tictactoe.py", source.is_broken, len(path.parts)
