"""Which source files are programs, and which others each of them needs."""

from collections.abc import Sequence
from typing import NamedTuple

from noughts.submissions.file_names import C_SUFFIXES, is_scaffolding
from noughts.submissions.languages import CODE_SUFFIXES, Language, language_of
from noughts.submissions.limits import MB
from noughts.submissions.sources import read_source
from noughts.submissions.trees import Entry, File, Folder, files_in
from noughts.text import decoded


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


def _can_use(user: Entry, helper: Entry) -> bool:
    """Whether `user` could use `helper`: they are in one language, or the helper is a folder."""
    if not isinstance(helper, File):
        return isinstance(helper, Folder)
    files, language = files_in(user), language_of(helper.name)
    if helper.suffix in C_SUFFIXES:  # C and C++ share their headers
        return any(each.suffix in C_SUFFIXES for each in files)
    return language is not None and any(language_of(each.name) is language for each in files)


def _summarise_file(file: File) -> Summary:
    if file.size > MB:  # nobody wrote that much by hand
        return Summary(is_code=True, is_program=True)
    if file.suffix == ".py":
        return _summarise_python(file)
    if language := language_of(file.name):
        return _summarise_source(file, language)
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


def _summarise_source(file: File, language: Language) -> Summary:
    try:
        text = decoded(file.path.read_bytes())
    except OSError:  # which is reported when the file is copied
        text = ""
    uses = language.uses(text)
    if file.suffix not in C_SUFFIXES:  # but game.c does need game.h
        uses.discard(file.stem)
    is_test = is_scaffolding(file.stem)
    is_program = language.is_main(text) and not is_test
    return Summary(frozenset(uses), is_code=True, is_program=is_program, is_scaffolding=is_test)
