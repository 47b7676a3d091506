"""`noughts grade` from end to end: the report, the files, Ctrl-C and a second run."""

import csv
import json
import os
import resource
import shlex
import shutil
import signal
import subprocess
import textwrap
import zipfile
from html import unescape

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from noughts import NoughtsError
from noughts.grading import grade, grader
from noughts.grading.checks import Check
from noughts.grading.grades import Grade
from noughts.grading.markdown import feedback_page
from noughts.processes import MachineError
from support import (
    FIRST_FREE,
    NOUGHTS,
    PERFECT,
    ROOT,
    eventually,
    finish,
    processes_marked,
    run,
    spawn,
    write,
)

CONSOLE = """
    LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
    cells, mark = [" "] * 9, "X"
    while True:
        print("\\n-----\\n".join("|".join(cells[at : at + 3]) for at in (0, 3, 6)))
        won = [m for m in "XO" for line in LINES if all(cells[int(at)] == m for at in line)]
        if won or " " not in cells:
            print(f"{won[0]} wins!" if won else "It is a draw.")
            break
        at = int(input(f"{mark}, choose 1-9: ")) - 1
        if at in range(9) and cells[at] == " ":
            cells[at], mark = mark, "O" if mark == "X" else "X"
        else:
            print("Try again.")
"""
CS50 = """
    from functools import cache

    LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
    def initial_state(): return [[None] * 3 for _ in range(3)]
    def player(board): return "X" if len(actions(board)) % 2 else "O"
    def actions(board): return {(r, c) for r in range(3) for c in range(3) if not board[r][c]}
    def result(board, action):
        after = [list(row) for row in board]
        after[action[0]][action[1]] = player(board)  # even if the cell is taken
        return after
    def winner(board):
        for line in LINES:
            a, b, c = (board[int(at) // 3][int(at) % 3] for at in line)
            if a and a == b == c: return a
    def terminal(board): return bool(winner(board)) or not actions(board)
    def utility(board): return {"X": 1, "O": -1, None: 0}[winner(board)]
    @cache
    def value(board):
        if terminal(board): return utility(board)
        return value(tuple(map(tuple, result(board, minimax(board)))))
    def minimax(board):
        if terminal(board): return None
        best = max if player(board) == "X" else min
        return best(actions(board), key=lambda move: value(tuple(map(tuple, result(board, move)))))
"""
CRASHES = "def choose_move(board):\n    return 1 / 0\n"


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def pages_in(out):
    return sorted(path.name for path in (out / "feedback").iterdir())


def noting_bot(path, diary, body="return 1 / 0"):
    """A bot that adds its student's name to a diary whenever it is run."""
    note = f"with open({str(diary)!r}, 'a') as diary: print({path.stem!r}, file=diary)"
    write(path, f"{note}\ndef choose_move(board):\n    {body}\n")


def taken_from(diary):
    names = set(diary.read_text().split())
    diary.write_text("")
    return names


def test_a_canvas_export_of_six_students(tmp_path):
    notebook = {"cells": [{"cell_type": "code", "source": FIRST_FREE.splitlines(keepends=True)}]}
    files = {
        "adamsann_101_901_game.py": textwrap.dedent(CONSOLE),
        "brownben_LATE_102_902_game-1.py": textwrap.dedent(CONSOLE).replace(', "246"', ""),
        "chencai_103_903_tictactoe.py": textwrap.dedent(CS50),
        "diazdan_104_904_bot.py.txt": FIRST_FREE,
        "evanseve_105_905_bot.ipynb": json.dumps(notebook),
        "foxfay_106_906_report.pdf": "%PDF-1.4",
    }
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    command = "grade", "submissions.zip", "--out", "grades"
    done = run(*command, cwd=tmp_path)
    assert done.returncode == 1
    assert "not a sandbox" in done.stderr

    rows = rows_of(tmp_path / "grades" / "grades.csv")
    assert {name: (row["kind"], row["score"]) for name, row in rows.items()} == {
        "adamsann": ("console", "100"),
        "brownben": ("console", "83"),
        "chencai": ("cs50", "88"),
        "diazdan": ("bot", "50"),
        "evanseve": ("bot", "50"),
        "foxfay": ("unknown", ""),
    }
    assert rows["brownben"]["path"] == "submissions.zip/brownben_LATE_102_902_game-1.py"
    assert rows["brownben"]["id"] == "102"
    assert " game-1.py " in done.stdout
    assert [row["wins"] for row in rows.values()] == ["passed", "failed", "", "", "", ""]
    assert rows["chencai"]["result"] == "failed"
    assert rows["foxfay"]["note"]
    assert pages_in(tmp_path / "grades") == [f"{name}.md" for name in rows]
    assert "## wins: failed" in (tmp_path / "grades" / "feedback" / "brownben.md").read_text()
    assert not (tmp_path / "grades" / "results.json").exists()

    table, doubts, faults, summary = done.stdout.split("\n\n")
    assert [line.split()[0] for line in table.splitlines() if line[0] != " "] == ["Student", *rows]
    assert doubts.splitlines()[1].startswith("  - foxfay: ")
    assert faults.splitlines()[1].startswith("  2  never-loses: ")
    assert summary == "6 submissions: 1 passed everything, 4 failed a check, 1 left to a person.\n"
    assert max(map(len, done.stdout.splitlines())) <= 80

    again = json.loads(run(*command, "--json", cwd=tmp_path).stdout)["submissions"]
    assert [(each["name"], each["path"]) for each in again] == [
        (name, row["path"]) for name, row in rows.items()
    ]
    assert list(again[0]) == [
        *("name", "path", "kind", "score", "note", "checks", "id"),
        *("points", "max_points", "advice"),
    ]
    assert again[0]["advice"]["bad-text"]["passed"] is False
    assert "bad-text (advice): " in faults
    assert list(again[1]["checks"]["wins"]) == ["passed", "evidence"]
    assert again[1]["checks"]["wins"]["passed"] is False
    assert again[5]["score"] is None


def test_one_submission_gets_its_feedback_and_gradescopes_results(tmp_path):
    done = run("grade", write(tmp_path / "bot.py", FIRST_FREE), "--out", tmp_path / "out")
    assert done.returncode == 1
    assert "50 out of 100" in done.stdout.splitlines()[0]
    assert "\nnever-loses: failed\n" in done.stdout
    [result] = grade(tmp_path / "bot.py")
    assert str(result).split() == done.stdout.split()
    results = json.loads((tmp_path / "out" / "results.json").read_text())
    assert results["score"] == 50
    assert [(test["name"], test["status"]) for test in results["tests"]] == [
        ("runs", "passed"),
        ("legal", "passed"),
        ("never-loses", "failed"),
        ("takes-wins", "failed"),
    ]


def test_only_passing_everything_is_a_success(tmp_path):
    done = run("grade", write(tmp_path / "game.py", CONSOLE))
    assert (done.returncode, "bad-text: failed (advice" in done.stdout) == (0, True)
    done = run("grade", write(tmp_path / "essay.pdf", "%PDF"), "--out", tmp_path / "out")
    assert done.returncode == 1
    assert "a person must look" in done.stdout
    assert "provisional" in json.loads((tmp_path / "out" / "results.json").read_text())["output"]


def test_gradescopes_recipe_takes_two_programs_for_one_student(tmp_path):
    manual = (ROOT / "docs" / "teachers.md").read_text(encoding="utf-8")
    script = manual.split("#!/bin/sh\n")[1].split("```")[0]
    for name in ("first_try.py", "second_try.py"):
        write(tmp_path / "submission" / name, CRASHES)
    script = script.replace("/autograder", ".").replace("noughts", shlex.join(NOUGHTS))
    assert run(script, command=["sh", "-c"], cwd=tmp_path).returncode == 0
    assert json.loads((tmp_path / "results" / "results.json").read_text())["score"] == 0


@pytest.mark.parametrize("trouble", [MachineError("it is out of memory"), KeyError("our bug")])
def test_our_own_trouble_costs_nobody_a_mark(trouble, tmp_path, monkeypatch):
    def fail(*args, **options):
        raise trouble

    monkeypatch.setattr(grader, "Cs50Examiner", fail)
    paths = write(tmp_path / "ann.py", CS50), write(tmp_path / "ben.py", CRASHES)
    done = []
    ann, ben = grade(paths, progress=done.append)
    assert (ann.score, ben.score, done[-1]) == (None, 0, 2)
    assert trouble.args[0] in ann.note


def test_a_second_run_examines_only_what_has_changed(tmp_path):
    diary, out = tmp_path / "diary", tmp_path / "out"
    for name in ("ann", "ben"):
        noting_bot(tmp_path / "class" / f"{name}.py", diary)
    first = run("grade", tmp_path / "class", "--out", out)
    assert taken_from(diary) == {"ann", "ben"}
    second = run("grade", tmp_path / "class", "--out", out)
    assert (taken_from(diary), second.stdout) == (set(), first.stdout)
    assert "2 unchanged submissions" in second.stderr

    late = (tmp_path / "class").rename(tmp_path / "late")
    noting_bot(late / "ben.py", diary, "return 9, 9")
    run("grade", late, "--out", out)
    assert taken_from(diary) == {"ben"}
    assert {row["path"] for row in rows_of(out / "grades.csv").values()} == {
        str(path) for path in late.iterdir()
    }
    run("grade", late, "--out", out, "--timeout", 29)
    assert taken_from(diary) == {"ann", "ben"}


def test_ctrl_c_keeps_what_is_done(tmp_path):
    diary, out = write(tmp_path / "diary", ""), tmp_path / "out"
    noting_bot(tmp_path / "class" / "ann.py", diary)
    noting_bot(tmp_path / "class" / "ben.py", diary, "while True: pass")
    command = ["grade", str(tmp_path / "class"), "--out", str(out), "--jobs", "1"]
    with subprocess.Popen(
        [*NOUGHTS, *command],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"MARK": str(diary)},
    ) as process:
        assert eventually(lambda: "ben" in diary.read_text())
        process.send_signal(signal.SIGINT)
        shown, said = process.communicate()
    assert process.returncode == 130
    assert "1 of 2" in said
    assert "ann" in shown and "ben" not in shown
    assert len(rows_of(out / "grades.csv")) == len(pages_in(out)) == 1
    assert eventually(lambda: not processes_marked(diary))

    taken_from(diary)
    noting_bot(tmp_path / "class" / "ben.py", diary)
    run(*command)
    assert (taken_from(diary), len(pages_in(out))) == ({"ben"}, 2)


@pytest.mark.parametrize("is_killed", [False, True], ids=["closed terminal", "kill -9"])
def test_a_sudden_end_loses_only_the_grade_in_progress(tmp_path, is_killed):
    diary, out = write(tmp_path / "diary", ""), tmp_path / "class" / "marks"
    noting_bot(tmp_path / "class" / "ann.py", diary)
    noting_bot(tmp_path / "class" / "ben.py", diary, "while True: pass")
    command = "grade", tmp_path / "class", "--out", out, "--jobs", 1
    child = spawn(*command, env=os.environ | {"MARK": str(diary), "TMPDIR": str(tmp_path)})
    assert eventually(lambda: "ben" in diary.read_text())
    if is_killed:
        child.kill(signal.SIGKILL)
    else:
        with open(os.devnull) as nothing:  # which closes the terminal, and sends no other signal
            os.dup2(nothing.fileno(), child.child_fd)
    child.wait()
    child.close()
    if not is_killed:
        assert (child.exitstatus, list(rows_of(out / "grades.csv"))) == (130, ["ann.py"])
    assert eventually(lambda: not processes_marked(diary))

    taken_from(diary)
    noting_bot(tmp_path / "class" / "ben.py", diary)
    run(*command)
    assert taken_from(diary) == {"ben"}
    assert list(rows_of(out / "grades.csv")) == ["ann.py", "ben.py"]


def test_a_run_that_cannot_record_stops_and_the_next_goes_on(tmp_path):
    diary, out = tmp_path / "diary", tmp_path / "out"
    noting_bot(tmp_path / "class" / "ann.py", diary)
    command = "grade", tmp_path / "class", "--out", out, "--jobs", 1
    run("grade", tmp_path / "class" / "ann.py", "--out", tmp_path / "sample")
    room = (tmp_path / "sample" / ".grades.json").stat().st_size * 3 // 2  # for one grade
    noting_bot(tmp_path / "class" / "ben.py", diary)
    done = run(
        *command,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, "same command" in done.stderr) == (2, True)
    taken_from(diary)
    run(*command)
    assert (taken_from(diary), len(rows_of(out / "grades.csv"))) == ({"ben"}, 2)


def test_a_failure_on_a_full_disk_is_no_mark(tmp_path, monkeypatch):
    full = shutil.disk_usage(tmp_path)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: full)
    [ann] = grade(write(tmp_path / "ann.py", CRASHES))
    assert (ann.score, "disk is full" in ann.note) == (None, True)


def test_an_undecided_grade_is_examined_again(tmp_path):
    late_import = "    if len(board.legal_moves()) < 8: import extra\n    return"
    bot = write(tmp_path / "ann.py", FIRST_FREE.replace("    return", late_import))
    command = "grade", bot, "--out", tmp_path / "out", "--json"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    [before] = json.loads(run(*command, env=environment).stdout)["submissions"]
    write(tmp_path / "site" / "extra.py", "")
    [after] = json.loads(run(*command, env=environment).stdout)["submissions"]
    assert before["checks"]["runs"]["passed"]
    assert (before["score"], after["score"]) == (None, 50)


@pytest.mark.parametrize("names", [["ann.py", "ben.py"], ["main.py"]], ids=["class", "project"])
def test_results_among_the_submissions_are_nobodys_work(tmp_path, names):
    for name in names:
        write(tmp_path / "c" / name, CRASHES)
    first, second = (run("grade", "c", "--out", "c", cwd=tmp_path) for _ in range(2))
    assert second.stdout == first.stdout
    assert f"{len(names)} unchanged" in second.stderr


def test_a_teachers_files_are_never_replaced(tmp_path):
    diary, out = tmp_path / "diary", tmp_path / "out"
    noting_bot(bot := tmp_path / "ann.py", diary)
    run("grade", bot, "--out", out)
    [page] = (out / "feedback").iterdir()
    page.write_text("See me.")
    assert "(2).md" in run("grade", bot, "--out", out).stderr
    assert (page.read_text(), len(pages_in(out))) == ("See me.", 2)

    (out / "grades.csv").write_text("My own marks")
    taken_from(diary)
    done = run("grade", bot, "--out", out, "--timeout", 29)
    assert (done.returncode, done.stdout, taken_from(diary)) == (2, "", set())
    assert (out / "grades.csv").read_text() == "My own marks"


def test_names_and_output_stay_text(tmp_path):
    names = ["=1+1", "\x1b[2J[red]ann", "<img src=x>", "Ann Lee", "ann.lee", "con", "W" * 120]
    for name in names:
        write(tmp_path / "class" / name / "bot.py", 'def choose_move(board): raise OSError("\\a")')
    child = spawn("grade", tmp_path / "class", "--out", tmp_path / "out")
    _, shown = finish(child)
    assert "\x1b[2J" not in shown and "\a" not in shown
    assert r"\x1b[2J[red]ann" in shown
    assert set(rows_of(tmp_path / "out" / "grades.csv")) == {
        "'=1+1",
        r"\x1b[2J[red]ann",
        *names[2:],
    }
    pages = {page.casefold() for page in pages_in(tmp_path / "out")}
    assert len(pages) == len(names) and "con.md" not in pages
    piped = run("grade", tmp_path / "class", "--out", tmp_path / "out").stdout
    assert max(map(len, piped.splitlines())) <= 80


PIECES = [*"ab1 _*`[]()<>&#~|!\\-+=.:", "```", "www.a.b", "http://a.b", "&amp;", "<b>"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
@example("[a](b) ![c](d) <script> **e** _f_ g_h ~~i~~ &lt; `j` `<k>`")
@example("1. a")
@example("---")
def test_markdown_shows_a_students_text_as_it_is(text):
    checks = {"runs": Check(False, f"{text}\n    {text}\nThe end.")}
    page = feedback_page(Grade(text, text, "bot", 0, "", checks))
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(page)
    for tag in ("h1", "h2", "p", "pre", "code"):
        html = html.replace(f"<{tag}>", "").replace(f"</{tag}>", "")
    assert "<" not in html
    wanted = f"{text}: 0 out of 100 Graded: {text} runs: failed {text} {text} The end."
    assert bare(unescape(html)) == bare(wanted)


def bare(text):
    return "".join(text.replace("`", "").split())


@pytest.mark.parametrize(
    "args", [["nowhere"], ["bot.py", "--jobs", 0], ["bot.py", "--move", "{cell}"]], ids=str
)
def test_a_bad_command_writes_nothing(args, tmp_path):
    write(tmp_path / "bot.py", CRASHES)
    done = run("grade", *args, "--out", "out", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Error: ")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "options", [{"paths": 3}, {"paths": []}, {"answers": [1]}, {"timeout": 0}, {"layout": "one"}]
)
def test_the_library_refuses_bad_options(options):
    with pytest.raises(NoughtsError):
        grade(**{"paths": PERFECT} | options)
