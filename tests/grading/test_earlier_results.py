"""The folders that `grade` and `tournament` wrote in release 0.1.0 can be used again."""

import json
import shutil

import pytest

from noughts.grading.cache import GradeCache, Remembered
from noughts.grading.checks import Check, Findings
from support import FIXTURES, run

SAMPLE = FIXTURES / "results-0.1.0"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "sample")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_grade_replaces_its_earlier_files(folder):
    table = (folder / "grades" / "grades.csv").read_bytes()
    assert run("grade", "class", "--out", "grades", cwd=folder).returncode == 1
    assert names_in(folder / "grades") == sorted(
        [*names_in(SAMPLE / "grades"), ".marks.json", "report.html", "to-mark.csv"]
    )
    assert names_in(folder / "grades" / "feedback") == ["ann.md", "शर्मा.md"]
    assert (folder / "grades" / "grades.csv").read_bytes() == table
    again = run("grade", "class", "--out", "grades", cwd=folder)
    assert "2 unchanged submissions" in again.stderr


def test_the_earlier_cache_is_read_whole(tmp_path):
    stored = (SAMPLE / "grades" / ".grades.json").read_bytes()
    cache = GradeCache(stored)
    for key in json.loads(stored):
        kind, findings, _ = cache.get(key, tmp_path)
        assert (kind, findings.main) == ("bot", tmp_path / "bot.py")
        assert [check.passed for check in findings.checks.values()] == [True, True, False, False]


def test_a_journal_keeps_advice_and_boards_past_a_line_cut_short(tmp_path):
    lost = Check(False, "It can be beaten.", ("X", "X", "X", "O", "O", "", "", "", ""))
    findings = Findings({"runs": Check(True)}, tmp_path / "a.c", "", {"never-loses": lost})
    found, lines = Remembered("console", findings, "points"), []
    GradeCache(append=lines.append).put("key", tmp_path, found)
    resumed = GradeCache(journal=lines[0][:40] + lines[0])
    assert GradeCache(resumed.to_json()).get("key", tmp_path) == found


def test_tournament_replaces_its_earlier_files(folder):
    out = folder / "tournament"
    table = (out / "standings.csv").read_bytes()
    assert run("tournament", "class", "--seed", 1, "--out", out, cwd=folder).returncode == 0
    assert names_in(out) == names_in(SAMPLE / "tournament")
    assert names_in(out / "games") == ["0001-ann-vs-शर्मा.json", "0002-शर्मा-vs-ann.json"]
    assert (out / "standings.csv").read_bytes() == table
