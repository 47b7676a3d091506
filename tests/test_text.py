"""Users' text is shown as typed, apart from the characters that could do harm."""

import sys
import unicodedata

import pytest

from noughts import TicTacToe
from noughts.text import printable
from support import run

NAMES = [
    "山田\u3000太郎",
    "Mia 👩\u200d💻",
    "Zoe \U0001fa77",  # newer than Python 3.11's Unicode tables
    "علی\u200cرضا",
    "Ann\xa0Lee",
    "שרה\u200f",
    "शर्मा",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
]
DIRECTION_CHANGES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def test_just_the_harmful_characters_are_escaped():
    for character in map(chr, range(sys.maxunicode + 1)):
        is_harmful = (
            unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
            or unicodedata.bidirectional(character) in DIRECTION_CHANGES
        )
        assert printable(character) == (ascii(character)[1:-1] if is_harmful else character)


def test_a_name_is_kept_beside_a_character_that_is_escaped():
    for name in NAMES:
        assert printable(f"{name}\u202e\n") == name + r"\u202e\n"


def test_escapes_count_towards_the_limit():
    assert printable("\0" * 5, 10) == r"\x00\x0..."


@pytest.mark.parametrize("name", NAMES[:5], ids=ascii)
def test_a_review_shows_a_name_as_typed(name, tmp_path):
    game = TicTacToe()
    game.players["X"] = name
    game.put_mark(1, 1)
    game.save(tmp_path / "game.json")
    assert name in run("review", tmp_path / "game.json").stdout
