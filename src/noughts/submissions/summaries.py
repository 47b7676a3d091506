"""Which source files are programs, and which others each of them needs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from noughts.submissions.file_names import C_SUFFIXES, CODE_SUFFIXES, is_scaffolding
from noughts.submissions.limits import MB
from noughts.submissions.sources import read_source
from noughts.submissions.trees import Entry, File, Folder, files_in

_MAIN = re.compile(r"\bmain\s*\(")
_INCLUDE = re.compile(r'#\s*include\s*"([^"./]+)')
_JAVA_IMPORT = re.compile(r"\bimport\s+(?:static\s+)?(\w+)")
_JAVA_CLASS = re.compile(r"\b(?:class|enum|interface|record)\s+(\w+)")


class Summary(NamedTuple):
    """What kind of code a file or a folder holds, and which of its neighbours it uses."""

    uses: frozenset[str] = frozenset()  # the stems of those that it imports or includes
    is_code: bool = False
    is_program: bool = False  # it can be run, or asked for a move
    is_bot: bool = False
    is_scaffolding: bool = False  # it tests or launches the work


class Summaries(dict[Entry, Summary]):
    """Each entry's summary, read when it is first asked for."""

    def __missing__(self, entry: Entry) -> Summary:
        if isinstance(entry, Folder):
            self[entry] = self._summarise_folder(entry)
        elif isinstance(entry, File) and entry.suffix in CODE_SUFFIXES:
            self[entry] = _summarise_file(entry)
        return self.get(entry, Summary())

    def with_helpers(self, first: Entry, among: Sequence[Entry]) -> list[Entry]:
        """An entry, followed by all that it needs of the entries `among`, directly or not."""
        found = [first]
        for user in found:  # which grows as helpers are met
            for other in among:
                if other.stem in self[user].uses and other not in found and _can_use(user, other):
                    found.append(other)
        return found

    def _summarise_folder(self, folder: Folder) -> Summary:
        files = files_in(folder)
        parts = [self[each] for each in files]
        own = {folder.name, *(each.stem for each in [*files, *folder.entries])}
        return Summary(
            frozenset(name for each in parts for name in each.uses) - own,
            is_code=any(each.is_code for each in parts),
            is_program=any(each.is_program for each in parts),
        )


def without_comments_and_strings(source: str) -> str:
    """Java, C or C++ without its comments and strings."""
    return re.sub(r'//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?', " ", source)


def _can_use(user: Entry, helper: Entry) -> bool:
    """Whether `user` could use `helper`: they are in one language, or the helper is a folder."""
    if not isinstance(helper, File):
        return isinstance(helper, Folder)
    suffixes = {each.suffix for each in files_in(user)} & CODE_SUFFIXES
    return helper.suffix in suffixes or (
        helper.suffix in C_SUFFIXES and not suffixes.isdisjoint(C_SUFFIXES)
    )


def _summarise_file(file: File) -> Summary:
    if file.size > MB:  # nobody wrote that much by hand
        return Summary(is_code=True, is_program=True)
    if file.suffix == ".py":
        return _summarise_python(file)
    if file.suffix == ".java" or file.suffix in C_SUFFIXES:
        return _summarise_java_or_c(file)
    is_test = is_scaffolding(file.stem)
    return Summary(is_code=True, is_program=not is_test, is_scaffolding=is_test)


def _summarise_python(file: File) -> Summary:
    source = read_source(file.path)
    is_work = source.may_be_bot or source.is_broken
    is_test = is_scaffolding(file.stem) and not is_work
    return Summary(
        uses=source.imports - {file.stem},
        is_code=True,
        is_program=is_work or (source.runs_code and not is_test),
        is_bot=source.is_bot or source.is_cs50,
        is_scaffolding=is_test,
    )


def _summarise_java_or_c(file: File) -> Summary:
    try:
        text = file.path.read_text("latin-1")
    except OSError:  # which is reported when the file is copied
        text = ""
    code = without_comments_and_strings(text)
    if file.suffix == ".java":
        uses = {*re.findall(r"\b[A-Z]\w*", code), *_JAVA_IMPORT.findall(code)}
        uses -= {file.stem, *_JAVA_CLASS.findall(code)}
    else:
        uses = set(_INCLUDE.findall(text))
    is_test = is_scaffolding(file.stem)
    is_program = bool(_MAIN.search(code)) and not is_test
    return Summary(frozenset(uses), is_code=True, is_program=is_program, is_scaffolding=is_test)
