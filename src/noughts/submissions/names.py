"""What the name of a file or a folder tells about it."""

import re


def _set(words: str, prefix: str = "") -> frozenset[str]:
    return frozenset(prefix + each for each in words.split())


def _suffixes(words: str) -> frozenset[str]:
    return _set(words, ".")


C_FAMILY = _suffixes("c cc cpp cxx c++ h hh hpp")
CODE = C_FAMILY | _suffixes(
    "py java js mjs ts rb go rs cs kt scala swift php pl lua hs ml rkt scm lisp r jl dart pas sh"
)
# No program needs these, so they are not copied. They are named if there is nothing else.
NOT_COPIED = _suffixes(
    "pdf doc docx odt rtf pages ppt pptx png jpg jpeg heic gif mp4 mov mkv webm "
    "rar 7z tar tgz class exe o obj out pyc"
)
PROSE = _suffixes("txt md html htm")
TEACHERS = _suffixes("csv tsv xlsx json xml toml yml yaml ini cfg log iml")  # never a student's row

_CLUTTER = _set("__MACOSX __pycache__ venv site-packages node_modules CMakeFiles desktop.ini")
_STOCK_WORDS = _set(
    """
    a ai and app application assets assignment backup base bin board bot build classes cli cmake
    code com common computer config console controller copy core crosses cs50 data debug demo
    design dist doc docs draft driver edu engine example examples files final game games gradle
    gradlew gui handout helper helpers homework human hw images img include index init instructions
    java lib libs licence license lists logic main makefile minimax model models my nbproject new
    notes noughts old org out output play player players program project python readme release
    report requirements res resources results rubric rules run runner scratch screenshot
    screenshots script scripts solution source src starter tac target template test tester tests
    submission submissions thumbs tic tictac tictactoe toe tools ttt txt ui upload util utils view
    work writeup
    """
)


def is_clutter(name: str) -> bool:
    """Whether a tool made it, and not the student."""
    return name.startswith((".", "~$")) or name in _CLUTTER


def is_stock(stem: str) -> bool:
    """Whether anybody might give this name to part of a project, so that it names no student.

    >>> [is_stock(stem) for stem in ("TicTacToeGUI", "my_bot", "tictactoe_ann", "bot2")]
    [True, True, False, False]
    """
    return _STOCK_WORDS.issuperset(_words(stem))


def is_scaffolding(stem: str) -> bool:
    """Whether a source file of this name tests or launches the work, and is not the work."""
    words = _words(stem)
    return stem in ("runner", "setup", "conftest", "__init__") or "test" in words[:1] + words[-1:]


def _words(stem: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", stem)
    return re.findall(r"[^\W_]+", spaced.lower())


def safe(name: str) -> str:
    """A name that any system can give a file, and that leads nowhere else."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)
