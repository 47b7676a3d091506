"""The teacher's report, as a browser shows it."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from noughts.grading.checks import Check, Findings
from noughts.grading.grades import Grade
from noughts.grading.marks import Mark
from noughts.grading.report import report_page
from noughts.grading.rubric import read_rubric
from noughts.grading.scoring import scored
from support import write

PASSED = Check(True)
NO_WIN = Check(
    False,
    "A line does not win.\nTyped: «1» «4» «2» «5» «3»\nThe board:\n    X X X\n    O O .\n"
    "    . . .\nThe program says this:\n    Your move\n\n      O?",
    ("X", "X", "X", "O", "O", "", "", "", ""),
)
IN_DOUBT = Check(None, "Its ending is in doubt.")


def graded(name, wins, rubric=None, marks=None, runs=PASSED):
    note = wins.headline if wins.passed is None and runs.passed else ""
    findings = Findings({"runs": runs, "wins": wins}, None, note)
    return scored(Grade(name, "game.py", "console", None, "", {}), findings, rubric, marks or {})


@pytest.fixture
def rubric(tmp_path):
    return read_rubric(
        write(tmp_path / "lab.toml", "[points]\nruns = 1\nwins = 3\n[by-hand]\nstyle = 2.5\n")
    )


@pytest.fixture(scope="module")
def show():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        def show(*grades):
            page.set_content(report_page(grades))
            return page

        yield show


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def test_the_class_at_a_glance_with_those_who_need_a_person_first(show):
    page = show(
        graded("a", PASSED),
        graded("b", NO_WIN),
        graded("c", IN_DOUBT),
        graded("d", NO_WIN),
        graded("e", Check(None, "Not tried."), runs=Check(False, "It crashes.")),
    )
    assert texts(page, "#needs-person li") == ["1Its ending is in doubt. c"]
    assert texts(page, "h3") == texts(page, "#class tbody th") == list("cabde")
    assert texts(page, "#class tbody tr:first-child td") == ["? / 100", "✓", "?"]
    assert texts(page, "#class tbody tr:last-child td") == ["0 / 100", "✗", "–"]
    assert texts(page, "#faults li") == ["2wins A line does not win. b, d", "1runs It crashes. e"]
    assert texts(page, "#scores p") == ["Median 50, lowest 0, highest 100, among 4 students."]
    link = page.locator("#faults a", has_text="d").get_attribute("href")
    assert texts(page, f"{link} h3") == ["d"]


def test_the_failing_game_is_drawn_once_beside_what_was_typed_and_printed(show):
    page = show(graded("a", NO_WIN))
    assert texts(page, ".board td") == list(NO_WIN.board)
    assert page.locator("pre").all_text_contents() == ["Your move\n\n  O?"]
    page.locator(".board").scroll_into_view_if_needed()
    parts = [page.locator(".board"), page.get_by_text("Typed: «1» «4»"), page.locator("pre")]
    board, typed, printed = (part.bounding_box() for part in parts)
    assert board["x"] + board["width"] <= typed["x"] <= printed["x"] - typed["width"]


def test_a_class_has_scores_before_its_by_hand_items_are_marked(show, rubric):
    page = show(graded("a", NO_WIN, rubric), graded("b", IN_DOUBT, rubric))
    assert texts(page, "#needs-person a") == ["b"]
    assert texts(page, "#needs-person li")[1].startswith("2Still to be marked by hand")
    assert texts(page, "#class td:nth-child(2)") == ["1 + ? / 6.5"] * 2
    assert texts(page, "#scores p")[0].startswith("Median 25, lowest 25, highest 25, among 1 ")


def test_the_teachers_marks_and_comments_overrule(show, rubric):
    marks = {"wins": Mark(3, "It does win.", 2), "style": Mark(1.25, "", 3)}
    page = show(graded("a", NO_WIN, rubric, marks), graded("b", IN_DOUBT, rubric, marks))
    assert texts(page, "#needs-person, #faults li") == []
    assert texts(page, "#class tbody td") == ["5.25 / 6.5", "✓", "✓"] * 2
    assert texts(page, ".comment p") == ["It does win."] * 2


def test_part_of_the_points_is_neither_a_tick_nor_a_cross(show, rubric):
    page = show(*(graded("a", IN_DOUBT, rubric, {"wins": Mark(n, "", 2)}) for n in (0, 2.5, 3)))
    assert texts(page, "#class tbody td:last-child") == ["✗", "◐", "✓"]


def test_what_anyone_wrote_stays_text_and_no_other_file_is_needed(show, rubric):
    markup = '</pre>"><u>{{7*7}}&amp;'
    evidence = f"{markup}\n{markup}\n    {markup}\x1b\udc80"
    check = Check(False, evidence, (markup,) * 9)
    grade = graded(markup, check, rubric, {"style": Mark(1, markup, 2)})
    grade = replace(grade, path=markup, advice={"bad-text": check})
    page = show(grade, graded(markup, Check(None, evidence)))
    assert texts(page, "u, script, link, [src], [href]:not([href^='#'])") == []
    assert set(texts(page, "h3, .board td, .comment p, .beside p")) == {markup}
    assert set(texts(page, "pre")) == {rf"{markup}\x1b\udc80"}


def test_a_run_that_was_stopped_before_its_first_grade_has_a_report(show):
    assert texts(show(), "#scores p") == ["No score is finished yet."]


def test_a_student_is_not_given_the_same_reason_twice(show, rubric):
    findings = Findings({"runs": Check(None, "It opens a window.")}, None, "It opens a window.")
    page = show(scored(Grade("a", "game.py", "console", None, "", {}), findings, rubric, {}))
    assert texts(page, ".student")[0].count("It opens a window.") == 1
