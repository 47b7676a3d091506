"""The ways in which a user's program can fail to answer, as data, and the words for each.

Code decides by a failure's kind and fields. Nothing reads the sentences, so any may be reworded.
"""

from enum import StrEnum, auto
from typing import Any, NamedTuple, Self


class FailureKind(StrEnum):
    """What went wrong. `WORDING` shows which fields of a `Failure` each kind uses."""

    # There is nothing to ask for a move.
    NO_BOT = auto()
    DOES_NOT_PARSE = auto()
    NO_MOVE_FUNCTION = auto()
    MISSPELT_MOVE_FUNCTION = auto()
    WRONG_PARAMETERS = auto()
    SEVERAL_PLAYER_CLASSES = auto()
    # It crashed.
    RAISED = auto()
    CALLED_EXIT = auto()
    CALLED_INPUT = auto()
    CALLED_BREAKPOINT = auto()
    OUT_OF_MEMORY = auto()
    PROCESS_FAILED = auto()
    # It was too slow.
    MOVE_TIMED_OUT = auto()
    COMMAND_TIMED_OUT = auto()
    CALL_TIMED_OUT = auto()
    INTERRUPTED = auto()
    TOO_MANY_TIMEOUTS = auto()
    # Its answer was wrong.
    ILLEGAL_MOVE = auto()
    RETURNED_NONE = auto()
    RETURNED_NO_MOVE = auto()
    ENGINE_ERROR = auto()
    ENGINE_GAVE_NO_MOVE = auto()
    ENGINE_GAVE_NO_OK = auto()
    ENGINE_GAVE_OTHER_CELL = auto()


class Failure(NamedTuple):
    """One failure of a program. It crosses from a bot's process to ours as a JSON list."""

    kind: FailureKind
    detail: str = ""  # what is quoted: an exception's message, a wrong answer or a name
    error_type: str = ""  # the name of an exception's class
    command: str = ""  # what a Gomocup engine was asked
    limit: float = 0  # the seconds, or the number of timeouts, that were allowed
    where: str | None = None  # such as "bot.py, line 12"
    traceback: str = ""  # the calls in the user's own files that led there, safe to print

    @classmethod
    def from_json(cls, fields: list[Any]) -> Self:
        """The failure that `json.dumps` wrote as this list."""
        return cls(FailureKind(fields[0]), *fields[1:])

    @property
    def is_timeout(self) -> bool:
        """Whether the program was asked something, and ran out of time."""
        return self.kind in (
            FailureKind.MOVE_TIMED_OUT,
            FailureKind.COMMAND_TIMED_OUT,
            FailureKind.CALL_TIMED_OUT,
        )

    @property
    def is_bad_move(self) -> bool:
        """Whether a bot did answer, though not with a legal move."""
        return self.kind in (
            FailureKind.ILLEGAL_MOVE,
            FailureKind.RETURNED_NONE,
            FailureKind.RETURNED_NO_MOVE,
        )

    def is_exception(self, error_type: type[Exception]) -> bool:
        """Whether the user's file raised an exception of exactly this class."""
        return self.kind is FailureKind.RAISED and self.error_type == error_type.__name__


class FailureError(Exception):
    """Carries a `Failure` up to the code that knows whose it is."""

    def __init__(self, failure: Failure, *, is_reusable: bool = False) -> None:
        super().__init__(failure)
        self.failure = failure
        self.is_reusable = is_reusable  # whether the program's process is fit for another game


WORDING = {
    FailureKind.NO_BOT: "cannot play. {detail}",
    FailureKind.DOES_NOT_PARSE: "does not parse: {error}",
    FailureKind.NO_MOVE_FUNCTION: (
        "defines no choose_move(board), Player subclass or minimax(board)"
    ),
    FailureKind.MISSPELT_MOVE_FUNCTION: (
        "defines no choose_move(board); rename {detail} to choose_move"
    ),
    FailureKind.WRONG_PARAMETERS: "has a choose_move that cannot be called as choose_move(board)",
    FailureKind.SEVERAL_PLAYER_CLASSES: "defines several Player classes, {detail}; keep one",
    FailureKind.RAISED: "raised {error}",
    FailureKind.CALLED_EXIT: "called sys.exit()",
    FailureKind.CALLED_INPUT: "called input(), but a bot has no keyboard",
    FailureKind.CALLED_BREAKPOINT: "called breakpoint(), but a bot has no debugger",
    FailureKind.OUT_OF_MEMORY: "ran out of memory",
    FailureKind.PROCESS_FAILED: "{detail}",
    FailureKind.MOVE_TIMED_OUT: "timed out: no move within {limit:g} s",
    FailureKind.COMMAND_TIMED_OUT: "timed out: no answer to {command} within {limit:g} s",
    FailureKind.CALL_TIMED_OUT: "gave no answer within {limit:g} s",
    FailureKind.INTERRUPTED: "timed out",
    FailureKind.TOO_MANY_TIMEOUTS: "was not asked to play, after {limit:g} timeouts",
    FailureKind.ILLEGAL_MOVE: "made an illegal move: {detail}",
    FailureKind.RETURNED_NONE: (
        "returned None, not a (row, column) pair; perhaps it ended without reaching a return"
    ),
    FailureKind.RETURNED_NO_MOVE: "returned {detail}, not a (row, column) pair of whole numbers",
    FailureKind.ENGINE_ERROR: "answered {detail}",
    FailureKind.ENGINE_GAVE_NO_MOVE: "answered {detail}, not a move as x,y",
    FailureKind.ENGINE_GAVE_NO_OK: "answered {detail}, not OK to {command}",
    FailureKind.ENGINE_GAVE_OTHER_CELL: "answered {detail}, not that cell to {command}",
}


def describe(failure: Failure) -> str:
    """A failure in words, as the rest of a sentence that starts with the program's name.

    >>> describe(Failure(FailureKind.RAISED, "division by zero", "ZeroDivisionError"))
    'raised ZeroDivisionError: division by zero'
    """
    error = f"{failure.error_type}: {failure.detail}" if failure.detail else failure.error_type
    return WORDING[failure.kind].format(error=error, **failure._asdict()).rstrip(".")
