"""Reading the outline of code whose blocks are in braces, as in Java, C, C++, C# and JavaScript.

The code must have lost its comments and strings. It is cut into statements, and only the head of
each is looked at, so nothing inside a method is taken for a definition.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from noughts.submissions.languages.outline import ClassOutline, Outline, UnreadableSourceError

_CLOSING = {"(": ")", "[": "]", "{": "}"}
_TYPE_ARGUMENTS = r"<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>"
_CLASS_HEAD = (
    r"\b(?:class|struct|interface|enum|record)\s+(?P<name>\w+)\s*(?:\(\)\s*)?(?:final\s*)?"
    r"(?P<parents>(?::|extends\b|implements\b).*?)?(?:\b(?:where|permits)\b.*)?$"
)
_NOT_A_PARENT = {"extends", "implements", "public", "protected", "private", "virtual"}
# Words that a bracket may follow, though they are not a method's name.
_KEYWORD = (
    r"(?:if|for|while|switch|catch|function|public|protected|private|internal|static|virtual"
    r"|override|abstract|decltype|__\w+)\b"
)
# The first name with brackets after it, unless that is a call in the value of a field.
METHOD_HEAD = (
    rf"^[^=]*?(?:\b(?P<owner>\w+)\s*::\s*)?(?<![\w@~])(?!{_KEYWORD})(?P<name>~?\w+)\s*\(\)"
)
_ABSTRACT = r"\babstract\b|= ?(0|default)$"
_NAMESPACE_HEAD = r'\b(namespace\b[\w.: ]*|extern "")$'
# What looks like a definition wherever it stands, even after a slip or in a class with no name.
_ANY_DEFINITION = r"\b(\w+)\s*\([^;{}()]*\)[\w\s,]*\{|\b(?:class|struct)\s+(\w+)[^;(){]*\{"


class Statement(NamedTuple):
    """The text before a `;` or a block, with its brackets emptied, and that block's contents."""

    head: str
    block: str | None


def statements(code: str) -> Iterator[Statement]:
    """The outermost statements of some code. Unmatched brackets raise `UnreadableSourceError`.

    >>> [tuple(each) for each in statements("int a[3]; int f(int b) {g();}")]
    [('int a[]', None), ('int f()', 'g();'), ('', None)]
    """
    head, start = "", 0
    awaited: list[str] = []  # the closing brackets, innermost last
    for found in re.finditer(r"[][(){};]", code):
        sign = found[0]
        if not awaited:
            head, start = head + code[start : found.start()], found.end()
        if sign in _CLOSING:
            awaited.append(_CLOSING[sign])
        elif sign != ";" and (not awaited or awaited.pop() != sign):
            raise UnreadableSourceError
        if awaited:
            continue
        if sign in ";}":
            block = code[start : found.start()] if sign == "}" else None
            yield Statement(" ".join(head.split()), block)
            head = ""
        else:
            head += "()" if sign == ")" else "[]"
        start = found.end()
    if awaited:
        raise UnreadableSourceError
    yield Statement(" ".join((head + code[start:]).split()), None)


def read_outline(code: str, method_pattern: str = METHOD_HEAD) -> Outline:
    """The outline of a whole file. `method_pattern` finds a `name`, and any `owner`, in a head."""
    outline = Outline()

    def read_block(text: str, inside: ClassOutline | None, is_interface: bool = False) -> None:
        for whole_head, block in statements(text):
            head = re.sub(_TYPE_ARGUMENTS, " ", whole_head)
            if block is not None and (found := re.search(_CLASS_HEAD, head)):
                new = outline.classes[found["name"]]
                parents = re.findall(r"\b\w+\b(?!\s*(?:\.|::))", found["parents"] or "")
                new.parents |= set(parents) - _NOT_A_PARENT
                read_block(block, new, found[0].startswith("interface"))
            elif block is not None and re.search(_NAMESPACE_HEAD, head):
                read_block(block, None)
            elif found := re.search(method_pattern, head):
                owner_name = found.groupdict().get("owner")
                if block is not None or "=>" in head:
                    owner = outline.classes[owner_name] if owner_name else inside
                    (owner.methods if owner else outline.functions).add(found["name"])
                elif inside and (is_interface or re.search(_ABSTRACT, head)):
                    inside.abstract_methods.add(found["name"])

    read_block(code, None)
    known = outline.functions.union(outline.classes, *(c.methods for c in outline.classes.values()))
    likely = {method or name for method, name in re.findall(_ANY_DEFINITION, code)}
    outline.unsure_names = likely - known
    return outline
