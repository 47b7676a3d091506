"""The check `names`: whether the source defines the classes and methods that a rubric names.

Nothing is run. Each language reads the outline of a file, and this module looks in the outlines.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from noughts.grading.checks import Check
from noughts.submissions.languages import CODE_SUFFIXES, Language, language_of
from noughts.submissions.languages.outline import ClassOutline, Outline, UnreadableSourceError
from noughts.submissions.limits import MB
from noughts.text import decoded, listed, printable

MISSING = "A class or a method that the assignment names is not defined."
UNSURE = "The source leaves it unclear whether every name that the assignment gives is defined."
TYPO_SIMILARITY = 0.8  # from 0 to 1: a name that is so like the wanted one is a near miss
DEFINED = Check(True)


def check_names(files: Sequence[Path], wanted: Mapping[str, Sequence[str]]) -> Check:
    """Whether some files define each wanted class, and its methods or a parent's.

    A name in lower case may also be that of a file, such as `tictactoe`, with its functions.
    The evidence has a line for each name that was not found.
    """
    source = _Source(files)
    if not source.languages:
        return Check(None, f"{UNSURE}\nIt has no source in a language that Noughts can read.")
    results = [each for name in wanted for each in source.check_class(name, wanted[name])]
    lines = [each.evidence for each in results if not each.passed]
    if not lines:
        return Check(True, "Every class and method that the assignment names is defined.")
    if any(each.passed is False for each in results):
        return Check(False, "\n".join([MISSING, *lines]))
    return Check(None, "\n".join([UNSURE, *lines]))


class _Source:
    """All that one student's files define. Classes of one name are taken together."""

    def __init__(self, files: Sequence[Path]) -> None:
        self.languages: set[Language] = set()
        self._outlines: dict[Path, Outline] = {}
        self._unread: dict[Path, str] = {}  # the text of each source file that has no outline
        for file in files:
            if file.suffix.lower() in CODE_SUFFIXES:
                self._read(file)
        self._classes: dict[str, ClassOutline] = {}
        for outline in self._outlines.values():
            for name, part in outline.classes.items():
                whole = self._classes.setdefault(name, ClassOutline())
                whole.methods |= part.methods
                whole.abstract_methods |= part.abstract_methods
                whole.parents |= part.parents
        self._functions = {name for each in self._outlines.values() for name in each.functions}
        self._has_classes = any(each.has_classes for each in self.languages)

    def check_class(self, name: str, methods: Sequence[str]) -> list[Check]:
        """The result for a class, and for each of its methods."""
        own_files = [each for file, each in self._outlines.items() if file.stem == name]
        if not self._has_classes:  # as in C, where a struct or a file stands for one
            is_there = name in self._classes or own_files
            no_struct = Check(None, f"{_code(name)} is no struct or file, and C has no classes.")
            results = [self._check_method(name, each, self._functions) for each in methods]
            return [DEFINED if is_there else no_struct, *results]
        if name in self._classes:
            family = self._with_ancestors(name)
            known = [self._classes[each] for each in family if each in self._classes]
            defined = known[0].abstract_methods.union(*(each.methods for each in known))
            return [self._check_method(name, each, defined) for each in methods]
        if own_files and name.islower():
            defined = {function for each in own_files for function in each.functions}
            return [self._check_method(name, each, defined) for each in methods]
        hint = self._class_hint(name, methods)
        if doubt := self._doubt_about(name):
            return [Check(None, f"The class {_code(name)} was not found, but {doubt}.{hint}")]
        return [Check(False, f"There is no class {_code(name)}.{hint}")]

    def _read(self, file: Path) -> None:
        text = decoded(file.read_bytes())
        self._unread[file] = text
        if language := language_of(file.name):
            self.languages.add(language)
            if len(text) < MB:  # nobody wrote more by hand
                with suppress(UnreadableSourceError, RecursionError):
                    self._outlines[file] = language.outline(text)
                    del self._unread[file]

    def _check_method(self, owner: str, method: str, defined: set[str]) -> Check:
        if method in defined:
            return DEFINED
        kind = "method" if self._has_classes and owner in self._classes else "function"
        what = f"the {kind} {_code(method)}"
        hint = self._method_hint(method, defined)
        if doubt := self._doubt_about(method) or self._doubt_about_methods(owner):
            return Check(None, f"{_code(owner)} may lack {what}, but {doubt}.{hint}")
        return Check(False, f"{_code(owner)} does not define {what}.{hint}")

    def _with_ancestors(self, name: str) -> list[str]:
        """A class's name, followed by the names of all that it inherits from."""
        family = [name]
        for each in family:  # which grows as parents are met
            if each in self._classes:
                family += sorted(self._classes[each].parents - set(family))
        return family

    def _doubt_about(self, name: str) -> str | None:
        """Why a name that was not found may be defined all the same."""
        for file, text in self._unread.items():
            if name in text:
                return f"that name is in {_code(file.name)}, which Noughts cannot parse"
        for file, outline in self._outlines.items():
            if name in outline.unsure_names:
                return f"{_code(file.name)} gives that name a meaning in another way"
        return None

    def _doubt_about_methods(self, owner: str) -> str | None:
        """Why a class may have more methods than were found."""
        family = self._with_ancestors(owner)
        for parent in family[1:]:
            is_usual = any(re.fullmatch(each.library_classes, parent) for each in self.languages)
            if parent not in self._classes and not is_usual:
                return f"it inherits from {_code(parent)}, whose source was not found"
        for file, outline in self._outlines.items():
            if outline.has_hidden_methods and not outline.classes.keys().isdisjoint(family):
                return f"{_code(file.name)} makes methods that its source does not show"
        return None

    def _class_hint(self, name: str, methods: Sequence[str]) -> str:
        """A sentence about the class that the student may have meant, or nothing."""
        if nearest := _nearest(name, self._classes):
            return f" The nearest is {_code(nearest)}."
        for other, outline in self._classes.items():
            if methods and outline.methods >= set(methods):
                return f" Its methods are in {_code(other)}."
        if methods and self._functions >= set(methods):
            return " Its methods are outside any class."
        return ""

    def _method_hint(self, method: str, defined: set[str]) -> str:
        """A sentence about the method that the student may have meant, or nothing."""
        owners = [name for name, each in self._classes.items() if method in each.methods]
        if owners:
            return f" There is one in {listed(map(_code, owners))}."
        if method in self._functions:
            return " There is one outside it."
        if nearest := _nearest(method, defined):
            return f" The nearest is {_code(nearest)}."
        return ""


def _nearest(name: str, others: Iterable[str]) -> str | None:
    """The name that differs from this one only by capitals, underscores or a slip.

    >>> _nearest("isWon", ["is_draw", "is_won"]), _nearest("isWon", ["isDraw"])
    ('is_won', None)
    """
    plain = {each.lower().replace("_", ""): each for each in sorted(others)}
    matches = get_close_matches(name.lower().replace("_", ""), plain, 1, TYPO_SIMILARITY)
    return plain[matches[0]] if matches else None


def _code(name: str) -> str:
    return f"`{printable(name)}`"
