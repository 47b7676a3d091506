"""The table of the languages that a console game may be written in.

To add one, write a subclass of `Language` in a file of its own, and list it here. What it puts in
place of pauses, and of libraries from students' own computers, goes in the folder `stubs`.
If its blocks are in braces, `braces.read_outline` finds most of what a file defines.
"""

from pathlib import PurePath

from noughts.submissions.languages.c import C, Cpp
from noughts.submissions.languages.csharp import CSharp
from noughts.submissions.languages.java import Java
from noughts.submissions.languages.javascript import JavaScript
from noughts.submissions.languages.language import Language
from noughts.submissions.languages.python import Python
from noughts.submissions.languages.ruby import Ruby

__all__ = ["CODE_SUFFIXES", "LANGUAGES", "Language", "language_of"]

LANGUAGES: tuple[Language, ...] = (Python(), Java(), C(), Cpp(), CSharp(), JavaScript(), Ruby())
# The endings of all source files: in those languages, and in others, which need the option --run.
CODE_SUFFIXES = frozenset(
    [suffix for each in LANGUAGES for suffix in each.suffixes + each.header_suffixes]
    + str.split(".ts .go .rs .kt .scala .swift .php .pl .lua .hs .ml .rkt .scm .lisp .r .jl")
    + str.split(".dart .pas .sh")
)


def language_of(file_name: str) -> Language | None:
    """The language of a source file, by the ending of its name.

    >>> language_of("Game.JAVA").name, language_of("notes.txt")
    ('Java', None)
    """
    suffix = PurePath(file_name).suffix.lower()
    return next(
        (each for each in LANGUAGES if suffix in each.suffixes + each.header_suffixes), None
    )
