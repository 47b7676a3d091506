"""From a student's source files to a program that can be run."""

import math
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from noughts.grading.console.program import ProcessRunner, Program, clean_output
from noughts.grading.console.stubs import STUBS
from noughts.submissions.summaries import without_comments_and_strings
from noughts.text import decoded

BUILD_SECONDS = 120
CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++")
MAIN_PATTERNS = {
    ".java": r"\bvoid\s+main\s*\(",
    ".py": r"\A",  # any Python file can be run
    **dict.fromkeys((".c", *CPP_SUFFIXES), r"\bmain\s*\([^;]*?\)\s*\{"),
}
# A quick start matters more than speed, and the heap must fit in the limit on memory.
JVM_FLAGS = ("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
JVM_UTF8_FLAGS = ("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8")


class BuildError(Exception):
    """The compiler refused the source. The message is what it printed."""


class NoToolError(Exception):
    """A compiler or interpreter is not installed. The message names it."""


def is_console_program(files: Sequence[Path]) -> bool:
    """Whether any file is in a language that we know how to run."""
    return any(file.suffix.lower() in MAIN_PATTERNS for file in files)


class Builder:
    """Builds a student's program in `scratch`, and leaves their own folder alone."""

    def __init__(
        self, runner: ProcessRunner, folder: Path, files: Sequence[Path], scratch: Path
    ) -> None:
        self._runner, self._folder, self._files, self._scratch = runner, folder, files, scratch
        self._sources = {
            file: decoded(file.read_bytes())
            for file in files
            if file.suffix.lower() in MAIN_PATTERNS
        }
        self._stubs = scratch / "stubs"
        for name, text in STUBS.items():
            _write(self._stubs / name, text)

    def candidates(self, command: list[str]) -> Iterator[tuple[Path | None, Callable[[], Program]]]:
        """Each file that may be the game, the likeliest first, with the way to build it."""
        mains = sorted(filter(self._is_main, self._sources), key=self._preference)
        if command:
            main = next(iter(mains or sorted(self._files, key=_preference_by_name)), None)
            yield main, partial(self._from_command, command, main)
            return
        for main in mains:
            build = {".java": self._build_java, ".py": self._build_python}.get(
                main.suffix.lower(), self._build_c
            )
            yield main, partial(build, main)

    def _is_main(self, file: Path) -> bool:
        return bool(
            re.search(
                MAIN_PATTERNS[file.suffix.lower()],
                without_comments_and_strings(self._sources[file]),
            )
        )

    def _preference(self, file: Path) -> tuple[object, ...]:
        """A sort key that puts the likeliest main file first, and imported files last."""
        imported = rf"^\s*(from|import) .*\b{re.escape(file.stem)}\b"
        others = (text for other, text in self._sources.items() if other != file)
        is_imported = file.suffix == ".py" and any(re.search(imported, t, re.M) for t in others)
        return is_imported, *_preference_by_name(file)

    def _from_command(self, command: list[str], main: Path | None) -> Program:
        """The program that the teacher's --run starts, with `{}` standing for the main file."""
        name = str(main.relative_to(self._folder)) if main else ""
        first, *rest = (word.replace("{}", name) for word in command)
        students_own = self._folder / first
        program = str(students_own) if students_own.is_file() else _find_tool(first)
        return Program(self._runner, [program, *rest], self._folder, {})

    def _build_python(self, main: Path) -> Program:
        env = {"PYTHONPATH": str(self._stubs), "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}
        if re.search(r"^from \.", self._sources[main], re.M):  # it is part of a package
            command = [sys.executable, "-m", f"{main.parent.name}.{main.stem}"]
            return Program(self._runner, command, main.parent.parent, env)
        return Program(self._runner, [sys.executable, str(main)], main.parent, env)

    def _build_java(self, main: Path) -> Program:
        """Compile a copy, with each file where its package and public class say it belongs."""
        root = self._scratch / f"java-{self._files.index(main)}"
        files = [file for file in self._sources if file.suffix.lower() == ".java"]
        files.sort(key=lambda file: file == main)  # last, so that it wins if two have one path
        paths = {file: _java_path(file, self._sources[file]) for file in files}
        for file, path in paths.items():
            _write(root / path, self._sources[file])
        javac = [
            _find_tool("javac"),
            *(f"-J{flag}" for flag in JVM_FLAGS),
            "-encoding",
            "UTF-8",
            "-d",
            ".",
        ]
        everything = sorted(map(str, set(paths.values())))
        self._compile(root, [*javac, *everything], [*javac, str(paths[main])])
        # The compiler knows best which of the file's classes has the main method.
        names = re.findall(r"\bclass\s+(\w+)", without_comments_and_strings(self._sources[main]))
        classes = [paths[main].with_name(name + ".class") for name in names]
        built = [each for each in classes if (root / each).exists()]
        best = max(built, key=lambda each: _has_main_method(root / each), default=None)
        name = ".".join((best or paths[main]).with_suffix("").parts)
        command = [
            _find_tool("java"),
            *JVM_FLAGS,
            *JVM_UTF8_FLAGS,
            "-Djava.awt.headless=true",
            "-cp",
            str(root),
            name,
        ]
        return Program(self._runner, command, self._folder, {})

    def _build_c(self, main: Path) -> Program:
        if main.suffix == ".c":
            compiler = [_find_tool("cc", "gcc"), "-std=gnu11", "-fcommon", "-w"]
        else:
            compiler = [_find_tool("c++", "g++"), "-fpermissive", "-w"]
        target = str(self._scratch / f"game-{self._files.index(main)}.exe")
        headers = {file.parent for file in self._files if file.suffix in (".h", ".hpp")}
        compiler += [f"-I{each}" for each in sorted(headers)] + [f"-idirafter{self._stubs}"]
        code = "\n".join(self._sources.values())
        if "getch(" in code and not re.search(r"conio\.h|curses|(int|char)\s+_?getch\b", code):
            compiler += ["-include", "conio.h"]  # on Windows it links with no header
        parts = [
            str(file)
            for file in self._sources
            if file.suffix.lower() in (".c", *CPP_SUFFIXES) and not self._is_main(file)
        ]
        command = [*compiler, str(main), str(self._stubs / "pauses.c"), "-o", target]
        self._compile(self._folder, whole=[*command, *parts, "-lm"], alone=[*command, "-lm"])
        return Program(self._runner, [target], self._folder, {})

    def _compile(self, folder: Path, whole: list[str], alone: list[str]) -> None:
        """Build the whole project, or else its main file alone: a stray file may be the trouble."""
        errors = []
        for command in [whole] if whole == alone else [whole, alone]:
            with self._runner.start(command, folder, {"LC_MESSAGES": "C"}) as terminal:
                printed, _ = terminal.listen(BUILD_SECONDS, quiet_seconds=math.inf)
                if terminal.status == 0:
                    return
            errors.append(clean_output(printed, folder))
        raise BuildError(errors[0])


def _preference_by_name(file: Path) -> tuple[bool, bool, bool, Path]:
    """A sort key that puts names like main.c and game.py first, and tests and notes last."""
    name = file.name.lower()
    is_not_the_game = re.search(
        r"test|gui|setup|readme|licen[cs]e|makefile|\.(md|txt|json|toml)$", name
    )
    return bool(is_not_the_game), "main" not in name, not re.search("tic|ttt|game", name), file


def _java_path(file: Path, source: str) -> Path:
    """The path that javac demands for a file: its package's folders, and its public class."""
    code = without_comments_and_strings(source)
    package = re.search(r"^\s*package\s+(\w+(?:\.\w+)*)\s*;", code, re.M)
    public = re.search(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)", code)
    before = code[: public.start()] if public else ""
    name = public[1] if public and before.count("{") == before.count("}") else file.stem
    return Path(*(package[1].split(".") if package else ()), name + ".java")


def _has_main_method(class_file: Path) -> bool:
    return b"\0\4main" in class_file.read_bytes()  # a name is stored after its length


def _find_tool(*names: str) -> str:
    """The full path of the first of these programs that is installed."""
    for name in names:
        if found := shutil.which(name):
            return str(Path(found).absolute())
    raise NoToolError(names[-1])


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")
