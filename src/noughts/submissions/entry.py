"""Which of a submission's Python files is asked for moves, if any."""

from pathlib import Path
from typing import Literal

from noughts.submissions import names
from noughts.submissions.copies import Submission
from noughts.submissions.sources import Source, not_helpers, read_source


def python_entry(submission: Submission) -> tuple[Literal["cs50", "bot"], Path] | None:
    """The CS50 file or the bot in a submission. A game for people is neither."""
    sources = [read_source(each) for each in submission.files if each.suffix.lower() == ".py"]
    if cs50 := [each for each in sources if each.is_cs50]:
        return "cs50", min(cs50, key=_likeliest).path
    # A game for people may well have a choose_move or a minimax, for a board of its own.
    is_game = any(s.is_interactive for s in sources if not names.is_scaffolding(s.path.stem))
    if bots := [s for s in sources if s.has_entry and (s.knows_board or not is_game)]:
        return "bot", min(not_helpers(bots), key=_likeliest).path
    return None


def _likeliest(source: Source) -> tuple[object, ...]:
    """Work that was done comes before a starter file, and the assignment's name before others."""
    path = source.path
    return source.is_starter, path.name != "tictactoe.py", source.is_broken, len(path.parts)
