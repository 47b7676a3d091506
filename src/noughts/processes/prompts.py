"""Telling from a program's output alone whether it is asking for a line."""

import re
from typing import NamedTuple

TERMINAL_CODES = re.compile(r"\x1b(\[[0-9;?]*[ -/]*[@-~]|\(?.)|[\r\f\a]")
_TAIL_BYTES = 2000


class Exchange(NamedTuple):
    """A prompt and the line that was typed at it, without what differs from turn to turn."""

    prompt: tuple[str, ...]
    line: bytes

    @classmethod
    def of(cls, printed: bytes | bytearray, keys: bytes) -> "Exchange":
        return cls(_last_words(printed), re.sub(rb"\d", b"0", keys))


class Prompts:
    r"""The ways in which one program's output ends when it wants a line, as far as they are known.

    >>> prompts = Prompts()
    >>> prompts.is_prompt(b"Your move: "), prompts.is_prompt(b"X to move\n")
    (True, False)
    >>> prompts.learn(b"O to move\n")
    >>> prompts.is_prompt(b"X to move\n")
    True
    """

    def __init__(self) -> None:
        self._known: set[tuple[str, ...]] = set()
        self.unanswered: set[Exchange] = set()  # after which it has asked for more without a word

    def is_prompt(self, printed: bytes | bytearray) -> bool:
        """Whether output stops within the line of a question, or ends as a known prompt does."""
        is_question = _visible_tail(printed).rstrip(" ").endswith((":", "?", ">"))
        return is_question or _last_words(printed) in self._known

    def learn(self, printed: bytes | bytearray) -> None:
        """Note that after this output the program stayed silent, and then took a line."""
        self._known.add(_last_words(printed))


def _visible_tail(printed: bytes | bytearray) -> str:
    return TERMINAL_CODES.sub("", printed[-_TAIL_BYTES:].decode(errors="replace"))


def _last_words(printed: bytes | bytearray) -> tuple[str, ...]:
    """The words of the last line, without the marks and numbers that differ from turn to turn."""
    last_line = _visible_tail(printed).rstrip().rpartition("\n")[2]
    return tuple(re.findall(r"[^\W\d_]{2,}", last_line))
