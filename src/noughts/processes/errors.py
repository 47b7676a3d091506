"""What can go wrong with a child process: its own failures, and this computer's."""

from noughts.rules import NoughtsError

NO_THREAD = "no room for one more thread"


class ChildError(NoughtsError):
    """The child gave no answer. The message says what it did instead, as "closed its output"."""


class ChildTimeoutError(ChildError):
    """The child did not answer in time."""


class ChildMemoryError(ChildError):
    """The child has outgrown its memory, on a system that does not stop it from doing so."""

    def __str__(self) -> str:
        return "ran out of memory"


class ChildKilledError(ChildError):
    """The child was killed, and not by us. The system does that when it runs short of memory."""


class ChildStoppedError(ChildError):
    """The child gave no answer because we stopped it."""

    def __str__(self) -> str:
        return "was stopped"


class MachineError(NoughtsError):
    """This computer is short of something that a child needs. That is never the child's fault."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return (
            f"This computer could not run another process: {self.reason}. No player is to blame. "
            "Close other programs, or run fewer jobs at once."
        )
