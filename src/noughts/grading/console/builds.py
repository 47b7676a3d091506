"""From a student's files to programs that can be run. `submissions.languages` knows how."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from noughts.grading.console.program import ProcessRunner, clean_output
from noughts.submissions.languages import CODE_SUFFIXES, LANGUAGES, Language, language_of
from noughts.submissions.languages.outline import UnreadableSourceError
from noughts.submissions.languages.project import Launch, Project, write_file
from noughts.submissions.languages.tools import find_tool
from noughts.text import decoded

BUILD_SECONDS = 120
MAX_MAIN_FILES = 4  # that are tried, in a project with several
# What games ask a shell to do to the screen, mostly on Windows. Here they succeed, and do nothing.
SCREEN_COMMANDS = ("cls", "CLS", "clear", "cmd", "chcp", "color", "mode", "pause", "sleep", "title")
# What some of them do when a person plays, unless this computer has a command of that name.
HAND_COMMANDS = {"cls": "clear", "CLS": "clear", "pause": "echo Press Enter.; read line"}
# SDL and Qt would find a screen without DISPLAY, or run unseen for ever. No driver has this name.
NO_WINDOWS = {"SDL_VIDEODRIVER": "none", "SDL_AUDIODRIVER": "dummy", "QT_QPA_PLATFORM": "none"}

_READS_INPUT = r"input|stdin|scan|read|gets|getc|\bcin\b|prompt|question"
_NOT_THE_GAME = (
    r"test|spec\b|gui|setup|config|readme|licen[cs]e|makefile|backup|(\b|_)old\b"
    r"|\.(md|txt|json|toml)$"
    r"|jquery|\.min\.js|(script|search.*|copy)\.js$"  # a web page's, as among Javadoc's files
)


class Built(NamedTuple):
    """A program that is ready to start. The fields are those that `Program` is given."""

    command: list[str]
    folder: Path
    env: Mapping[str, str]
    crash_pattern: str | None


class Candidate(NamedTuple):
    """A file that may be the game, and the way to build it."""

    main: Path | None
    build: Callable[[], Built]
    size: int = 0  # of that file, if no other uses it and its name does not speak against it
    is_guess: bool = False  # it is the teacher's command, which may be meant for other students


def longest_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The likeliest few of some candidates, in the order in which to try them."""
    return sorted(candidates[:MAX_MAIN_FILES], key=lambda each: -each.size)


def is_console_program(files: Sequence[Path]) -> bool:
    """Whether any file is in a language that we know how to run."""
    return any(file.suffix.lower() in each.suffixes for file in files for each in LANGUAGES)


class Builder:
    """Builds a student's program in `scratch`, and leaves their own folder alone.

    A program that is built to be played `by_hand` keeps its pauses, and may open windows.
    """

    def __init__(
        self,
        runner: ProcessRunner,
        folder: Path,
        files: Sequence[Path],
        scratch: Path,
        *,
        by_hand: bool = False,
    ) -> None:
        self._by_hand = by_hand
        self._runner, self._folder, self._files, self._scratch = runner, folder, files, scratch
        self._languages = {file: found for file in files if (found := language_of(file.name))}
        self._sources = {file: decoded(file.read_bytes()) for file in self._languages}
        self._used = {
            (language, name)
            for file, language in self._languages.items()
            if not re.search(_NOT_THE_GAME, file.name.lower()) and not language.main_pattern
            for name in language.uses(self._sources[file]) - {file.stem}
        }
        self._commands = scratch / "commands"
        for name in SCREEN_COMMANDS:
            if by_hand and shutil.which(name):
                continue
            script = HAND_COMMANDS.get(name, "") if by_hand else ""
            write_file(self._commands / name, f"#!/bin/sh\n{script}\n")
            (self._commands / name).chmod(0o700)

    def candidates(self, command: list[str]) -> list[Candidate]:
        """The files that may be the game, the likeliest first. `command` is the teacher's --run."""
        mains = sorted(filter(self._is_main, self._sources), key=self._preference)
        built = [Candidate(main, partial(self._build, main), self._size(main)) for main in mains]
        if not command:
            return built
        if languages := _languages_named_in(command):
            if suited := [main for main in mains if self._languages[main] in languages]:
                return self._run_by(command, suited)
            return built or self._run_by(command, self._other_files())
        # The command is for a language that we do not know, or it may be for any.
        if unknown := [f for f in self._other_files() if f.suffix.lower() in CODE_SUFFIXES]:
            return self._run_by(command, unknown) + built
        guess = self._run_by(command, mains[:1] or self._other_files())[0]
        return [guess._replace(is_guess=True), *built]

    def opens_a_window(self, main: Path | None) -> bool:
        """Whether a file, or one that it needs, has code to open a window, and they all parse."""
        if main is None or main not in self._languages:
            return False
        language, needed = self._languages[main], [main]
        for file in needed:  # which grows as more are met
            names = language.uses(self._sources[file])
            needed += [
                other
                for other, its_language in self._languages.items()
                if its_language is language and other.stem in names and other not in needed
            ]
        sources = [self._sources[file] for file in needed]
        if not any(re.search(language.window_pattern, language.code(text)) for text in sources):
            return False
        try:
            for text in sources:
                language.outline(text)
        except UnreadableSourceError:
            return False
        return True

    def reads_input(self) -> bool:
        """Whether any of the student's code may read a line or a key."""
        codes = [language.code(self._sources[file]) for file, language in self._languages.items()]
        return not codes or any(re.search(_READS_INPUT, code, re.I) for code in codes)

    def _is_main(self, file: Path) -> bool:
        language = self._languages[file]
        return file.suffix.lower() in language.suffixes and language.is_main(self._sources[file])

    def _is_helper(self, file: Path) -> bool:
        """Whether another file imports this one, in a language where any file can be started."""
        return (self._languages.get(file), file.stem) in self._used

    def _preference(self, file: Path) -> tuple[bool, bool, bool, bool, Path]:
        """A sort key that puts names like main.c and game.py first, and helpers and tests last."""
        name = file.name.lower()
        return (
            bool(re.search(_NOT_THE_GAME, name)),
            self._is_helper(file),
            "main" not in name,
            not re.search("tic|ttt|game", name),
            file,
        )

    def _size(self, file: Path) -> int:
        is_unlikely = self._is_helper(file) or re.search(_NOT_THE_GAME, file.name.lower())
        return 0 if is_unlikely else file.stat().st_size

    def _other_files(self) -> list[Path]:
        """The files that are in no language of ours, the likeliest to be a program first."""
        return sorted(set(self._files) - set(self._sources), key=self._preference)

    def _run_by(self, command: list[str], mains: list[Path]) -> list[Candidate]:
        """The candidates that the teacher's command starts: one for each file that `{}` may be."""
        if not mains:
            return [Candidate(None, partial(self._from_command, command, None))]
        count = len(mains) if any("{}" in word for word in command) else 1
        size = max(file.stat().st_size for file in self._files)  # it is tried before any other
        return [Candidate(m, partial(self._from_command, command, m), size) for m in mains[:count]]

    def _from_command(self, command: list[str], main: Path | None) -> Built:
        name = str(main.relative_to(self._folder)) if main else ""
        first, *rest = (word.replace("{}", name) for word in command)
        students_own = self._folder / first
        program = str(students_own) if students_own.is_file() else find_tool(first)
        language = self._languages.get(main) if main else None
        return self._built(Launch([program, *rest], self._folder), language)

    def _build(self, main: Path) -> Built:
        language = self._languages[main]
        scratch = Path(tempfile.mkdtemp(dir=self._scratch))
        env = {**language.environment(), "LC_MESSAGES": "C"}
        run_compiler = partial(self._compile, env)
        project = Project(self._folder, self._sources, scratch, run_compiler, self._by_hand)
        return self._built(language.build(project, main), language)

    def _compile(self, env: Mapping[str, str], command: list[str], folder: Path) -> str | None:
        with self._runner.start(command, folder, env) as terminal:
            printed, _ = terminal.listen(BUILD_SECONDS)
            return None if terminal.status == 0 else clean_output(printed, folder)

    def _built(self, launch: Launch, language: Language | None) -> Built:
        env = {
            "PATH": os.pathsep.join([str(self._commands), *os.get_exec_path()]),
            "USERNAME": "player",  # Windows always sets it
            **({} if self._by_hand else NO_WINDOWS),
            **(language.environment(by_hand=self._by_hand) if language else {}),
        }
        crash_pattern = language.crash_pattern if language else None
        return Built(launch.command, launch.folder, env, crash_pattern)


def _languages_named_in(command: list[str]) -> list[Language]:
    """The languages whose compiler or interpreter a command names, also inside a shell's script."""
    words = [Path(word).name.lower().removesuffix(".exe") for word in " ".join(command).split()]
    return [each for each in LANGUAGES if any(re.fullmatch(each.tools, word) for word in words)]
