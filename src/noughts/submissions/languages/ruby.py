"""Ruby, which is run by `ruby`."""

import re
from collections.abc import Mapping
from pathlib import Path

from noughts.submissions.languages.language import (
    ANOTHER_COMPILER,
    ANOTHER_SYSTEM,
    NEEDS_A_LIBRARY,
    STUBS,
    Feature,
    Language,
)
from noughts.submissions.languages.outline import ClassOutline, Outline, UnreadableSourceError
from noughts.submissions.languages.project import BuildError, Launch, Project
from noughts.submissions.languages.tools import Version, find_tool, version_of

# Text that is not code, beyond the usual strings: =begin, a heredoc, %w[…], a regular expression.
_OTHER_TEXT = (
    r"""^=begin(?s:.*?)^=end|^__END__(?s:.*)|<<[~-]?(['"]?)([A-Z_]+)\1(?s:.*?)^\s*\2\s*$"""
    r"|%[wiqQ](?:\[[^]]*\]|\([^)]*\)|\{[^}]*\})|(?:(?<=\()|(?<=[~=,] ))/(?:\\.|[^/\\\n])+/"
)
_KEYWORD = re.compile(  # each that defines something, or opens or closes a block
    r"""(?<![\w.:@$])(?:
      (?:class|module)\s+(?:\w+::)*(?P<class>[A-Z]\w*)(?:\s*<\s*(?:\w+::)*(?P<parent>\w+))?
    | def\s+(?:\w+\.)?(?P<method>\w+[?!=]?|[^\s(]+)(?P<endless>(?:\([^()]*\)[ ]*|[ ]+)=[ ])?
    | (?:include|extend|prepend)[ ]+(?P<mixins>[A-Z][\w:, ]*)
    | (?:attr_\w+|alias(?:_method)?)\b(?P<shorthand>(?:.*,\s*\n)*[^;\n]*)
    | class\s*<<
    | (?P<end>end)\b(?![:?])
    | (?:do|begin|case)\b(?![:?])
    )
    | (?:^|[;=(|&])[ \t]*(?:(?:if|unless)\b|(?:while|until|for)\b(?:[^;\n]*?\bdo\b)?)(?!:)
    """,
    re.M | re.X,
)


def _new_methods(release: str, names: str) -> Feature:
    return Feature(release, "a newer method", rf"undefined method [`']({names})'")


class Ruby(Language):
    """Macs still come with Ruby 2.6, so the features start from there."""

    name = "Ruby"
    suffixes = (".rb",)
    tools = r"j?ruby[\d.]*|bundle"
    comments_and_strings = r"""#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    crash_pattern = r"^.+:\d+:in .*\(([\w:]*Error|Errno::\w+)\)$|^.+\.rb:\d+: syntax error"
    library_classes = r"Object|Comparable|Enumerable|Array|Hash"
    features = (  # as they look in code that does not parse, or in a crash
        Feature("4.0", "`&&` or `||` at the start of a line", r"^\s*(&&|\|\|) "),
        Feature("3.4", "`it` in a block", r"undefined local variable or method [`']it'"),
        _new_methods("3.4", "fetch_values|append_as_bytes"),
        _new_methods("3.3", r"overlap\?|reverse_each"),
        Feature(
            "3.2", "`Data.define`", r"uninitialized constant (\w+::)*Data\b|[`']define' for Data"
        ),
        Feature("3.2", "`*` or `**` with no name", r"\w\((.*, *)?\*\*?[,)]"),
        _new_methods("3.2", "ceildiv|byteindex"),
        Feature("3.1", "a key with its value left out", r"[{(,]\s*\w+:\s*[,})]|[(,] *&\)"),
        _new_methods("3.1", r"intersect\?|compact|subclasses"),
        Feature("3.0", "a method with no `end`", r"\bdef [\w.?!]+(\(.*\) *| +)= "),
        _new_methods("3.0", "except"),
        Feature("2.7", "pattern matching", r"^\s*in\s|\(\.\.\.\)"),
        Feature("2.7", "`_1` in a block", r"undefined local variable or method [`']_\d'"),
        _new_methods("2.7", "filter_map|tally|intersection|produce"),
    )

    def uses(self, source: str) -> set[str]:
        paths = re.findall(
            r"""^\s*(?:require(?:_relative)?|load)\b.*?["'](.+?)["']""", source, re.M
        )
        return {Path(part).stem for path in paths for part in path.split("/")}

    def outline(self, source: str) -> Outline:
        code = re.sub(f"{_OTHER_TEXT}|{self.comments_and_strings}", '""', source, flags=re.M)
        outline = Outline(unsure_names=set(re.findall(r"\b([A-Z]\w*)\s*=(?!=)", code)))
        outline.has_hidden_methods = bool(
            re.search(r"\b(define_method|method_missing|def_delegators?|\w+_eval)\b", code)
        )
        blocks: list[ClassOutline | None] = []  # for each that is open, the class that it is in
        for found in _KEYWORD.finditer(code):
            inside = blocks[-1] if blocks else None
            if found["end"] and not blocks:
                raise UnreadableSourceError
            if found["end"]:
                blocks.pop()
            elif found["class"]:
                blocks.append(outline.classes[found["class"]])
                outline.classes[found["class"]].parents.update(filter(None, [found["parent"]]))
            elif found["mixins"]:
                if inside:
                    inside.parents.update(re.findall(r"\b\w+\b(?!::)", found["mixins"]))
            elif found["shorthand"] is not None:
                if inside:
                    inside.methods.update(re.findall(r"\w+[?!]?", found["shorthand"]))
            else:
                if found["method"]:
                    (inside.methods if inside else outline.functions).add(found["method"])
                if not found["endless"]:
                    blocks.append(inside)
        if blocks:
            raise UnreadableSourceError
        return outline

    def version(self) -> Version:
        return version_of("ruby")

    def build(self, project: Project, main: Path) -> Launch:
        ruby = find_tool("ruby")
        if (errors := project.compile([ruby, "-c", str(main)], project.folder)) is not None:
            if main.name not in errors:  # so it is Ruby itself that failed
                raise BuildError(errors, self.explain(ANOTHER_COMPILER))
            raise BuildError(errors, self.explain_new_feature(self.code(project.sources[main])))
        return Launch([ruby, "-I", "lib", "-I", str(main.parent), str(main)], project.folder)

    def environment(self, *, by_hand: bool = False) -> Mapping[str, str]:
        if by_hand:
            return {"RUBYLIB": str(STUBS / "ruby"), "RUBYOPT": "-rset -Eutf-8"}
        return {"RUBYLIB": str(STUBS / "ruby"), "RUBYOPT": "--disable-gems -rskip_pauses -Eutf-8"}

    def explain_crash(self, output: str) -> str | None:
        if not re.search(self.crash_pattern, output, re.M):
            return None
        if re.search(r"such file -- [wW]in32|or directory - (cls|clear|pause)\b", output):
            return self.explain(ANOTHER_SYSTEM)
        if "(LoadError)" in output:
            return self.explain(NEEDS_A_LIBRARY)
        if re.search(r"undefined method .* for nil\b", output):
            return None
        # Any other crash quotes no code that failed to parse, so only its own words are looked at.
        lines = re.findall(r".*\(\w+Error\)$", output, re.M)
        return self.explain_new_feature(
            output if re.search(r"syntax\serror", output) else "\n".join(lines)
        )
