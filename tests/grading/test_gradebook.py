"""Filling in Canvas's export and Moodle's worksheet, and changing nothing else."""

import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from noughts.grading.gradebook import read_gradebook
from noughts.grading.gradebook_csv import EditableCsv
from noughts.grading.grades import Grade
from noughts.rules import InvalidOptionError

# The two pairs of braces in each are the cells that may change.
CANVAS = """\
Student,ID,SIS Login ID,Section,Notes,Lab 5 (4711),Current Score (2026)
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Doe, Ann",101,102,"A",  kept as typed ,{},91.50
"Núñez, Bo",102,101,A,"two
lines, ""quoted"" ",{},
"""
MOODLE = """\
Identifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Feedback comments"
"Participant 101","Ann Doe",Submitted,{},10.00,Yes,"<p>Good, ""so far""</p>"
"Participant 102","Bo Núñez",Submitted,{},10.00,Yes,
"""
GERMAN_CANVAS = """\
LastName;FirstName;ID;Section;Lab 5 (4711)
    Points Possible;;;;10,00
Doe;Ann;101;A, B;{}
Núñez;Bo;102;A;{}
"""
GERMAN_MOODLE = """\
ID,"Vollständiger Name",Bewertung,Bestwertung
Teilnehmer/in101,"Ann Doe",{},"10,00"
Teilnehmer/in102,"Bo Núñez",{},"10,00"
"""
TWO_LABS = "Student,ID,Section,Lab 5 (1),Lab 50 (2)\nPoints Possible,,,5,10\nAnn,101,A,,\n"


def graded(number, points, name="someone", out_of=10):
    return Grade(name, "", "console", None, "", {}, number, points=points, max_points=out_of)


BOTH = [graded("102", 0), graded("101", 7.5)]


@pytest.fixture
def fill(tmp_path):
    def fill(content, grades=BOTH, column=None):
        data = content.encode() if isinstance(content, str) else content
        (tmp_path / "book.csv").write_bytes(data)
        filled = read_gradebook(tmp_path / "book.csv", column).filled(grades)
        assert (tmp_path / "book.csv").read_bytes() == data
        return filled

    return fill


@pytest.mark.parametrize(
    ("start", "line_end", "encoding"),
    [
        ("", "\n", "utf-8"),
        ("\ufeff", "\r\n", "utf-8"),
        ("", "\r", "cp1252"),
        ("\ufeff", "\r\n", "utf-16-le"),
        ("\ufeff", "\n", "utf-16-be"),
    ],
)
@pytest.mark.parametrize(
    ("text", "column", "marks"),
    [
        (CANVAS, None, ("7.50", "0.00")),
        (CANVAS + ",,,\n\n", None, ("7.50", "0.00")),
        (CANVAS.replace("{}", '"{}"'), None, ("7.50", "0.00")),
        (MOODLE, None, ("7.50", "0.00")),
        (MOODLE.replace(",", "\t"), "grade", ("7.50", "0.00")),
        (GERMAN_CANVAS.rstrip(), None, ("7,50", "0,00")),
        (GERMAN_MOODLE, "Bewertung", ('"7,50"', '"0,00"')),
    ],
    ids=["Canvas", "empty rows", "quoted", "Moodle", "tabs", "semicolons", "translated"],
)
def test_only_the_marks_change(fill, text, column, marks, start, line_end, encoding):
    def saved(*cells):
        return (start + text.format(*cells)).replace("\n", line_end).encode(encoding)

    data, notes = fill(saved("", ""), column=column)
    assert data == saved(*marks)
    assert len(notes) == 1 and notes[0].startswith("Filled in 2 marks")


@given(st.lists(st.lists(st.text('a,;"\r\n é'), max_size=3), max_size=4))
def test_cells_are_read_as_the_csv_module_writes_them(rows):
    rows = [["name", "mark"], *rows]
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    table = EditableCsv(text.getvalue().encode())
    stripped = [[cell.strip() for cell in row] for row in rows]
    assert [[cell.text for cell in row.cells] for row in table.rows] == [*filter(any, stripped)]


@pytest.mark.parametrize("text", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])
def test_only_the_number_matches_and_everyone_else_is_listed(fill, text):
    grades = [
        graded("", 9, "Doe, Ann"),
        graded("1010", 9, "Ann Doe"),
        graded("101", 9, "anon_101"),
        graded("102", None),
    ]
    data, notes = fill(text.format("", "3"), grades)
    assert data == text.format("", "3").encode()
    count, unfinished, no_submission, no_row, no_number = notes
    assert "0 marks" in count
    assert re.search(r"not finished: .*Núñez.* \(102, now 3\)", unfinished)
    assert re.search(r"no submission: .*Doe.* \(101\)", no_submission)
    assert no_row.endswith("not in the gradebook: Ann Doe (1010).")
    assert "no number" in no_number and no_number.endswith("Doe, Ann; anon_101.")


def test_a_different_mark_is_replaced_and_listed_and_an_equal_one_is_not_touched(fill):
    data, notes = fill(CANVAS.format("7.5", "4.00"))
    assert data == CANVAS.format("7.5", "0.00").encode()
    assert notes[1:] == ["A different mark was replaced: Núñez, Bo (4.00 becomes 0.00)."]


@pytest.mark.parametrize("held", ["EX", "N/A", "B+", "80%"])
def test_a_cell_with_something_other_than_points_is_left(fill, held):
    data, notes = fill(CANVAS.format(held, ""))
    assert data == CANVAS.format(held, "0.00").encode()
    assert notes[1].endswith(f"other than points: Doe, Ann (101, now {held}).")


def test_a_locked_grade_and_a_number_that_two_submissions_have_are_left(fill):
    text = MOODLE.replace("Yes", "No", 1).format("", "")
    data, notes = fill(text, [*BOTH, graded("102", 5)])
    assert data == text.encode()
    assert "locked: Ann Doe" in notes[1] and "their number: Bo Núñez" in notes[2]


@pytest.mark.parametrize(
    ("text", "maximum", "mark", "said"),
    [
        (CANVAS, "20.00", "15.00", "out of 10 and the column is out of 20, so they were scaled"),
        (CANVAS, '"1,000.00"', "750.00", "out of 1000"),
        (MOODLE, "3", "2.25", "out of 3"),
        (CANVAS, "0.00", "7.50", "not scaled"),
        (CANVAS, "", "7.50", "not scaled"),
    ],
)
def test_a_column_with_another_maximum_gets_the_same_share(fill, text, maximum, mark, said):
    text = text.replace("10.00", maximum)
    data, notes = fill(text.format("", ""))
    assert data == text.format(mark, "0.00").encode()
    assert said in notes[1]


@pytest.mark.parametrize("column", ["Lab 50 (2)", "lab 50", "2"])
def test_a_column_is_chosen_by_its_title_name_or_id(fill, column):
    assert fill(TWO_LABS, column=column).data.endswith(b"\nAnn,101,A,,7.50\n")


def test_notes_have_no_control_codes(fill):
    notes = fill(TWO_LABS.replace("Ann", "\x1b[2J"), [graded("7", 1, "\x07")], "Lab 5").notes
    assert "".join(notes).isprintable() and r"\x1b[2J" in notes[1]


@pytest.mark.parametrize(
    ("text", "column", "said"),
    [
        (TWO_LABS, None, 'Choose with --column: "Lab 5 (1)" or "Lab 50 (2)"'),
        (TWO_LABS, "Lab", 'No column for marks is called "Lab"'),
        (TWO_LABS.replace("Lab 50", "Lab 5"), "Lab 5", "Several columns"),
        (TWO_LABS.replace("Ann", "Doe, Ann"), "Lab 5", "5 cells, but row 3 has 6"),
        (TWO_LABS.replace("A,,", "A"), "Lab 5", "5 cells, but row 3 has 3"),
        (TWO_LABS.replace("Ann", '"Ann'), "Lab 5", "Row 3 has a quotation mark"),
        (TWO_LABS.replace("Section", "Group"), "Lab 5", "no Section"),
        (TWO_LABS.replace("Points Possible,,,5,10\n", ""), "Lab 5", "no Points Possible"),
        (CANVAS, "Current Score (2026)", "No column for marks"),
        (CANVAS, "Notes", "No column for marks"),
        (GERMAN_MOODLE, None, "give its word for Grade with --column"),
        (GERMAN_MOODLE, "Bestwertung", "must hold the maximum grade"),
        (MOODLE, "Status", 'only from "Grade"'),
        (MOODLE.replace("Maximum Grade", "Scale"), None, "on a scale"),
        (MOODLE.replace("Participant 102", "Bo"), None, 'Row 3 has "Bo"'),
        ("name,score\nann,1\n", None, "neither Canvas's"),
        ("", None, "no students"),
        ("PK\x03\x04", None, "workbook"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_could_be_misread_is_refused(fill, text, column, said):
    with pytest.raises(InvalidOptionError, match=rf"book\.csv\. .*{re.escape(said)}"):
        fill(text, column=column)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InvalidOptionError, match="No such file"):
        read_gradebook(tmp_path / "none.csv", None)


def test_a_number_that_was_saved_with_a_point_still_matches(fill):
    assert fill(TWO_LABS.replace("101", "101.0"), column="2").data.endswith(b"101.0,A,,7.50\n")
