"""What Noughts must know of a language to grade programs that are written in it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from noughts.submissions.languages.outline import Outline
from noughts.submissions.languages.project import Launch, Project
from noughts.submissions.languages.tools import Version

STUBS = Path(__file__).with_name("stubs")
ANOTHER_COMPILER = (
    "It does not compile with {version}, but it may with the student's own compiler. "
    "Try it with that one, or with a newer one."
)
ANOTHER_SYSTEM = (
    "It is written for another operating system, and does not run with {version} on this one. "
    "Grade it on the student's kind of computer."
)
NEEDS_A_LIBRARY = (
    "It needs a library or a file that this computer does not have for {version}. "
    "If the course allows it, install it and grade again."
)
OPENS_A_WINDOW = (
    "It opens a window, so a person must try it: grade with --play and the student's name."
)
NEEDS_A_TOOLKIT = (
    "It opens a window with a library that {version} does not have here, so a person must try it. "
    "Install that library, and grade with --play and the student's name. "
    "If it must be named to the compiler, give the whole command with --run."
)


class Feature(NamedTuple):
    """Something that a release added to a language, and a pattern that finds a use of it."""

    release: str
    name: str
    pattern: str


class Language(ABC):
    """How to recognise, build and start a program, and how to tell whose fault an error is."""

    name: str
    suffixes: tuple[str, ...]
    header_suffixes: tuple[str, ...] = ()
    tools: str  # a pattern for the names of its compilers and interpreters
    comments_and_strings = r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"""
    main_pattern = ""  # what the code of a file has if it can be started; by default any can
    crash_pattern = r"(?!)"  # what a crash prints, where that is the only sign of it
    window_pattern = r"(?!)"  # what the code of a file has if it opens a window
    features: tuple[Feature, ...] = ()
    has_classes = True
    library_classes = r"(?!)"  # a pattern for usual parents that hold no method of a student's

    def code(self, source: str) -> str:
        """A source file with a space for each comment, and with its strings emptied."""
        return re.sub(self.comments_and_strings, _emptied, source)

    def is_main(self, source: str) -> bool:
        """Whether a program can start from this file."""
        return bool(re.search(self.main_pattern, self.code(source)))

    @abstractmethod
    def uses(self, source: str) -> set[str]:
        """The names, without endings, of the files and folders that this file may need."""

    @abstractmethod
    def outline(self, source: str) -> Outline:
        """What this file defines. One that does not parse raises `UnreadableSourceError`."""

    @abstractmethod
    def version(self) -> Version:
        """The version of the compiler or interpreter that is installed."""

    @abstractmethod
    def build(self, project: Project, main: Path) -> Launch:
        """Make the program ready to start, with its pauses skipped unless it is played by hand.

        This raises `NoToolError` if the language is not installed, and `BuildError` if the source
        is refused.
        """

    def environment(self, *, by_hand: bool = False) -> Mapping[str, str]:
        """The variables for a program, whichever command starts it. `by_hand` keeps its pauses."""
        return {}

    def explain_crash(self, output: str) -> str | None:
        """Why a crash in this language may be the computer's doing, or None if it is not."""
        return None

    def explain_new_feature(self, text: str) -> str | None:
        """The note for code, or an error that quotes it, if it is too new for this computer."""
        used = (each for each in self.features if re.search(each.pattern, text, re.M))
        notes = (self.explain_if_too_new(each.name, each.release) for each in used)
        return next(filter(None, notes), None)

    def explain_if_too_new(self, what: str, release: str) -> str | None:
        """The note for using something that a release added, if the installed one is older."""
        if not self.version().is_before(release):
            return None
        return (
            f"It uses {what}, which needs {self.version().tool} {release}. "
            f"This computer has {self.version()}. Install a newer one, and grade again."
        )

    def explain_unknown_name(self, name: str) -> str:
        """The note for a name that the language's own library does not have on this computer."""
        return (
            f"It uses `{name}`, which {self.version()} does not have here. That may be from a "
            "newer version, or for another system. Install the student's version, and grade again."
        )

    def explain(self, reason: str) -> str:
        """One of the reasons above, with the installed version filled in."""
        return reason.format(version=self.version())


def _emptied(comment_or_string: re.Match[str]) -> str:
    first = comment_or_string[0][0]
    return 2 * first if first in "\"'`" else " "
