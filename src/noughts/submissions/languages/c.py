"""C and C++, which are built with the system's compiler."""

import re
from pathlib import Path

from noughts.submissions.languages.braces import read_outline
from noughts.submissions.languages.language import (
    ANOTHER_COMPILER,
    NEEDS_A_LIBRARY,
    NEEDS_A_TOOLKIT,
    STUBS,
    Language,
)
from noughts.submissions.languages.outline import ClassOutline, Outline
from noughts.submissions.languages.project import BuildError, Launch, Project, shortest_errors
from noughts.submissions.languages.tools import Version, ask_tool, find_tool

# Compilers differ in what they forgive. Only such errors are wrong for all of them...
_SURE_ERROR = r"error: (expected|missing terminating|'else' without)"
# ...unless they come of words from a newer standard, or from one maker's compiler.
_DIALECT = (
    r"\b(constexpr|consteval|constinit|concept|requires|typeof|nullptr|import|co_\w+|for each"
    r"|__\w+|WINAPI|CALLBACK|interrupt|far)\b|\[\[|<=>|\benum\s+\w+\s*:|\(\s*this\s+\w|\d'\d"
)

_DIRECTIVE = r"^[ \t]*#(?:.*\\\r?\n)*.*"
_SWITCHED_OFF = r"^[ \t]*#\s*if\s+0\b(?s:.*?)^[ \t]*#\s*(?:endif|else|elif)\b"
_UNSURE_NAMES = (
    r"(?:#\s*define|\busing)\s+(\w+)",
    r"\btypedef\b[^;{]*\b(\w+)\s*;",
    r"\(\s*\*\s*(\w+)\s*\)\s*\(",  # a pointer to a function
    r"\b(\w+)\s*=\s*\[",  # a lambda
    r"\b(\w+)\s*\([\w\s,]+\)\s*(?:int|char)\b",  # the oldest way to give parameters their types
)


class C(Language):
    """What older compilers and those of Windows let pass is let pass here too."""

    name = "C"
    suffixes: tuple[str, ...] = (".c",)
    header_suffixes: tuple[str, ...] = (".h",)
    tools = r"(g?cc|clang)(-\d+)?|tcc"
    main_pattern = r"\bmain\s*\([^;]*?\)\s*\{"
    comments_and_strings = r'(?<=R)"(\w*)\((?s:.*?)\)\1"|' + Language.comments_and_strings
    window_pattern = (
        r"\b(SDL_CreateWindow\w*|InitWindow|RenderWindow|gl(ut|fw)CreateWindow|QApplication"
        r"|initgraph|initwindow|gtk_init|XOpenDisplay|CreateWindow(Ex)?[AW]?)\b"
    )
    has_classes = False
    compilers = ("cc", "gcc")
    flags: tuple[str, ...] = (
        "-fcommon",
        # These were warnings until gcc 14 and clang 16.
        "-Wno-implicit-function-declaration",
        "-Wno-implicit-int",
        "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types",
        "-Wno-incompatible-function-pointer-types",
        "-Wno-return-type",
    )
    # Each is tried in turn. The second has what newer compilers provide without being asked.
    standards: tuple[tuple[str, ...], ...] = (
        ("-std=gnu11",),
        ("-std=gnu2x", "-include", "stdbool.h"),
    )

    def uses(self, source: str) -> set[str]:
        return set(re.findall(r'#\s*include\s*"([^"./]+)', source))

    def outline(self, source: str) -> Outline:
        code = re.sub(_SWITCHED_OFF, "", self.code(source), flags=re.M)
        outline = read_outline(re.sub(_DIRECTIVE, "", code, flags=re.M))
        for name in re.findall(r"\btypedef\s+struct\b[^;{]*\{[^{}]*\}\s*(\w+)", code):
            outline.classes.setdefault(name, ClassOutline())
        for pattern in _UNSURE_NAMES:
            outline.unsure_names.update(re.findall(pattern, code))
        return outline

    def version(self) -> Version:
        compiler = find_tool(*self.compilers)
        maker = "clang" if "clang" in ask_tool(compiler, "--version") else self.compilers[-1]
        return Version(maker, ask_tool(compiler, "-dumpfullversion", "-dumpversion").strip())

    def build(self, project: Project, main: Path) -> Launch:
        compiler = find_tool(*self.compilers)
        pauses, target = str(project.scratch / "pauses.o"), str(project.scratch / "game.exe")
        stub = str(STUBS / "c" / "pauses.c")
        if errors := project.compile(
            [compiler, "-w", "-c", "-xc", stub, "-o", pauses], project.folder
        ):
            raise BuildError(errors, self.explain(ANOTHER_COMPILER))
        command = [compiler, "-w", "-fpermissive", *self.flags, *_include_flags(project)]
        command += [*self._extra_arguments(project.sources[main]), str(main), "-o", target]
        command.append("-DNOUGHTS_BY_HAND" if project.by_hand else pauses)
        parts = [
            str(file)
            for file, text in project.sources_with(*C.suffixes, *Cpp.suffixes).items()
            if not self.is_main(text)
        ]
        failures = []
        for standard in self.standards:
            # A stray file may be the trouble, so the main file is also tried alone.
            for others in [parts, []] if parts else [[]]:
                errors = project.compile([*command, *standard, *others, "-lm"], project.folder)
                if errors is None:
                    return Launch([target], project.folder)
                if others == parts:
                    failures.append(errors)
            if not self._explain_errors(failures[-1]):  # no other standard would help
                break
        errors = shortest_errors(failures)
        doubt = self._explain_errors(errors)
        if doubt and re.search(self.window_pattern, self.code(project.sources[main])):
            doubt = self.explain(NEEDS_A_TOOLKIT)
        raise BuildError(errors, doubt)

    def _extra_arguments(self, main_source: str) -> list[str]:
        """What the compiler must be given to treat this program as other compilers do."""
        return []

    def _explain_errors(self, output: str) -> str | None:
        """Why a failed build may not be the student's fault, or None if its first error is."""
        if re.search(r"fatal error: .*\w\.\w.*(such|found)", output):
            return self.explain(NEEDS_A_LIBRARY)
        first = re.search(r"^.*\berror\b.*(\n.*)?", output, re.M)  # with the line that it quotes
        if first and re.search(_SURE_ERROR, first[0]) and not re.search(_DIALECT, first[1] or ""):
            return None
        return self.explain(ANOTHER_COMPILER)


class Cpp(C):
    """C++ is built as C is, by another compiler."""

    name = "C++"
    suffixes = (".cpp", ".cc", ".cxx", ".c++")
    header_suffixes = (".hh", ".hpp")
    tools = r"(c|g|clang)\+\+(-\d+)?"
    has_classes = True
    compilers = ("c++", "g++")
    flags = ()
    standards = (
        ("-std=gnu++17",),
        ("-std=gnu++2a", "-include", "usual_headers.hpp"),
        ("-std=gnu++2b",),
        ("-std=gnu++14",),  # Visual Studio's, which has no std::size or std::byte to clash with
    )

    def _extra_arguments(self, main_source: str) -> list[str]:
        arguments = []
        version = self.version()
        if version.tool == "g++" and not version.is_before("13"):
            arguments.append("-fno-unreachable-traps")  # or to leave out a `return` is a crash
        if re.search(r"\bvoid\s+main\s*\(\s*(void\s*)?\)", self.code(main_source)):
            arguments += ["-Dmain=void_main", str(STUBS / "c" / "void_main.cpp")]
        return arguments


def _include_flags(project: Project) -> list[str]:
    """The flags that find the student's headers, and our stubs of those that Windows has."""
    headers = project.sources_with(*C.header_suffixes, *Cpp.header_suffixes)
    flags = [f"-I{folder}" for folder in sorted({file.parent for file in headers})]
    code = "\n".join(project.sources.values())
    # Windows takes no notice of capitals in a file's name, so <Windows.h> must be found too.
    for name in set(re.findall(r"#\s*include\s*[<\"](\w+\.[hH])\b", code)):
        if name != name.lower():
            (project.scratch / name).write_text(f"#include <{name.lower()}>\n")
    for name in ("stdafx.h", "pch.h"):  # Visual Studio makes these, and students leave them out
        (project.scratch / name).write_text("#include <stdio.h>\n")
    flags += [f"-idirafter{STUBS / 'c'}", f"-idirafter{project.scratch}"]
    if "getch(" in code and not re.search(r"conio\.h|curses|(int|char)\s+_?getch\b", code):
        flags += ["-include", "conio.h"]  # on Windows it links with no header
    if re.search(r"\b(\w+_s|_?stricmp|_strcmpi|_sleep)\s*\(", code):
        flags += ["-include", "visual_c.h"]
    return flags
