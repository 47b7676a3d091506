"""Names are kept in the names of output files, which are safe on every system."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from noughts.arena.output_names import safe_name, unique_stems
from support import FIRST_FREE, run, write

NAMES = [
    "शर्मा",  # vowel signs and a virama
    "ශ්\u200dරී",  # Sinhala, with a zero-width joiner
    "علی\u200cرضا",  # Persian, with a zero-width non-joiner
    "น้ำ",  # Thai, which NFKC would spell another way
    "Ọ̀ṣun",  # an accent that has no composed form
    "བཀྲ་ཤིས",
    "ジョン・スミス",
    "Mia👩\u200d💻",
    "Zoe🩷",
    "👍🏽",
    "❤\ufe0f",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_kept(name):
    assert unique_stems([name]) == [safe_name(name, 25)] == [name]


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("山田\u3000太郎", "山田_太郎"),
        ("Ann-Marie O'Neil", "Ann-Marie_O_Neil"),
        ("../..\\a:b*?. ", "a_b"),
        ("a\u202egpj.exe", "a_gpj_exe"),
        ("a\0\x85\udc80\uffffb", "a_b"),
        ("COM¹", "student_COM¹"),
        ("\u200d", "student"),
    ],
)
def test_what_is_unsafe_is_replaced(name, stem):
    assert unique_stems([name]) == [stem]


@pytest.mark.parametrize(
    "pair", [("Ann", "ANN"), ("Zoë", "Zoe\u0308"), ("ab", "a\u200cb"), ("Işık", "işik")]
)
def test_names_that_some_file_system_confuses_are_numbered(pair):
    assert unique_stems(pair)[1].endswith("-2")


def test_a_long_name_is_cut_between_whole_characters():
    assert safe_name("का" * 20, 25) == "का" * 12
    assert safe_name("👩\u200d💻" * 20, 25) == "👩\u200d💻" * 8


@given(st.lists(st.text(st.characters(), max_size=80)))
def test_any_names_give_safe_and_different_files(names):
    stems = unique_stems(names)
    assert len({unicodedata.normalize("NFD", stem.casefold()) for stem in stems}) == len(names)
    for stem in stems:
        assert 0 < len(stem.encode()) < 240
        assert not re.search(r'[\x00-\x20<>:"/\\|?*.\u202a-\u202e\u2066-\u2069]', stem)


def test_the_commands_keep_names_in_their_files(tmp_path):
    for name in ("शर्मा", "🦊"):
        write(tmp_path / "class" / name / "bot.py", FIRST_FREE)
    run("grade", "class", "--out", "out", cwd=tmp_path)
    run("tournament", "class", "--out", "out", cwd=tmp_path)
    assert {path.name for path in (tmp_path / "out").glob("*/*")} == {
        "शर्मा.md",
        "🦊.md",
        "0001-शर्मा-vs-🦊.json",
        "0002-🦊-vs-शर्मा.json",
    }
    for table in ("grades.csv", "standings.csv"):
        assert '"शर्मा"' in (tmp_path / "out" / table).read_text("utf-8-sig")
