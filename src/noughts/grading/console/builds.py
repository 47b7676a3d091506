"""From a student's source files to a program that can be run."""

import math
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from noughts.grading.console.program import Bench, Program, plain
from noughts.grading.console.stand_ins import STAND_INS
from noughts.submissions.programs import bare_code
from noughts.text import decoded

BUILD_SECONDS = 120
CPP = (".cpp", ".cc", ".cxx", ".c++")
MAINS = {
    ".java": r"\bvoid\s+main\s*\(",
    ".py": r"\A",
    **dict.fromkeys((".c", *CPP), r"\bmain\s*\([^;]*?\)\s*\{"),
}
# A quick start matters more than speed, and the heap must fit in the limit on memory.
JVM = ("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
UTF8 = ("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8")


class BuildError(Exception):
    """The compiler refused the source. The message is what it printed."""


class NoToolError(Exception):
    """A compiler or interpreter is not installed. The message names it."""


def is_console_program(files: Sequence[Path]) -> bool:
    """Whether any file is in a language that we know how to run."""
    return any(file.suffix.lower() in MAINS for file in files)


class Builder:
    """Builds in `scratch`, and leaves the student's folder alone."""

    def __init__(self, bench: Bench, folder: Path, files: Sequence[Path], scratch: Path) -> None:
        self._bench, self._folder, self._files, self._scratch = bench, folder, files, scratch
        self._sources = {
            file: decoded(file.read_bytes()) for file in files if file.suffix.lower() in MAINS
        }
        self._stand_ins = scratch / "stand-ins"
        for name, text in STAND_INS.items():
            _write(self._stand_ins / name, text)

    def candidates(self, command: list[str]) -> Iterator[tuple[Path | None, Callable[[], Program]]]:
        """Each file that may be the game, the likeliest first, with the way to build it."""
        mains = sorted(filter(self._is_main, self._sources), key=self._unlikeliness)
        if command:
            main = next(iter(mains or sorted(self._files, key=_unlikeliness_by_name)), None)
            yield main, partial(self._given, command, main)
            return
        for main in mains:
            build = {".java": self._java, ".py": self._python}.get(main.suffix.lower(), self._c)
            yield main, partial(build, main)

    def _is_main(self, file: Path) -> bool:
        return bool(re.search(MAINS[file.suffix.lower()], bare_code(self._sources[file])))

    def _unlikeliness(self, file: Path) -> tuple[object, ...]:
        imported = rf"^\s*(from|import) .*\b{re.escape(file.stem)}\b"
        others = (text for other, text in self._sources.items() if other != file)
        is_imported = file.suffix == ".py" and any(re.search(imported, t, re.M) for t in others)
        return is_imported, *_unlikeliness_by_name(file)

    def _given(self, command: list[str], main: Path | None) -> Program:
        name = str(main.relative_to(self._folder)) if main else ""
        first, *rest = (word.replace("{}", name) for word in command)
        program = str(own) if (own := self._folder / first).is_file() else _tool(first)
        return Program(self._bench, [program, *rest], self._folder, {})

    def _python(self, main: Path) -> Program:
        env = {"PYTHONPATH": str(self._stand_ins), "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}
        if re.search(r"^from \.", self._sources[main], re.M):  # it is part of a package
            command = [sys.executable, "-m", f"{main.parent.name}.{main.stem}"]
            return Program(self._bench, command, main.parent.parent, env)
        return Program(self._bench, [sys.executable, str(main)], main.parent, env)

    def _java(self, main: Path) -> Program:
        """Each file is put where its package and public class say, whatever it was called."""
        root = self._scratch / f"java-{self._files.index(main)}"
        files = sorted((f for f in self._sources if f.suffix.lower() == ".java"), key=main.__eq__)
        places = {file: _java_place(file, self._sources[file]) for file in files}
        for file, place in places.items():
            _write(root / place, self._sources[file])
        javac = [_tool("javac"), *(f"-J{flag}" for flag in JVM), "-encoding", "UTF-8", "-d", "."]
        everything = sorted(map(str, set(places.values())))
        self._compile(root, [*javac, *everything], [*javac, str(places[main])])
        # The compiler knows best which of the file's classes has the main method.
        names = re.findall(r"\bclass\s+(\w+)", bare_code(self._sources[main]))
        classes = [places[main].with_name(name + ".class") for name in names]
        built = [each for each in classes if (root / each).exists()]
        best = max(built, key=lambda each: b"\0\4main" in (root / each).read_bytes(), default=None)
        name = ".".join((best or places[main]).with_suffix("").parts)
        command = [_tool("java"), *JVM, *UTF8, "-Djava.awt.headless=true", "-cp", str(root), name]
        return Program(self._bench, command, self._folder, {})

    def _c(self, main: Path) -> Program:
        if main.suffix == ".c":
            compiler = [_tool("cc", "gcc"), "-std=gnu11", "-fcommon", "-w"]
        else:
            compiler = [_tool("c++", "g++"), "-fpermissive", "-w"]
        target = str(self._scratch / f"game-{self._files.index(main)}.exe")
        headers = {file.parent for file in self._files if file.suffix in (".h", ".hpp")}
        compiler += [f"-I{each}" for each in sorted(headers)] + [f"-idirafter{self._stand_ins}"]
        code = "\n".join(self._sources.values())
        if "getch(" in code and not re.search(r"conio\.h|curses|(int|char)\s+_?getch\b", code):
            compiler += ["-include", "conio.h"]  # on Windows it links with no header
        parts = [
            str(file)
            for file in self._sources
            if file.suffix.lower() in (".c", *CPP) and not self._is_main(file)
        ]
        alone = [*compiler, str(main), str(self._stand_ins / "pauses.c"), "-o", target, "-lm"]
        self._compile(self._folder, [*alone[:-1], *parts, "-lm"], alone)
        return Program(self._bench, [target], self._folder, {})

    def _compile(self, folder: Path, whole: list[str], alone: list[str]) -> None:
        """Build the whole project, or else its main file alone: a stray file may be the trouble."""
        complaints = []
        for command in [whole] if whole == alone else [whole, alone]:
            with self._bench.start(command, folder, {"LC_MESSAGES": "C"}) as terminal:
                printed, _ = terminal.listen(BUILD_SECONDS, quiet=math.inf)
                if terminal.status == 0:
                    return
            complaints.append(plain(printed, folder))
        raise BuildError(complaints[0])


def _unlikeliness_by_name(file: Path) -> tuple[bool, bool, bool, Path]:
    name = file.name.lower()
    is_aside = re.search(r"test|gui|setup|readme|licen[cs]e|makefile|\.(md|txt|json|toml)$", name)
    return bool(is_aside), "main" not in name, not re.search("tic|ttt|game", name), file


def _java_place(file: Path, source: str) -> Path:
    code = bare_code(source)
    package = re.search(r"^\s*package\s+(\w+(?:\.\w+)*)\s*;", code, re.M)
    public = re.search(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)", code)
    before = code[: public.start()] if public else ""
    name = public[1] if public and before.count("{") == before.count("}") else file.stem
    return Path(*(package[1].split(".") if package else ()), name + ".java")


def _tool(*names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return str(Path(found).absolute())
    raise NoToolError(names[-1])


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")
