"""C#, which is built with the .NET SDK if there is one, and otherwise with Mono."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from noughts.submissions.file_names import is_scaffolding
from noughts.submissions.languages.braces import read_outline
from noughts.submissions.languages.language import (
    ANOTHER_SYSTEM,
    NEEDS_A_LIBRARY,
    NEEDS_A_TOOLKIT,
    STUBS,
    Language,
)
from noughts.submissions.languages.outline import Outline
from noughts.submissions.languages.project import (
    BuildError,
    Launch,
    Project,
    write_file,
)
from noughts.submissions.languages.tools import (
    NoToolError,
    Version,
    ask_tool,
    find_tool,
    version_of,
)

NEWEST_SDK = "10"  # that we know of. It is taken to accept all the C# that students write
IMPLICIT_USINGS = ("", ".Collections.Generic", ".IO", ".Linq", ".Threading", ".Threading.Tasks")

_TYPE = r"\b(?:class|enum|interface|record|struct)\s+(\w+)"
# What is given to a stub: pauses, and all that needs a real terminal or a real Windows.
_WINDOWS_MEMBERS = (
    r"Beep|SetWindowSize|SetBufferSize|Title|CursorVisible|(?:Window|Buffer)(?:Width|Height)"
    r"|(?:In|Out)putEncoding"
)
_TERMINAL_MEMBERS = (
    r"Read|ReadLine|ReadKey|Clear|SetCursorPosition|ResetColor|Cursor(?:Left|Top)"
    r"|(?:Fore|Back)groundColor"
)
_PAUSE = r"\b(?:System\.Threading\.(?:Tasks\.)?)?(?:Thread\.(?=Sleep\b)|Task\.(?=Delay\b))"
# A call or an assignment that is a whole line with nothing after it, and then the next statement.
_MISSING_SEMICOLON = (
    r"^\s*(\w+\.[\w.]+\(.*\)(?=\s*\n\s*[}\w])|\w\S* \w+ = (?!from\b).*[\w)\"'](?=\s*\n\s*\w))"
    r"\s*\n\s*(\}|(?!(and|or|not|with|switch)\b)[\w.]+ ?(\w+ )?[(=+;])"
)


class _Toolchain(NamedTuple):
    """The start of the command that compiles, and the program that runs the result."""

    version: Version
    compiler: list[str]
    runner: str
    runtime: str = ""  # the version of .NET that the result asks for


class CSharp(Language):
    """The compiler is called directly, so a project file is not needed, and nothing is fetched."""

    name = "C#"
    suffixes = (".cs",)
    tools = r"dotnet|mono|mcs|csc"
    comments_and_strings = r'"""(?s:.*?)"""|(?<=@)"(?:[^"]|"")*"|' + Language.comments_and_strings
    crash_pattern = r"^Unhandled [eE]xception[:.]|^Stack overflow"
    library_classes = r"[oO]bject|Form|Window|I(Disposable|Cloneable|Comparable|Equatable)"

    def is_main(self, source: str) -> bool:
        code = self.code(source)
        # Statements may also stand at the top of a file, before any namespace or class.
        top = re.split(rf"\bnamespace\b|{_TYPE}", code)[0]
        has_statements = re.search(r"\)\s*;", re.sub(r"\bdelegate\b.*", "", top))
        return bool(has_statements or re.search(r"\bstatic\b[^;{}()=]*\bMain\s*\(", code))

    def uses(self, source: str) -> set[str]:
        code = self.code(source)
        return set(re.findall(r"\b[A-Z]\w*", code)) - set(re.findall(_TYPE, code))

    def outline(self, source: str) -> Outline:
        code = re.sub(r"^[ \t]*#.*", "", self.code(source), flags=re.M)  # such as #region
        outline = read_outline(code)
        # A property is not a method, but a teacher may accept it for one.
        properties = re.findall(r"\b(\w+)\s*(?:=>|\{\s*(?:get|set)\b)", code)
        outline.unsure_names.update(properties, re.findall(r"\brecord\s+(\w+)", code))
        return outline

    def version(self) -> Version:
        try:
            return _toolchain().version
        except NoToolError:
            return Version("C#", "")

    def build(self, project: Project, main: Path) -> Launch:
        toolchain = _toolchain()
        sources = {
            file: text
            for file, text in project.sources_with(".cs").items()
            if file == main or not (self.is_main(text) or _is_not_the_game(file, project.folder))
        }
        nearby = {file: text for file, text in sources.items() if main.parent in file.parents}
        target = project.scratch / "game.exe"
        command = [*toolchain.compiler, "-warn:0", "-unsafe", "-codepage:65001", f"-out:{target}"]
        command.append(str(STUBS / "csharp" / "Stubs.cs"))
        failures: list[str] = []
        copy = project.scratch / "project"
        for texts in [sources] if nearby == sources else [sources, nearby]:  # of several projects
            for usings in (IMPLICIT_USINGS, ()):
                paths = _write_with_stubs(texts, usings, project, copy)
                if (errors := project.compile([*command, *paths], copy)) is None:
                    _write_runtime_config(target, toolchain.runtime)
                    return Launch([toolchain.runner, str(target)], project.folder)
                if "CS0104" not in errors:  # which says that two namespaces have the same name
                    break
            failures.append(errors or "")
        doubt = self._explain_errors(failures[0], project)
        raise BuildError(failures[0].replace("ConsoleStub", "Console"), doubt)

    def environment(self, *, by_hand: bool = False) -> Mapping[str, str]:
        if by_hand:
            return {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
        return {
            "DOTNET_GCHeapHardLimit": "0x10000000",  # 256 MB, to fit in the limit on memory
            "DOTNET_EnableDiagnostics": "0",
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
            "TERM": "dumb",  # or the runtime asks the terminal where its cursor is, and waits
        }

    def explain_crash(self, output: str) -> str | None:
        if re.search(r"\b(PlatformNotSupported|DllNotFound|EntryPointNotFound|Win32)Exc", output):
            return self.explain(ANOTHER_SYSTEM)
        return None

    def _explain_errors(self, output: str, project: Project) -> str | None:
        """Why a failed build may not be the student's fault, or None if it surely is."""
        code = "\n".join(map(self.code, project.sources_with(".cs").values()))
        if re.search(r"\busing\s+(System\.Windows|UnityEngine|Avalonia|Microsoft\.Maui)", code):
            return self.explain(NEEDS_A_TOOLKIT)
        first = re.search(r"^(.*)\((\d+),(\d+)\): error (CS.*)", output, re.M)
        version = self.version()
        if first and not re.search(r"Stub\.\w|Stubs\.cs", output):
            if version.tool == ".NET" and not version.is_before(NEWEST_SDK):
                return self.explain(NEEDS_A_LIBRARY) if re.search("CS0246|CS0234", output) else None
            source = project.sources.get(project.folder / first[1], "")
            if self._has_slip(source, int(first[2]), first[4]):
                return None
        return (
            f"It does not compile with {version}, but it may be written for a newer C#. "
            "Install the current .NET SDK, and grade again."
        )

    def _has_slip(self, source: str, line_number: int, error: str) -> bool:
        """Whether an error is wrong in any C#: a variable, a brace or a semicolon is missing."""
        if unknown := re.match(r"CS0103: The name .(?!var\b|field\b|args\b)([a-z]\w*)", error):
            # Mono does not see a variable that a tuple or a pattern declares.
            declared = rf"(\bvar\s*\([^)]*|[\w>\]}}?] +)\b{unknown[1]}\s*[,):&|?]"
            return not re.search(declared, source)
        if not re.match(r"CS1002|CS1513|CS1525", error):
            return False
        code = self.code(re.sub(r'\$@?".*"', '""', source))  # such strings may hold more quotes
        if code.count("{") != code.count("}"):
            return True
        lines = source.splitlines()
        around = self.code("\n".join(lines[: line_number + 1][max(line_number - 2, 0) :]))
        return bool(re.search(_MISSING_SEMICOLON, around, re.M))


def _toolchain() -> _Toolchain:
    """The newest .NET SDK, or else Mono."""
    sdks = re.findall(r"^(\d\S*) \[(.*)\]", ask_tool("dotnet", "--list-sdks"), re.M)
    runtimes = re.findall(r"NETCore\.App (\S+) \[(.*)\]", ask_tool("dotnet", "--list-runtimes"))
    if not (sdks and runtimes):
        mcs = find_tool("mcs", "dotnet")
        if Path(mcs).stem.lower() == "dotnet":  # it is only the runtime
            raise NoToolError("The .NET SDK")
        version = Version("Mono", version_of("mcs").number)
        return _Toolchain(version, [mcs, "-langversion:latest"], find_tool("mono"))
    (sdk, sdk_folder), (runtime, runtime_folder) = sdks[-1], runtimes[-1]
    dotnet = find_tool("dotnet")
    compiler = [dotnet, str(Path(sdk_folder, sdk, "Roslyn", "bincore", "csc.dll")), "-nologo"]
    libraries = Path(runtime_folder, runtime).glob("System.*dll")
    compiler += [f"-lib:{Path(runtime_folder, runtime)}"]
    compiler += [f"-r:{each.name}" for each in libraries if "Native" not in each.name]
    return _Toolchain(Version(".NET", sdk), compiler, dotnet, runtime)


def _is_not_the_game(file: Path, folder: Path) -> bool:
    """Whether a source file is a test, or was made by an earlier build."""
    folders = file.relative_to(folder).parts[:-1]
    is_test = is_scaffolding(file.stem.removesuffix("s")) or file.stem.startswith("UnitTest")
    return is_test or any(re.fullmatch(r"obj|bin|.*Tests?|tests?", name) for name in folders)


def _write_with_stubs(
    sources: dict[Path, str], usings: tuple[str, ...], project: Project, copy: Path
) -> list[str]:
    """Copy sources so that they call our stubs, with every line in its place. Return the paths."""
    paths = []
    for file, text in sources.items():
        text = _with_console_stub(text, _WINDOWS_MEMBERS)
        if not project.by_hand:
            text = _without_pauses_or_terminal(text)
        if not re.search(r"\bglobal\s+using\b", text):  # which must come first
            head = "".join(f"using System{name}; " for name in usings)
            text = head + text if not text.lstrip().startswith("#") else f"{head}\n#line 1\n{text}"
        write_file(copy / file.relative_to(project.folder), text)
        paths.append(str(Path(".", file.relative_to(project.folder))))
    return paths


def _with_console_stub(source: str, members: str) -> str:
    """A source file that uses our stub for those members of `Console` that a pattern matches."""
    return re.sub(rf"\b(?:System\.)?Console\.({members})\b", r"ConsoleStub.\1", source)


def _without_pauses_or_terminal(source: str) -> str:
    """A source file that never pauses, and that reads and prints only plain lines."""
    text = _with_console_stub(re.sub(_PAUSE, "PauseStub.", source), _TERMINAL_MEMBERS)
    if not re.search(r"\busing\s+static\s+System\.Console\b", text):
        return text
    return re.sub(r"(?<![\w.])(?<!void )(ReadLine|ReadKey|Clear)\(", r"ConsoleStub.\1(", text)


def _write_runtime_config(target: Path, runtime: str) -> None:
    """Tell .NET which runtime a program is for. Mono needs no telling."""
    if runtime:
        framework = {"name": "Microsoft.NETCore.App", "version": runtime}
        config = json.dumps({"runtimeOptions": {"framework": framework}})
        write_file(target.with_suffix(".runtimeconfig.json"), config)
