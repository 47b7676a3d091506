"""Java, which is built with the JDK's `javac`."""

import os
import re
from difflib import get_close_matches
from pathlib import Path

from noughts.submissions.languages.braces import read_outline
from noughts.submissions.languages.language import (
    ANOTHER_COMPILER,
    NEEDS_A_LIBRARY,
    NEEDS_A_TOOLKIT,
    STUBS,
    Feature,
    Language,
)
from noughts.submissions.languages.outline import Outline
from noughts.submissions.languages.project import BuildError, Launch, Project, write_file
from noughts.submissions.languages.tools import Version, ask_tool, find_tool, version_of

# A quick start matters more than speed, and the heap must fit in the limit on memory.
JVM_FLAGS = ("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
RUN_FLAGS = ("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8")
NEWEST_RELEASE = "25"  # that `features` covers. An older JDK's library may lack any method
TYPO_SIMILARITY = 0.82  # from 0 to 1: a missing name that is so like a real one is a slip
LIBRARY_PACKAGES = ("lang", "util", "io", "util.stream", "util.function", "nio.file", "time")

_TYPE = r"\b(?:class|enum|interface|record)\s+(\w+)"
_JAVAFX_MAIN = r"\bextends\s+Application\b"  # such a class needs no main method
_SLEEP = r"\b(?:\w+\.)*(?:Thread(?:\.currentThread\(\))?|[A-Z]*SECONDS|MINUTES)\s*\.\s*sleep\b"
_OLD_MAIN = r"\b(?=[\w\s]*\bpublic\b)(?=[\w\s]*\bstatic\b)[\w\s]*\bmain\s*\([^)]*\bString\b"
# How javac says that a class has no such method or field.
_NO_SUCH_MEMBER = (
    r"symbol: +(?:method|variable) (?P<name>\w+).*\n *location: .*?(?:type|class|interface) "
    r"(?P<type>[\w.]+)"
)
# How it refuses the arguments of a method that newer JDKs let take others.
_NEW_OVERLOAD = (
    r"error: (?:no suitable method found for|method) "
    r"(next(?:Int|Long|Double|Float|Gaussian)|indexOf|sleep|join|toArray)\b"
)
# What older JDKs refuse, in their own words, and newer ones allow.
_NOW_ALLOWED = (
    r"preview feature|not supported in -source|call to (super|this) must be first"
    r"|enum types must not be local|Illegal static declaration|only in static contexts"
    r"|interface not allowed here"
)


class Java(Language):
    """A copy is compiled, with each file where its package and its public class say it belongs."""

    name = "Java"
    suffixes = (".java",)
    tools = r"javac?|mvn|gradlew?"
    comments_and_strings = r'"""(?s:.*?)"""|' + Language.comments_and_strings
    main_pattern = r"\bvoid\s+main\s*\("
    window_pattern = (
        r"\b(new|extends)\s+[\w.]*\b(J?Frame|JDialog|JWindow)\b|\bJOptionPane\s*\.\s*show|"
        + _JAVAFX_MAIN
    )
    library_classes = (
        r"Object|J(Frame|Panel|Button|Component)|Frame|Canvas|Application|Thread|Runnable"
        r"|(Action|Mouse|Key|Window)(Listener|Adapter)|Serializable|Cloneable|Comparable|Iterable"
    )
    features = (
        Feature("25", "the class `IO`", r"(?<![\w.])IO\.(print|println|readln)\b"),
        Feature("25", "`import module`", r"\bimport\s+module\s+\w"),
        Feature("24", "`Gatherers`", r"\bGatherers\b"),
        Feature("22", "`_` as a name", r"[\w>(,]\s*\b_\s*(->|[:=,)])"),
        Feature("21", "a pattern in a `case`", r"\bcase\s+(null\b|[A-Z][\w.]*(<.*>|\s+\w|\s*\())"),
        Feature("21", "a record pattern", r"\binstanceof\s+[\w.]+\s*\("),
        Feature("21", "a sequenced collection", r"\bSequenced(Collection|Set|Map)\b"),
        Feature("17", "a sealed class", r"\bsealed\s+(abstract|class|interface)\b"),
        Feature("17", "a newer class", r"\b(RandomGenerator|HexFormat)\b"),
        Feature("16", "a record", r"\brecord\s+\w+\s*[(<]"),
        Feature("16", "a pattern after `instanceof`", r"\binstanceof\s+[\w.]+(<.*>)?\s+\w"),
        Feature("15", "a text block", r'"""'),
        Feature("14", "`case … ->`", r"\b(case\b[^:;{]*|default\s*)->|\bcase\b[^:;{]*,"),
        Feature("14", "`switch` as an expression", r"([=(]|\breturn)\s*switch\b"),
        Feature("10", "`var`", r"\bvar\s+\w+\s*[=:]"),
    )

    def code(self, source: str) -> str:
        """A source file without its comments and strings, but with a trace of each text block."""
        return super().code(source) + ('\n"""' if '"""' in source else "")

    def is_main(self, source: str) -> bool:
        return super().is_main(source) or bool(re.search(_JAVAFX_MAIN, self.code(source)))

    def uses(self, source: str) -> set[str]:
        code = self.code(source)
        imported = re.findall(r"\bimport\s+(?:static\s+)?(\w+)", code)
        return {*re.findall(r"\b[A-Z]\w*", code), *imported} - set(re.findall(_TYPE, code))

    def outline(self, source: str) -> Outline:
        code = self.code(source)
        outline = read_outline(code)
        for name, fields in re.findall(r"\brecord\s+(\w+)\s*\(([^()]*)\)\s*[{i]", code):
            outline.classes[name].methods.update(re.findall(r"(\w+)\s*(?:,|$)", fields))
        outline.has_hidden_methods = bool(re.search(r"\bimport\s+lombok\b", code))
        return outline

    def version(self) -> Version:
        return version_of("javac", "-version")

    def build(self, project: Project, main: Path) -> Launch:
        sources = {}
        # The main file comes last, so that it wins if two have one path.
        for file, text in sorted(project.sources_with(".java").items(), key=lambda x: x[0] == main):
            if file.name != "module-info.java":  # it may ask for modules that the game never uses
                sources[self._path_for(file, text)] = text
        main_path = self._path_for(main, project.sources[main])
        self._compile(project, sources, main_path)
        code = self.code(project.sources[main])
        if not re.search(f"{_OLD_MAIN}|{_JAVAFX_MAIN}", code) and (
            note := self._explain_short_main()
        ):
            raise BuildError("", note)
        # The compiler knows best which of the file's classes has the main method.
        classes = [main_path.with_name(f"{name}.class") for name in re.findall(_TYPE, code)]
        best = next((each for each in classes if _has_main(project.scratch / each)), main_path)
        name = ".".join(best.with_suffix("").parts)
        flags = () if project.by_hand else (*JVM_FLAGS, "-Djava.awt.headless=true")
        # A game finds its pictures and its layouts on the class path.
        above = [each for each in main.parents if each.is_relative_to(project.folder)]
        folders = [project.scratch, *above, *sorted(project.folder.rglob("resources"))]
        class_path = os.pathsep.join(map(str, folders))
        command = [find_tool("java"), *flags, *RUN_FLAGS, "-cp", class_path, name]
        return Launch(command, project.folder)

    def _explain_short_main(self) -> str | None:
        return self.explain_if_too_new("a short form of `main`", "25")

    def _path_for(self, file: Path, source: str) -> Path:
        """The path that javac demands for a file: its package's folders, and its public class."""
        code = self.code(source)
        package = re.search(r"^\s*package\s+(\w+(?:\.\w+)*)\s*;", code, re.M)
        public = re.search(rf"\bpublic\s+(?:\w+\s+)*?{_TYPE}", code)
        before = code[: public.start()] if public else ""
        name = public[1] if public and before.count("{") == before.count("}") else file.stem
        return Path(*(package[1].split(".") if package else ()), name + ".java")

    def _compile(self, project: Project, sources: dict[Path, str], main: Path) -> None:
        """Compile the main file and all that it uses. Tests and stray files are left alone."""
        jvm_flags = (f"-J{flag}" for flag in (*JVM_FLAGS, "-Duser.language=en"))
        javac = [find_tool("javac"), *jvm_flags, "-encoding", "UTF-8", "-Xdiags:verbose"]
        javac += ["-cp", ".", "-d", "."]
        pauses = (STUBS / "java" / "Pauses.java").read_text(encoding="utf-8")
        write_file(project.scratch / "pause_stubs" / "Pauses.java", pauses)
        without_pauses = sources if project.by_hand else _without_pauses(sources)
        # The student's own text is tried last, so that the errors quote what they wrote.
        for texts in [sources] if without_pauses == sources else [without_pauses, sources]:
            for path, text in texts.items():
                write_file(project.scratch / path, text)
            errors = project.compile([*javac, *map(str, sources)], project.scratch)
            if errors is None:
                return
            if len(sources) > 1 and project.compile([*javac, str(main)], project.scratch) is None:
                return
        assert errors is not None
        raise BuildError(errors, self._explain_errors(errors, sources))

    def _explain_errors(self, output: str, sources: dict[Path, str]) -> str | None:
        """Why a failed build may not be the student's fault, or None if it surely is."""
        errors = re.split(r"^(?=.*\.java:\d+: error)", output, flags=re.M)[1:]
        if not errors:
            return self.explain(ANOTHER_COMPILER)
        if re.search(r"\bpackage javafx", output):
            return self.explain(NEEDS_A_TOOLKIT)
        code = "\n".join(self.code(text) for path, text in sources.items() if str(path) in output)
        if note := self.explain_new_feature(code):
            return note
        if _has_method_outside_classes(code) and (note := self._explain_short_main()):
            return note
        if re.search(r"package \S+ does not exist\n\s*import\b|location: package", output):
            return self.explain(NEEDS_A_LIBRARY)
        if re.search(_NOW_ALLOWED, output):
            return self.explain(ANOTHER_COMPILER)
        own_types = set(re.findall(_TYPE, "\n".join(map(self.code, sources.values()))))
        names = [_name_missing_from_library(error, own_types) for error in errors]
        if names[0] and all(names) and self.version().is_before(NEWEST_RELEASE):
            return self.explain_unknown_name(names[0])
        return None


def _without_pauses(sources: dict[Path, str]) -> dict[Path, str]:
    """The sources with a stub called in place of each `sleep` of the library."""
    has_own_sleep = any(re.search(r"\bvoid\s+sleep\b", text) for text in sources.values())
    pattern = _SLEEP if has_own_sleep else rf"{_SLEEP}|(?<![\w.])sleep(?=\s*\()"
    return {
        path: re.sub(pattern, "pause_stubs.Pauses.sleep", text) for path, text in sources.items()
    }


def _has_method_outside_classes(code: str) -> bool:
    """Whether `main` is in no class. Braces that do not match are a slip, and not that."""
    heads = [code[: found.start()] for found in re.finditer(Java.main_pattern, code)]
    return code.count("{") == code.count("}") and any(
        head.count("{") == head.count("}") for head in heads
    )


def _name_missing_from_library(error: str, own_types: set[str]) -> str | None:
    """The member of one of the JDK's classes that an error is about, unless it is just misspelt."""
    if overload := re.search(_NEW_OVERLOAD, error):
        return f"{overload[1]}(…)"
    found = re.search(_NO_SUCH_MEMBER, error)
    if not found or (type_name := found["type"].rpartition(".")[2]) in own_types:
        return None
    listing = ask_tool("javap", "-public", *(f"java.{p}.{type_name}" for p in LIBRARY_PACKAGES))
    members = re.findall(r" (\w+)[(;]", listing.lower())
    is_misspelt = get_close_matches(found["name"].lower(), members, cutoff=TYPO_SIMILARITY)
    if listing and (is_misspelt or not members):  # with no answer from javap, we cannot tell
        return None
    return f"{type_name}.{found['name']}"


def _has_main(class_file: Path) -> bool:
    # A name is stored after its length.
    return class_file.exists() and b"\0\4main" in class_file.read_bytes()
