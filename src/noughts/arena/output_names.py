"""Turning people's names into file names that are safe on Linux, macOS and Windows.

A name keeps its letters in any script, with their combining marks and joiners, and its emoji.
"""

import re
import unicodedata
from collections.abc import Iterable

MAX_STEM_CHARACTERS = 50  # of up to four bytes each, where a file's name may have 255 bytes

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)
# Invisible, but part of the spelling: the zero-width joiner and non-joiner, the Mongolian vowel
# separator, and the tags in the emoji of some flags.
_JOINER = re.compile("[\u200c\u200d\u180e\U000e0020-\U000e007f]")
_EMOJI_CODES = range(0x1F000, 0x1FB00)  # the newest of which this Python may not know yet


def safe_name(name: str, max_characters: int, *, keep_hyphens: bool = False) -> str:
    """A name as part of a file's name. Each run of unsafe characters becomes one `_`.

    >>> safe_name("../Ann Lee", 25), safe_name("शर्मा", 25)
    ('_Ann_Lee', 'शर्मा')
    """
    characters = [
        character if _is_kept(character) or (keep_hyphens and character == "-") else " "
        for character in unicodedata.normalize("NFC", name)
    ]
    return _shortened(re.sub(" +", "_", "".join(characters)), max_characters)


def unique_stems(names: Iterable[str]) -> list[str]:
    """A file's name, less its suffix, for each student. No file system takes two for the same.

    >>> unique_stems(["Ann Lee", "ann.lee", "con", "?"])
    ['Ann_Lee', 'ann_lee-2', 'student_con', 'student']
    """
    stems = []
    taken = set()
    for name in names:
        stem = safe_name(name, MAX_STEM_CHARACTERS, keep_hyphens=True).strip("_-")
        if not _comparison_key(stem):
            stem = "student"
        elif _WINDOWS_DEVICE.fullmatch(_JOINER.sub("", stem)):
            stem = f"student_{stem}"
        unique, number = stem, 1
        while _comparison_key(unique) in taken:
            number += 1
            unique = f"{stem}-{number}"
        taken.add(_comparison_key(unique))
        stems.append(unique)
    return stems


def _is_kept(character: str) -> bool:
    if character.isascii():
        return character.isalnum() or character == "_"
    if _JOINER.match(character) or ord(character) in _EMOJI_CODES:
        return True
    # Unicode's categories Z and C: spaces, control codes, direction overrides and the unassigned.
    return unicodedata.category(character)[0] not in "ZC"


def _shortened(name: str, max_characters: int) -> str:
    """Cut a name short, but not between a letter and its marks, or inside a joined emoji."""
    if len(name) <= max_characters:
        return name
    for end in range(max_characters, 0, -1):
        is_mark = unicodedata.category(name[end]).startswith("M")
        if not is_mark and not _JOINER.search(name[end - 1 : end + 1]):
            return name[:end]
    return name[:max_characters]


def _comparison_key(stem: str) -> str:
    """A name less all that some file system ignores: case, joiners and how accents are encoded."""
    # Windows compares in upper case, where the Turkish dotless ı and i are the same.
    return unicodedata.normalize("NFD", _JOINER.sub("", stem).upper().casefold())
