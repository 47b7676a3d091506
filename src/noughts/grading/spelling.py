"""Matching the names that a teacher types with the right ones, and suggesting one for a slip."""

import difflib
import unicodedata
from collections.abc import Iterable

from noughts.rules import InvalidOptionError
from noughts.text import printable

MIN_LIKENESS = 0.45  # from 0 to 1. To suggest a stranger invites a mark for the wrong student.


class KnownNames:
    """Some names, to be found whatever their case, spacing and encoding of accents.

    >>> checks = KnownNames(["wins", "draw"])
    >>> checks.find(" Wins"), checks.find("drew")
    ('wins', None)
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = dict.fromkeys(names)
        self._by_key: dict[str, list[str]] = {}
        for name in self._exact:
            self._by_key.setdefault(_key(name), []).append(name)

    def find(self, typed: str) -> str | None:
        """The one name that is meant, or None. A mere likeness is never enough."""
        if typed in self._exact:
            return typed
        matches = self._by_key.get(_key(typed), [])
        return matches[0] if len(matches) == 1 else None

    def require(self, typed: str, noun: str) -> str:
        """The one name that is meant, or `InvalidOptionError` with the nearest, if one is near."""
        if name := self.find(typed):
            return name
        message = f"There is no {noun} called {in_quotes(typed)}."
        if near := difflib.get_close_matches(_key(typed), self._by_key, n=1, cutoff=MIN_LIKENESS):
            message += f" The nearest is {in_quotes(self._by_key[near[0]][0])}."
        raise InvalidOptionError(message)


def in_quotes(name: object) -> str:
    """A name for a message, safe to show."""
    return f'"{printable(name)}"'


def _key(name: str) -> str:
    """A name less what a spreadsheet or a keyboard may change, such as the zeros of `007`."""
    key = " ".join(unicodedata.normalize("NFKC", name).casefold().split()).removeprefix("'")
    return key.lstrip("0") if key.isdigit() else key
