"""The teacher's rubric: what is refused, and the points that findings come to."""

import pytest

from noughts import NoughtsError
from noughts.grading import grade
from noughts.grading.checks import Check, Findings
from noughts.grading.console.examiner import NOT_TRIED
from noughts.grading.console.game_checks import SCORED_IDS
from noughts.grading.grades import Grade
from noughts.grading.marks import Mark
from noughts.grading.names import check_names
from noughts.grading.rubric import read_rubric
from noughts.grading.scoring import scored
from support import ROOT, write

PASSED = Check(True)
RUNS = "[points]\nruns = 1\n"
TWO_PEOPLE = Findings(
    dict.fromkeys(SCORED_IDS, PASSED) | {"draw": Check(False, "No draw.")},
    None,
    advice={"bad-text": Check(False, "A letter crashes it."), "x-starts": PASSED},
)


def stopped_at(**checks):
    note = next((check.headline for check in checks.values() if check.passed is None), "")
    tried = {name.replace("_", "-"): check for name, check in checks.items()}
    return Findings(dict.fromkeys(SCORED_IDS, NOT_TRIED) | tried, None, note)


@pytest.fixture
def score(tmp_path):
    def score(findings, rubric=None, **marks):
        rubric = rubric and read_rubric(write(tmp_path / "lab.toml", f"[points]\n{rubric}"))
        marks = {name: Mark(points, "Look again.", 2) for name, points in marks.items()}
        return scored(Grade("Ann", "game.c", "console", None, "", {}), findings, rubric, marks)

    return score


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[points]\nnever_looses = 1", 'nearest is "never-loses"'),
        ("[points]\nwins = -1", "from 0"),
        ('[points]\nwins = "3"', "no quotes"),
        ("[points]\nwins = true", "not True"),
        ("[points]\nwins = nan", "not nan"),
        ("[points]\nwins = 2,5", "line 2"),
        ("[points]\nwins = 1\nWins = 2", "twice"),
        ("[points]\nwins = 0", "no points"),
        ("[points]\nnames = 1", r"under \[names\]"),
        ("wins = 1", r"\[points\]"),
        ("[by_hand]\nstyle = 1", 'nearest is "by-hand"'),
        ("[by-hand]\nstyle = -2", "from 0"),
        ("[by-hand]\nREADME.md = 2", '"README.md"'),
        ("[by-hand]\nWins = 2", "Rename"),
        (RUNS + '[names]\nBoard = "show"', "list of texts"),
        (RUNS + "[students.anne]", 'nearest is "ann"'),
        (RUNS + "[students.ann.py]\nrun = 'x'", '"ann.py"'),
        (RUNS + "[students.ann]\nanswer = ['y']", 'nearest is "answers"'),
        (RUNS + "[students.ann]\nanswers = [1]", "list of texts"),
        (RUNS + "[students.ann]\nrun = 1", "must be text"),
        (RUNS + "[students.ann]\nmove = '{cell}'", "one cell"),
        (RUNS + "[students.ann]\ntimeout = 0", "timeout"),
    ],
)
def test_a_slip_is_refused_before_anything_runs(text, words, tmp_path):
    trace = tmp_path / "ran"
    write(tmp_path / "c" / "ann" / "bot.py", f"open({str(trace)!r}, 'w')\nchoose_move = min")
    with pytest.raises(NoughtsError, match=f"lab.toml.*{words}"):
        grade(tmp_path / "c", rubric=write(tmp_path / "lab.toml", text), layout="class")
    assert not trace.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_rubric_saved_on_windows(encoding, tmp_path):
    (tmp_path / "lab.toml").write_bytes('[by-hand]\r\n"Clarté" = 1.5\r\n'.encode(encoding))
    assert read_rubric(tmp_path / "lab.toml").max_points == {"Clarté": 1.5}


def test_letters_that_cannot_be_read_are_not_guessed(tmp_path):
    (tmp_path / "lab.toml").write_bytes('[by-hand]\n"Clarté" = 1.5\n'.encode("cp1252"))
    with pytest.raises(NoughtsError, match="UTF-8"):
        read_rubric(tmp_path / "lab.toml")


@pytest.mark.parametrize(
    ("passed", "wanted"),
    [((True, True, False), 67), ((False, None, None), 0), ((True, False, None), None)],
)
def test_with_no_rubric_doubt_gives_no_score(passed, wanted, score):
    checks = dict(zip(("runs", "wins", "draw"), map(Check, passed), strict=True))
    result = score(Findings(checks, None))
    assert (result.score, result.points, result.max_points) == (wanted, wanted, 100)
    assert bool(result.note) == (wanted is None)


def test_advice_is_shown_and_counts_only_if_the_rubric_lists_it(score):
    plain = score(TWO_PEOPLE)
    assert (plain.score, list(plain.advice)) == (83, ["bad-text", "x-starts"])
    assert "bad-text: failed (advice, not scored)\n  A letter crashes it." in str(plain)
    result = score(TWO_PEOPLE, "bad-text = 0.3\nwins = 0.1\nruns = 0.2")
    assert list(result.checks) == ["bad-text", "wins", "runs"]
    assert (result.points, result.max_points, result.score) == (0.3, 0.6, 50)
    assert "draw" in result.advice and "bad-text" not in result.advice


def test_only_full_points_are_a_score_of_100(score):
    assert score(TWO_PEOPLE, "wins = 999\ndraw = 1").score == 99


@pytest.mark.parametrize(("check", "why"), [("never-loses", "computer"), ("minimax", "kind")])
def test_a_check_that_does_not_apply_goes_to_a_person(check, why, score):
    result = score(TWO_PEOPLE, f"wins = 3\n{check} = 2")
    assert (result.points, result.score, result.checks[check].passed) == (None, None, None)
    assert why in result.note and check in result.note
    assert score(TWO_PEOPLE, f"wins = 3\n{check} = 0").score == 100


def test_work_that_does_not_run_keeps_what_needs_no_running(score):
    findings = stopped_at(runs=Check(False, "It does not compile."))
    findings.advice["names"] = PASSED
    rubric = "wins = 3\nnever-loses = 2\nnames = 1\n[names]\nA = []\n[by-hand]\nstyle = 2"
    assert score(findings, rubric).note == "To be marked by hand: style."
    result = score(findings, rubric, style=1.5)
    assert (result.points, result.note, result.ids(passed=False)) == (2.5, "", [])
    assert "does not compile" in result.checks["never-loses"].evidence
    findings.advice["names"] = Check(None, "Unclear.")
    assert score(findings, rubric, style=1.5).points is None


def test_a_note_speaks_only_of_what_is_scored(score):
    window = stopped_at(runs=PASSED, shows_board=Check(None, "It opens a window."))
    assert (score(window, "runs = 1").score, score(window, "runs = 1").note) == (100, "")
    note = score(window, "wins = 1\nnever-loses = 1").note
    assert note == "It opens a window. Undecided: wins and never-loses."


def test_the_teachers_mark_overrules_noughts(score):
    result = score(TWO_PEOPLE, "wins = 3\ndraw = 2", wins=1, draw=2)
    assert (result.points, result.ids(passed=False)) == (3, ["wins"])
    assert "draw: marked by your teacher, 2 of 2\n  Your teacher says: Look again." in str(result)
    assert score(TWO_PEOPLE, "wins = 3", wins=None).points == 3
    assert score(TWO_PEOPLE, draw=0.5).score == 92


def test_one_students_options_reach_only_that_student(tmp_path):
    for name in ("ann", "ben"):
        write(tmp_path / "c" / name / "game.pl", "print 1;")
    rubric = write(tmp_path / "lab.toml", RUNS + "[students.Ann]\nrun = 'no-such-tool {}'")
    ann, ben = grade(tmp_path / "c", rubric=rubric, layout="class")
    assert (ann.kind, ben.kind) == ("console", "unknown")


@pytest.mark.parametrize("design", ["two_classes", "runner", "five_classes"])
def test_each_classroom_design_has_the_names_of_its_rubric(design):
    rubric = read_rubric(ROOT / "examples" / "rubrics" / f"{design}.toml")
    assert check_names([ROOT / "examples" / f"{design}.py"], rubric.names).passed
