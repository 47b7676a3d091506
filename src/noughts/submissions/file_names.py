"""What the name of a file or a folder tells about it."""

import re
from pathlib import PurePath


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _suffixes(words: str) -> frozenset[str]:
    return frozenset(f".{word}" for word in words.split())


C_SUFFIXES = _suffixes("c cc cpp cxx c++ h hh hpp")
CLOSED_SUFFIXES = _suffixes("rar 7z")  # archives that we cannot open
DOCUMENT_SUFFIXES = _suffixes("pdf doc docx odt rtf pages ppt pptx")
PICTURE_SUFFIXES = _suffixes("png jpg jpeg gif")
# These are nobody's work, and only pictures are copied. They are named if there is nothing else.
SKIPPED_SUFFIXES = (
    CLOSED_SUFFIXES
    | DOCUMENT_SUFFIXES
    | PICTURE_SUFFIXES
    | _suffixes("heic mp4 mov mkv webm class exe o obj out pyc")
)
PROSE_SUFFIXES = _suffixes("txt md html htm")
# Alone in a class's folder, such a file is the teacher's or a tool's, and no submission.
DATA_SUFFIXES = _suffixes("csv tsv xlsx json xml toml yml yaml ini cfg log iml")

_CLUTTER = _word_set("__MACOSX __pycache__ venv site-packages node_modules CMakeFiles desktop.ini")
_BUILD_FILES = _word_set(
    "cmakelists.txt makefile pom.xml build.xml build.gradle package.json pyproject.toml gemfile"
)
_BUILD_SUFFIXES = _suffixes("sln csproj vcxproj cbp")
# A program with one of these in its name stands beside the work: it is a draft, a tool or a window.
_SIDE_WORDS = _word_set(
    """
    backup build compile copy debug demo draft example examples gradlew gui handout old run scratch
    starter template test tester tests
    """
)
# A name that ends in one of these is that of a part of a program.
_PART_WORDS = _word_set(
    """
    ai base board common computer config controller core engine helper helpers human lib logic
    minimax model models player players rules tools ui util utils view
    """
)
_COMMON_WORDS = _word_set(
    """
    a and app application assets assignment bin bot classes cli cmake code com console crosses
    cs50 data design dist doc docs driver edu files final game games gradle homework hw images
    img include index init instructions java lab libs licence license lists main makefile my
    nbproject new notes noughts org out output play program project python readme release report
    requirements res resources results rubric runner screenshot screenshots script scripts
    solution source src tac target submission submissions thumbs tic tictac tictactoe toe ttt
    txt upload work writeup
    """
)
_GENERIC_WORDS = _SIDE_WORDS | _PART_WORDS | _COMMON_WORDS


def is_clutter(name: str) -> bool:
    """Whether a tool, and not the student, made the file or folder of this name."""
    return name.startswith((".", "~$")) or name in _CLUTTER


def is_generic_name(stem: str) -> bool:
    """Whether anybody might give this name to part of a project, so that it names no student.

    >>> [is_generic_name(each) for each in ("TicTacToeGUI", "my_bot", "tictactoe_ann", "bot2")]
    [True, True, False, False]
    """
    return _GENERIC_WORDS.issuperset(_words(stem))


def is_assignment_name(stem: str) -> bool:
    """Whether a name is generic but for its numbers. Alone it names a task, and no student.

    >>> [is_assignment_name(each) for each in ("hw3", "Lab5Game", "team3")]
    [True, True, False]
    """
    return is_generic_name(re.sub(r"\d+", " ", stem))


def is_side_name(stem: str) -> bool:
    """Whether a program of this name is a draft, a tool or a window beside the work itself.

    >>> [is_side_name(each) for each in ("hw3_old", "GameGUI", "run", "game", "gui_chen")]
    [True, True, True, False, False]
    """
    return is_assignment_name(stem) and not _SIDE_WORDS.isdisjoint(_words(stem))


def is_part_name(stem: str) -> bool:
    """Whether a source file of this name, such as GameBoard or utils, is part of a program."""
    return not _PART_WORDS.isdisjoint(_words(stem)[-1:])


def is_build_file(name: str) -> bool:
    """Whether a file of this name tells a tool how to build the project around it."""
    return name.lower() in _BUILD_FILES or PurePath(name).suffix.lower() in _BUILD_SUFFIXES


def is_scaffolding(stem: str) -> bool:
    """Whether a source file of this name tests or launches the work, and is not the work."""
    words = _words(stem)
    is_test = "test" in words[:1] or "test" in words[-1:]
    return is_test or stem in ("runner", "setup", "conftest", "__init__")


def _words(stem: str) -> list[str]:
    """The words of a name in snake_case or CamelCase, in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", stem)
    return re.findall(r"[^\W_]+", spaced.lower())


def without_forbidden_characters(name: str) -> str:
    """A file's name with `_` for each character that some system forbids, slashes included."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)
