"""Naming the forms of text that we do not read, in a refusal that lists those that we do."""

import re

from noughts.rules.errors import InvalidBoardError
from noughts.rules.notation import EXAMPLE

KNOWN_FORMS = (
    "We read a diagram, a list of rows, moves such as h8 i9 or one row and column on each line, "
    f"and a saved game, .psq or .sgf file. {EXAMPLE}"
)
# How each form begins, or the whole of it, in any case.
_UNKNOWN_FORMS = {
    r"<?([a-z]+://|www\.|[\w.-]+\.(com|org|net|io|edu)/)\S+$": "a web address",
    r"<(\?xml|database)\b": "XML, such as a RenjuNet .rif database",
    r"<(!doctype|html)\b": "a web page",
    r".?RenLib": "a RenLib library",
}
_GAME_FILES = {
    r"\(\s*;": "an SGF record",
    r"Piskvorky\b": "a Piskvork record",
    r'\{.*"version"': "a saved game",
}


def unknown_form_error(name: str = "") -> InvalidBoardError:
    """The error for input that we cannot read. `name` says what it is, if we can tell."""
    what = f"{name}, which is " if name else ""
    return InvalidBoardError(f"It is {what}no position that we know. {KNOWN_FORMS}")


def unknown_form_name(text: str) -> str:
    """What to call this text if it is in a form that we recognise but do not read, or else ""."""
    return _first_match(_UNKNOWN_FORMS, text)


def refuse_other_forms(text: str) -> None:
    """Raise `InvalidBoardError`, with the form's name, for text that is plainly no diagram."""
    if name := unknown_form_name(text):
        raise unknown_form_error(name)
    if name := _first_match(_GAME_FILES, text):
        raise InvalidBoardError(f"It is {name}, not a position. Open its file with --load.")
    if re.fullmatch(r"[^\n]*\.(lib|pos|rif|psq|sgf|json|pgn|txt)\s*", text, re.IGNORECASE):
        raise unknown_form_error("a file's name")


def is_mostly_words(text: str) -> bool:
    """Whether text has more letters in words than it has signs for cells."""
    words = "".join(re.findall(r"[^\W\d_]{2,}", text))  # a lone letter may be a label
    letters = re.findall(r"[^xoeXOE]", words)
    signs = re.findall(r"[xoXO_*|+-]|(?<!\d)\.|[^\w\s\x00-\x7f]", text)
    return len(letters) > len(signs)


def _first_match(names: dict[str, str], text: str) -> str:
    text = text.strip("\ufeff \t\r\n")
    for pattern, name in names.items():
        if re.match(pattern, text, re.IGNORECASE | re.DOTALL):
            return name
    return ""
