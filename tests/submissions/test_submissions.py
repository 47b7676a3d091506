"""Finding each student's work in the layouts that teachers have."""

import io
import json
import os
import sys
import tempfile
import zipfile

import pytest

from noughts import NoughtsError
from noughts.submissions import open_submissions, python_entry
from support import FIRST_FREE, run

FUNCTIONS = "initial_state", "player", "actions", "result", "winner", "terminal", "utility"
CS50 = "".join(f"def {name}(board): return 0, 0\n" for name in (*FUNCTIONS, "minimax"))
STARTER = CS50.replace("return 0, 0", "raise NotImplementedError")
RUNNER = "import pygame\nimport tictactoe as ttt\npygame.init()"
GAME = "print(input('Move? '))\n"
C = "int main(void) { return 0; }"


def java(name, body="", package=""):
    return f"{package}public class {name} {{ public static void main(String[] a) {{ {body} }} }}"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *code]})


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def on_disk(path, files):
    if path.suffix == ".zip":
        path.write_bytes(zipped(files))
        return path
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            (path / name).mkdir()
        else:
            (path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def found(*paths):
    """Each student's problem, or else their files."""
    with open_submissions(paths) as submissions:
        rows = {
            each.name: each.problem
            or " ".join(path.relative_to(each.folder).as_posix() for path in each.files)
            for each in submissions
        }
        assert len(rows) == len(submissions)
        return rows


MOODLE = "_assignsubmission_file_"
LAYOUTS = {
    "Canvas": (
        {
            "leeann_101_9001_Main-1.java": java("Main"),
            "leeann_101_9002_Board-2.java": "class Board {}",
            "leeann_102_9003_game.py": GAME,
            "ortizben_LATE_103_9004_tictactoe.py-1.txt": CS50,
            "wucy_104_9005_hw_1_2_final.ipynb": notebook(GAME),
            "diazdee_105_9006_report.pdf": "",
            "eve_106_9007_work.zip": zipped({"w/a.c": C, "__MACOSX/w/._a.c": "", "w/a.o": ""}),
            "fay_107_link.html": "",
        },
        {
            "leeann (101)": "Board.java Main.java",
            "leeann (102)": "game.py",
            "ortizben": "tictactoe.py",
            "wucy": "hw_1_2_final.py",
            "diazdee": "It has no source code, only report.pdf.",
            "eve": "a.c",
            "fay": "It has no source code, only link.html.",
        },
    ),
    "Moodle, in a wrapper": (
        {
            f"all/Ann Lee_1{MOODLE}/work.zip": zipped({"src/Main.java": java("Main")}),
            "all/Ann Lee_1_assignsubmission_onlinetext_/onlinetext.html": "",
            f"all/José Ñu_2{MOODLE}/game.py": GAME,
            f"all/José Ñu_2{MOODLE}/.venv/lib/six.py": "",
            f"all/Cy Wu_3{MOODLE}/work.zip": "not a zip",
            f"all/Dee Diaz_4{MOODLE}/": "",
            f"all/Eve Ng_5{MOODLE}game.ipynb": "{",
            f"all/Fay Oh_6{MOODLE}game.c": C,
        },
        {
            "Ann Lee": "file/work/src/Main.java onlinetext/onlinetext.html",
            "José Ñu": "game.py",
            "Cy Wu": "work.zip is damaged, or is not a zip.",
            "Dee Diaz": "Nothing was handed in.",
            "Eve Ng": f"Eve Ng_5{MOODLE}game.ipynb cannot be read as a notebook.",
            "Fay Oh": "game.c",
        },
    ),
    "GitHub Classroom": (
        {
            **{f"hw-3-{who}/.github/ci.yml": "" for who in ("ann", "amy-b")},
            **{f"hw-3-{who}/Main.java": java("Main") for who in ("ann", "amy-b")},
            "hw-3-ann/a/b/c/Main.java": java("Main", "play();"),
        },
        {"ann": "Main.java", "amy-b": "Main.java"},
    ),
    "a folder each": (
        {
            "ann/Main.java": java("Main"),
            "ben/main.c": C,
            "cy/scan.png": "",
            "dee.zip": zipped({"game.py": GAME}),
            "README.md": "",
            "marks.csv": "",
            "marks/.grades.noughts": "",
            "marks/ann.md": "",
        },
        {
            "ann": "Main.java",
            "ben": "main.c",
            "cy": "It has no source code, only scan.png.",
            "dee": "game.py",
        },
    ),
    "a file each": (
        {
            "ann.py": "import shapes\n" + GAME,
            "ann.pdf": "",
            "ben.py": "import shapes\n" + GAME,
            "shapes.py": "",
            "runner.py": RUNNER,
            "Cy.java": java("Cy", 'say("Dee"); // Dee'),
            "Dee.java": java("Dee"),
            "eve.docx": "",
        },
        {
            "ann.py": "ann.py shapes.py",
            "ben.py": "ben.py shapes.py",
            "Cy.java": "Cy.java",
            "Dee.java": "Dee.java",
            "eve.docx": "It has no source code, only eve.docx.",
        },
    ),
}
PROJECTS = {
    "CS50": {"tictactoe.py": CS50, "runner.py": RUNNER, "OpenSans-Regular.ttf": ""},
    "modules": {"zork.py": "import grid\n" + GAME, "grid.py": "import pen", "pen.py": GAME},
    "a package": {"go.py": "from brain import x\n" + GAME, "brain/x.py": GAME, "test_x.py": GAME},
    "two mains": {"Main.java": java("Main"), "GameGUI.java": java("GameGUI"), "Cell.java": ""},
    "packages": {
        "zork/Start.java": java("Start", package="package zork; import grue.Cell;"),
        "grue/Cell.java": "package grue; public class Cell {}",
    },
    "src": {"src/a/Zork.java": java("Zork"), "extras/Try.java": java("Try"), "pom.xml": ""},
    "C": {"p3.c": '#include "grid.h"\n' + C, "grid.h": "", "grid.c": "", "Makefile": ""},
    "a dated file": {"main.py": GAME, "log_2024_01_15.txt": ""},
}


@pytest.mark.parametrize("name", ["class", "class.zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_student_has_one_submission(tmp_path, layout, name):
    files, wanted = LAYOUTS[layout]
    assert found(on_disk(tmp_path / name, files)) == wanted


@pytest.mark.parametrize("name", ["ann", "ann.zip"])
@pytest.mark.parametrize("project", PROJECTS)
def test_a_project_is_one_submission(tmp_path, project, name):
    files = PROJECTS[project]
    assert found(on_disk(tmp_path / name, files)) == {"ann": " ".join(sorted(files))}


def test_files_that_are_named_one_by_one(tmp_path):
    folder = on_disk(tmp_path / "a", PROJECTS["modules"] | PROJECTS["C"])
    assert found(folder / "zork.py") == {"zork.py": "grid.py pen.py zork.py"}
    assert found(*folder.glob("*.c"), folder / "p3.c") == {"p3.c": "grid.c grid.h p3.c"}
    files, wanted = LAYOUTS["Canvas"]
    assert found(*on_disk(tmp_path / "b", files).iterdir()) == wanted
    twins = on_disk(tmp_path / "c", {"one/ann/zork/a.c": C, "two/ann/a.c": C})
    assert found(*twins.glob("*/ann")).keys() == {"one/ann", "two/ann"}
    assert found(twins / "two").keys() == {"ann"}


def test_the_copy_is_temporary_and_knows_its_origins(tmp_path):
    inner = zipped({"a/tictactoe.py": STARTER, "a/b/mine.ipynb": notebook("%pip list\n!ls", CS50)})
    export = on_disk(tmp_path / "export.zip", {f"Ann_1{MOODLE}/work.zip": inner})
    with open_submissions([export]) as (ann,):
        kind, path = python_entry(ann)
        assert (ann.name, kind) == ("Ann", "cs50")
        assert ann.origins[path] == f"{export}/Ann_1{MOODLE}/work.zip/a/b/mine.ipynb"
        assert run(path, command=[sys.executable]).returncode == 0
    assert not ann.folder.exists()


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        (PROJECTS["CS50"], ("cs50", "tictactoe.py")),
        ({"tictactoe.py": CS50 + "def (:"}, ("cs50", "tictactoe.py")),
        ({"tictactoe.py": STARTER}, ("cs50", "tictactoe.py")),
        ({"bot.py": "from ai import choose_move", "ai.py": FIRST_FREE}, ("bot", "bot.py")),
        ({"bot.py": FIRST_FREE + "if __name__ == '__main__': input()"}, ("bot", "bot.py")),
        ({"ai.py": "def minimax(board): return 0, 0"}, ("bot", "ai.py")),
        ({"ai.py": "def chooseMove(board): return 0, 0"}, ("bot", "ai.py")),
        ({"game.py": "def chooseMove(): return input()"}, None),
        ({"game.py": "def minimax(board, depth): return 0\n" + GAME}, None),
        ({"game.py": "def choose_move(board): return input()"}, None),
        ({"game.py": "import ai\n" + GAME, "ai.py": "def choose_move(cells): return 4"}, None),
    ],
)
def test_what_is_asked_for_moves(tmp_path, files, wanted):
    with open_submissions([on_disk(tmp_path / "ann", files)]) as (ann,):
        entry = python_entry(ann)
    assert (entry and (entry[0], entry[1].name)) == wanted


def patched(data, offset, value):
    """A zip of one file, with a field of its index changed."""
    at = data.rindex(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"game.py": GAME})


ONE = zipped({"game.py": GAME})
BAD_ZIPS = {
    "damaged": ONE[:-30],
    "is damaged": patched(ONE, 16, b"1234"),
    "needs a password": patched(ONE, 8, b"\x01"),
    "unusual way": patched(ONE, 10, b"\x0c"),
    "30 folders": zipped({"a/" * 40 + "game.py": GAME}),
}
TOO_MUCH = {
    "100 MB": patched(ONE, 24, (2 * 10**9).to_bytes(4, "little")),
    "2,000 files": zipped({f"{n}.py": "" for n in range(2001)}),
    "4 zips": nested(6),
}


@pytest.mark.parametrize("why", BAD_ZIPS | TOO_MUCH)
def test_a_bad_zip_costs_only_its_own_row(tmp_path, why):
    files = {"ann.zip": (BAD_ZIPS | TOO_MUCH)[why], "ben.zip": ONE}
    rows = found(on_disk(tmp_path / "class.zip", files))
    assert rows.pop("ben") == "game.py"
    assert [why in problem for problem in rows.values()] == [True]


@pytest.mark.parametrize("why", BAD_ZIPS)
def test_a_bad_export_is_refused(tmp_path, why):
    with pytest.raises(NoughtsError, match=why):
        found(on_disk(tmp_path, {"class.zip": BAD_ZIPS[why]}) / "class.zip")


def test_an_export_is_measured_before_it_is_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for number in range(11):
            archive.writestr(f"{number}.py", "")
            archive.filelist[-1].file_size = 99_000_000
    with pytest.raises(NoughtsError, match="limit of 1,000 MB"):
        found(tmp_path / "class.zip")


def test_nothing_is_written_or_read_outside(tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    link = zipfile.ZipInfo("link.py")
    link.external_attr = 0o120777 << 16
    files = {"../../../up.py": "", f"{tmp_path}/root.py": "", "..\\..\\back.py": "", link: "x"}
    old_names = zipped({"cafX.py": GAME}).replace(b"cafX", b"caf\x82")
    folder = on_disk(
        tmp_path / "class", {"ann.zip": zipped(files), "ben/a.c": C, "cy.zip": old_names}
    )
    (folder / "ben" / "loop").symlink_to(folder)
    (folder / "ben" / "other.zip").symlink_to(folder / "cy.zip")
    (folder / "src").symlink_to(folder)
    os.mkfifo(folder / "ben" / "pipe.py")
    before = set(tmp_path.rglob("*"))
    rows = found(folder)
    assert {os.path.basename(name) for name in rows.pop("ann").split()} == {
        "up.py",
        "root.py",
        "back.py",
    }
    assert rows == {"ben": "a.c", "cy": "café.py"}
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("path", ["", "gone", "empty"])
def test_a_path_with_nothing_in_it_is_refused(tmp_path, monkeypatch, path):
    monkeypatch.chdir(on_disk(tmp_path, {"empty/": ""}))
    with pytest.raises(NoughtsError):
        found(path)


def test_nobody_vanishes_from_a_check_or_a_tournament(tmp_path):
    files = {
        "ann_1_11_bot-1.py": "from mine import choose_move",
        "ann_1_12_mine.py": FIRST_FREE,
        "ben_2_13_work.zip": zipped(
            {"tictactoe.py": STARTER, "a/b/c/bot.ipynb": notebook(FIRST_FREE)}
        ),
        "cy_3_14_essay.pdf": "",
        "dee_4_15_Main.java": java("Main"),
        "eve_5_16_game.py": "print('no bot')",
    }
    export = on_disk(tmp_path / "export.zip", files)
    late = on_disk(tmp_path, {"fay.py.txt": FIRST_FREE}) / "fay.py.txt"
    bots = json.loads(run("check", export, late, "--json").stdout)["bots"]
    verdicts = dict.fromkeys(["ann", "ben", "fay.py.txt"], "beaten")
    verdicts |= dict.fromkeys(["cy", "dee", "eve"], "faulty")
    assert {each["name"]: each["verdict"] for each in bots} == verdicts
    report = json.loads(run("tournament", export, late, "--json").stdout)
    forfeited = {each["name"]: each["forfeits"] >= 6 for each in report["standings"]}
    assert forfeited == {name: verdict == "faulty" for name, verdict in verdicts.items()}
    causes = {each["name"]: each["cause"] for each in report["faults"]}
    assert "only essay.pdf" in causes["cy"]
    assert "no Python file, only Main.java" in causes["dee"]
