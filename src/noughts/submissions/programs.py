"""Which source files are programs, and which others each of them needs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from noughts.submissions import names
from noughts.submissions.reader import MB
from noughts.submissions.sources import read_source
from noughts.submissions.trees import Entry, File, Folder, files_in

_MAIN = re.compile(r"\bmain\s*\(")
_INCLUDE = re.compile(r'#\s*include\s*"([^"./]+)')
_PACKAGE = re.compile(r"\bimport\s+(?:static\s+)?(\w+)")
_CLASS = re.compile(r"\b(?:class|enum|interface|record)\s+(\w+)")


class Outline(NamedTuple):
    """What a file or a folder is to the others beside it."""

    uses: frozenset[str] = frozenset()  # their stems
    is_code: bool = False
    is_program: bool = False  # it can be run, or asked for a move
    is_bot: bool = False
    is_scaffolding: bool = False


class Outlines(dict[Entry, Outline]):
    """Each entry's outline, read when it is first asked for."""

    def __missing__(self, entry: Entry) -> Outline:
        if isinstance(entry, Folder):
            self[entry] = self._of_folder(entry)
        elif isinstance(entry, File) and entry.suffix in names.CODE:
            self[entry] = _of_source(entry)
        return self.get(entry, Outline())

    def with_helpers(self, first: Entry, among: Sequence[Entry]) -> list[Entry]:
        """An entry, then all that it needs of the others."""
        found = [first]
        for entry in found:
            uses = self[entry].uses
            found += [e for e in among if e.stem in uses and e not in found and _fits(entry, e)]
        return found

    def _of_folder(self, folder: Folder) -> Outline:
        files = files_in(folder)
        parts = [self[each] for each in files]
        own = {folder.name, *(each.stem for each in [*files, *folder.entries])}
        return Outline(
            frozenset(name for each in parts for name in each.uses) - own,
            is_code=any(each.is_code for each in parts),
            is_program=any(each.is_program for each in parts),
        )


def bare_code(source: str) -> str:
    """Java, C or C++ without its comments and strings."""
    return re.sub(r'//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?', " ", source)


def _fits(user: Entry, helper: Entry) -> bool:
    """Whether one could use the other: they are in one language, or the helper is a folder."""
    if not isinstance(helper, File):
        return isinstance(helper, Folder)
    suffixes = {each.suffix for each in files_in(user)} & names.CODE
    return helper.suffix in suffixes or (
        helper.suffix in names.C_FAMILY and not suffixes.isdisjoint(names.C_FAMILY)
    )


def _of_source(file: File) -> Outline:
    is_scaffolding = names.is_scaffolding(file.stem)
    if file.size > MB:  # nobody wrote that much by hand
        return Outline(is_code=True, is_program=True)
    if file.suffix == ".py":
        source = read_source(file.path)
        is_work = source.may_be_bot or source.is_broken
        is_scaffolding &= not is_work
        is_program = is_work or (source.does_something and not is_scaffolding)
        is_bot = source.is_bot or source.is_cs50
        return Outline(source.imports - {file.stem}, True, is_program, is_bot, is_scaffolding)
    if file.suffix != ".java" and file.suffix not in names.C_FAMILY:
        return Outline(is_code=True, is_program=not is_scaffolding, is_scaffolding=is_scaffolding)
    try:
        text = file.path.read_text("latin-1")
    except OSError:  # which is reported when the file is copied
        text = ""
    code = bare_code(text)
    if file.suffix == ".java":
        uses = {*re.findall(r"\b[A-Z]\w*", code), *_PACKAGE.findall(code)}
        uses -= {file.stem, *_CLASS.findall(code)}
    else:
        uses = set(_INCLUDE.findall(text))
    is_program = bool(_MAIN.search(code)) and not is_scaffolding
    return Outline(frozenset(uses), True, is_program, is_scaffolding=is_scaffolding)
