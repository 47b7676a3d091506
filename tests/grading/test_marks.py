"""`to-mark.csv`: reading it as spreadsheets save it, and a class's way through several runs."""

import csv
import json
import os

import pytest

from noughts import NoughtsError
from noughts.grading import grade
from noughts.grading.mark_sheet import Row, read_sheet
from noughts.grading.marks import marks_in
from support import FIRST_FREE, run, write

HEADER = "name,item,max_points,points,comment\n"
RUBRIC = "[points]\nruns = 1\nlegal = 2\n[by-hand]\nstyle = 2.5\n"
SAVED = {
    "Noughts": f'\ufeff{HEADER}"Zoë","style",2.5,1.5,"Très bien; oui"\r\n'.encode(),
    "Excel": "name;item;max_points;points;comment\r\n;;;;\r\n"
    'Zoë;style;2,5;1,5;"Très bien; oui"\r\n'.encode("cp1252"),
    "Unicode text": "\ufeffname\titem\tpoints\tcomment\r\nZoë\tstyle\t1,50\tTrès bien; oui".encode(
        "utf-16-le"
    ),
    "Numbers": 'Table 1\rPoints,Comment,"Late, days",Name,Item,Max points,\r\r'
    '"1,5",Très bien; oui,, zoe\u0308 ,Style,,\r'.encode(),
}


def marks_from(path, data, warn=lambda warning: None):
    path.write_bytes(data)
    return marks_in(read_sheet(path), ["Zoë", "=Al", "007"], {"style": 2.5}, warn)


@pytest.mark.parametrize("program", SAVED)
def test_a_sheet_is_read_and_added_to_as_it_was_saved(program, tmp_path):
    path = tmp_path / "marks.csv"
    assert marks_from(path, SAVED[program])["Zoë"]["style"][:2] == (1.5, "Très bien; oui")
    before = read_sheet(path)
    path.write_bytes(SAVED[program] + before.ending_with([Row("=Al", "a, b; c", "2.5")]))
    *old, new = read_sheet(path).rows
    assert (old, new.name, new.item, new.points) == (before.rows, "'=Al", "a, b; c", "")


def test_names_survive_a_spreadsheet_and_an_old_maximum_is_pointed_out(tmp_path):
    warnings = []
    data = f"{HEADER}'=Al,style,2.5,0,\n7,style,2,2,\nleft,gone,1,,\n".encode()
    marks = marks_from(tmp_path / "marks.csv", data, warnings.append)
    assert {name: own["style"].points for name, own in marks.items()} == {"=Al": 0, "007": 2}
    assert len(warnings) == 1 and "row 3" in warnings[0]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("\nZoë,style,9,3,", "row 3.*maximum of 2.5"),
        ("Zoë,style,2.5,-1,", "row 2.*from 0"),
        ("Zoë,style,2.5,1/2,", 'not "1/2"'),
        ("Zoë,style,2.5,nan,", 'not "nan"'),
        ("Zoë,style,2.5,1,5,", "Row 2 has more cells"),
        ('Zoë,style,2.5,1,"Good\n007,style,2.5,1,', "quotes in row 2"),
        ("Zoey,style,2.5,1,", 'nearest is "Zoë"'),
        ("Zoë,stile,2.5,1,", 'nearest is "style"'),
        ("Zoë,style,2.5,1,\nZoë,style,2.5,2,", "row 3. Row 2 also"),
    ],
)
def test_a_row_that_cannot_be_right_is_refused(rows, words, tmp_path):
    with pytest.raises(NoughtsError, match=words):
        marks_from(tmp_path / "marks.csv", (HEADER + rows).encode())


@pytest.mark.parametrize(("data", "words"), [(b"", "headings"), (b"PK\x03\x04", "as CSV")])
def test_another_kind_of_file_is_refused(data, words, tmp_path):
    with pytest.raises(NoughtsError, match=words):
        marks_from(tmp_path / "marks.csv", data)


class Course:
    """A Canvas export of quick bots, each of which notes in a diary that it was run."""

    def __init__(self, folder):
        self.folder = folder
        self.sheet = folder / "out" / "to-mark.csv"
        write(folder / "lab.toml", RUBRIC)

    def hand_in(self, name, number, code=FIRST_FREE):
        note = f"print({name!r}, file=open({str(self.folder / 'diary')!r}, 'a'), flush=True)\n"
        write(self.folder / "class" / f"{name}_{number}_9{number}_bot.py", note + code)

    def grade(self, *flags):
        """Run the command. Return each student's points, and set `examined` and `said`."""
        diary = write(self.folder / "diary", "")
        done = run(
            *("grade", "class", "--rubric", "lab.toml", "--out", "out", "--json", *flags),
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.folder / "site")},
        )
        self.examined, self.said = set(diary.read_text().split()), done.stderr
        self.status = done.returncode
        return {each["name"]: each["points"] for each in json.loads(done.stdout)["submissions"]}

    def rows(self):
        return [(row.name, row.item) for row in read_sheet(self.sheet).rows]


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.hand_in("ann", 101)
    return course


def test_from_export_to_gradebook_with_late_and_changed_work(course, tmp_path):
    course.hand_in("ben", 102)
    assert course.grade() == {"ann": None, "ben": None}
    assert (course.status, course.rows()) == (1, [("ann", "style"), ("ben", "style")])

    typed = b"name;item;max_points;points;comment\nben;style;2,5;2,5;\nann;style;2,5;1,5;*Tidy*"
    course.sheet.write_bytes(typed)
    course.hand_in("ben", 102, FIRST_FREE + "# a second attempt\n")
    course.hand_in("cai", 103)
    course.grade()
    assert (course.examined, "only with --marks" in course.said) == ({"ben", "cai"}, True)
    assert course.sheet.read_bytes() == typed + b"\ncai;style;2,5;;\n"

    book = "Student,ID,Section,Lab 5 (7)\nPoints Possible,,,5.5\nAnn,101,A,\nBen,102,A,\n"
    flags = "--marks", course.sheet, "--gradebook", write(tmp_path / "canvas.csv", book)
    assert course.grade(*flags) == {"ann": 4.5, "ben": None, "cai": None}
    assert not course.examined
    assert '"ben" has changed their work since the marks in row 2, so' in course.said
    assert (tmp_path / "out" / "gradebook.csv").read_text() == book.replace("101,A,", "101,A,4.50")
    page = (tmp_path / "out" / "feedback" / "ann.md").read_text()
    assert "4.5 out of 5.5" in page and r"says: \*Tidy\*" in page and "ben" not in page
    assert "*Tidy*" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    with (tmp_path / "out" / "grades.csv").open(encoding="utf-8-sig") as table:
        ann = next(csv.DictReader(table))
    assert (ann["score"], ann["points"], ann["style points"]) == ("82", "4.5", "1.5")

    course.sheet.write_text(HEADER + "".join(f"{x},style,,2.5,OK\n" for x in ("ann", "ben", "cai")))
    assert course.grade("--marks", course.sheet) == {"ann": 5.5, "ben": 5.5, "cai": 5.5}
    assert (course.status, "Removed the last run's gradebook.csv" in course.said) == (0, True)


def test_only_a_plain_rerun_examines_the_undecided_again(course, tmp_path):
    course.hand_in("ben", 102, "import extra\n" + FIRST_FREE)
    course.grade()
    assert course.rows() == [("ann", "style"), *(("ben", x) for x in ("runs", "legal", "style"))]
    write(tmp_path / "site" / "extra.py", "")
    write(tmp_path / "lab.toml", RUBRIC.replace("legal = 2", "legal = 4"))
    course.grade()
    assert (course.examined, "repeat this command" in course.said) == (set(), True)
    copy = write(tmp_path / "copy.csv", f"{HEADER}ben,style,2.5,1,\n")
    assert (course.grade("--marks", copy)["ben"], course.examined) == (None, set())
    assert (course.grade("--marks", copy)["ben"], course.examined) == (6, {"ben"})
    assert course.rows() == [("ann", "style")]


def test_one_student_gets_the_points_on_gradescope_and_a_strange_sheet_is_kept(course, tmp_path):
    write(course.sheet, "My own notes")
    course.grade()
    assert course.sheet.read_text() == "My own notes"
    assert len(read_sheet(course.sheet.with_stem("to-mark (2)")).rows) == 1
    results = json.loads((tmp_path / "out" / "results.json").read_text())
    assert (results["score"], "provisional" in results["output"]) == (3, True)
    assert [(x["score"], x["max_score"]) for x in results["tests"]] == [(1, 1), (2, 2), (0, 2.5)]


def test_the_library_takes_marks_and_needs_no_rubric(tmp_path):
    marks = write(tmp_path / "marks.csv", f"{HEADER}essay.pdf,whole work,100,70,Fine.\n")
    [essay] = grade(write(tmp_path / "essay.pdf", "%PDF"), marks=marks)
    assert (essay.score, essay.note, "Fine." in str(essay)) == (70, "", True)


def test_play_starts_one_students_program_with_their_own_options(tmp_path):
    for name in ("ann", "ben"):
        write(tmp_path / "c" / name / "game.sh", f'read word; echo "{name} got $word"')
    rubric = write(tmp_path / "lab.toml", f"{RUBRIC}[students.ben]\nrun = 'sh game.sh'")
    command = "grade", tmp_path / "c", "--class", "--rubric", rubric, "--play"
    done = run(*command, "Ben", typed="hello\n")
    assert (done.returncode, done.stdout) == (0, "ben got hello\n")
    done = run(*command, "benn")
    assert (done.returncode, 'nearest is "ben"' in done.stderr) == (2, True)


@pytest.mark.parametrize("code", ["if True\n    input()", ""], ids=["broken", "empty"])
@pytest.mark.parametrize(("for_runs", "for_wins"), [("0", 0), ("0.5", None), ("1", None)])
def test_the_mark_for_runs_decides_the_checks_that_were_not_tried(
    code, for_runs, for_wins, tmp_path
):
    rubric = write(tmp_path / "rubric.toml", "[points]\nruns = 1\nwins = 2\n")
    marks = write(tmp_path / "marks.csv", f"{HEADER}game.py,runs,1,{for_runs},\n")
    [marked] = grade(write(tmp_path / "game.py", code), rubric=rubric, marks=marks)
    assert marked.item("wins").points == for_wins
    assert ("wins: not tried, 0 of 2" in str(marked)) == (for_wins == 0)
    assert marked.is_part_mark("runs") == (for_runs == "0.5")


def test_no_stranger_is_suggested_for_a_student_who_handed_nothing_in(tmp_path):
    sheet = read_sheet(write(tmp_path / "marks.csv", f"{HEADER}quinnfay,runs,1,0,\n"))
    with pytest.raises(NoughtsError, match=r'with a submission called "quinnfay"\.$'):
        marks_in(sheet, ["ngcara", "doeann"], {"runs": 1})


def test_a_reason_is_given_once_and_not_after_the_teacher_has_marked(tmp_path):
    game, rubric, marks = (tmp_path / name for name in ("game.py", "rubric.toml", "marks.csv"))
    game.write_text("import no_such_colours\ninput()")
    rubric.write_text("[points]\nruns = 1\nwins = 2\n")
    (unmarked,) = grade(game, rubric=rubric)
    assert unmarked.note.count("library") == 1 and unmarked.note.endswith("runs and wins.")
    marks.write_text(f"{HEADER}game.py,runs,1,1,\ngame.py,wins,2,2,Well done\n")
    (marked,) = grade(game, rubric=rubric, marks=marks)
    assert marked.score == 100 and "Well done" in str(marked)
    assert "library" not in str(marked) and "undecided" not in str(marked)
