"""Finding each student's work in the layouts that teachers have."""

import gzip
import io
import json
import os
import shutil
import sys
import tarfile
import tempfile
import zipfile

import pytest

from noughts import NoughtsError
from noughts.arena import run_tournament
from noughts.grading import grade
from noughts.submissions import open_submissions, python_entry
from noughts.submissions.attempts import UNKNOWN_ORDER
from support import FIRST_FREE, run, write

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


def tarred(files, compression="gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(f"./{name}")
            content = content if isinstance(content, bytes) else content.encode()
            info.size, info.type = len(content), tarfile.DIRTYPE if name[-1] == "/" else info.type
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def on_disk(path, files):
    if path.suffix == ".gz":
        path.write_bytes(tarred(files))
        return path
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


def found(*paths, **options):
    """Each student's problem, or else their files."""
    with open_submissions(paths, **options) as submissions:
        rows = {
            each.name: each.problem
            or " ".join(path.relative_to(each.folder).as_posix() for path in each.files)
            for each in submissions
        }
        assert len(rows) == len(submissions)
        return rows


MOODLE = "_assignsubmission_file_"
MONDAY, FRIDAY = "_attempt_2026-09-28-23-30-45", "_attempt_2026-10-02-08-00-00"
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
    "Canvas, graded anonymously": (
        {
            "anon_aB3xZ_9001_Main.java": java("Main", "new Board();"),
            "anon_aB3xZ_9002_Board-1.java": "class Board {}",
            "LATE_anon_12345_9003_1_game.py": GAME,
            "anon_Qq7Rr_9004_work.tar-1.gz": tarred({"w/a.c": C}),
            "anon_zzzz9_text.html": "",
        },
        {
            "anon_aB3xZ": "Board.java Main.java",
            "anon_12345": "1_game.py",
            "anon_Qq7Rr": "a.c",
            "anon_zzzz9": "It has no source code, only text.html.",
        },
    ),
    "Blackboard": (
        {
            f"Lab_5_ann_lee{MONDAY}.txt": "Name: Ann Lee (ann_lee)\r\nAssignment: Lab_5",
            f"Lab_5_ann_lee{MONDAY}_Main.java": java("Main", "new Board();"),
            f"Lab_5_ann_lee{MONDAY}_Board.java": "class Board {}",
            f"Lab_5_0012{MONDAY}_first.py": GAME,
            f"Lab_5_0012{FRIDAY}_second_3_4_b.py.txt": GAME,
            f"Lab_5_ben{MONDAY}_functions.c": "",
            f"Lab_5_ben{FRIDAY}_main.c": C,
            f"Lab_5_c.wu{MONDAY}.txt": "",
            f"Lab_5_dee{MONDAY}_work.zip": zipped({"a.c": C}),
            f"Lab_5_dee{FRIDAY}_report.pdf": "",
            f"Lab_5_eve{MONDAY}_game.py": GAME,
            f"Lab_5_eve{FRIDAY}_work.rar": "",
        },
        {
            "ann_lee": "Board.java Main.java",
            "0012": "second_3_4_b.py",
            "ben": "functions.c main.c",
            "c.wu": "It has no source code, only receipt.txt.",
            "dee": "a.c",
            "eve": "Noughts cannot open work.rar. Unpack the work, and try again.",
        },
    ),
    "Brightspace": (
        {
            "11-77 - Ann Doe - Oct 1, 2026 1230 PM/noon.py": GAME,
            "11-77 - Ann Doe - Oct 1, 2026 126 PM/afternoon.py": GAME,
            "11-77 - Ann Doe - Sep 30, 2026 1159 PM/september.py": GAME,
            "12-77 - Ben Ng-Li - Oct 1, 2026 900 AM - Board.java": "class Board {}",
            "12-77 - Ben Ng-Li - Oct 1, 2026 900 AM - Old.java": java("Old"),
            "12-77 - Ben Ng-Li - Oct 1, 2026 901\u202fAM - Main.java": java("Main", "new Board();"),
            "13-77 - Team 2 - Cy - 1 October 2026 23_05 - a - b.zip": zipped({"a.c": C}),
            "14-77 - Dee - 1 oktober 2026 0930/early.py": GAME,
            "14-77 - Dee - 1 oktober 2026 1730/late.py": GAME,
            "15-77 - Eve - 1 oktober 2026 0930/game.py": GAME,
            "15-77 - Eve - 31 mei 2026 0930/game.py": GAME,
            "index.html": "",
        },
        {
            "Ann Doe": "afternoon.py",
            "Ben Ng-Li": "Board.java Main.java",
            "Team 2 - Cy": "a.c",
            "Dee": "late.py",
            "Eve": UNKNOWN_ORDER,
        },
    ),
    "common names": (
        {"main.py": GAME, "TicTacToe.java": java("TicTacToe"), "game.zip": zipped({"a.c": C})},
        {"main.py": "main.py", "TicTacToe.java": "TicTacToe.java", "game": "a.c"},
    ),
    "archives": (
        {
            "ann.tar.gz": tarred({"hw/a.c": C, "hw/._a.c": "", "hw/a.o": ""}),
            "ben.tgz": tarred({"a.c": C}, ""),
            "cy.tar.xz": tarred({"a.c": C}, "xz"),
            "dee.tar.bz2": tarred({"a.c": C}, "bz2"),
            "eve.tar.gz": tarred({"a.c": C})[:-30],
            "fay.7z": "",
        },
        {
            **dict.fromkeys(["ann", "ben", "cy", "dee"], "a.c"),
            "eve.tar.gz": "eve.tar.gz is damaged.",
            "fay.7z": "Noughts cannot open fay.7z. Unpack the work, and try again.",
        },
    ),
    "one program, and one essay": (
        {"ann.py": "open('best.txt')\n" + GAME, "best.txt": "", "ben.pdf": ""},
        {"ann.py": "ann.py best.txt", "ben.pdf": "It has no source code, only ben.pdf."},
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
    "CMake": {"hw3.c": C, "hw3_2.c": C, "CMakeLists.txt": "", "run.sh": ""},
    "scores": {"zork.py": GAME, "highscores.txt": "", "wins.dat": "", "saves/monday.txt": ""},
    "scores named as by Canvas": {"main.py": GAME, "wins_3_3_easy.txt": ""},
    "a language that we cannot read": {"main.go": "", "board.go": "", "game_utils.go": ""},
    "a draft": {"hw3.c": C, "hw3_old.c": C},
    "a starter": {"tictactoe.py": STARTER, "solution.py": CS50},
    "one helper": {
        "main.py": "import grid\n" + GAME,
        "play.py": "import grid\n" + GAME,
        "grid.py": "",
    },
}


@pytest.mark.parametrize("name", ["class", "class.zip", "class.tar.gz"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_student_has_one_submission(tmp_path, layout, name):
    files, wanted = LAYOUTS[layout]
    assert found(on_disk(tmp_path / name, files)) == wanted


@pytest.mark.parametrize("name", ["ann", "ann.zip"])
@pytest.mark.parametrize("project", PROJECTS)
def test_a_project_is_one_submission(tmp_path, project, name):
    files = PROJECTS[project]
    assert found(on_disk(tmp_path / name, files)) == {"ann": " ".join(sorted(files))}


@pytest.mark.parametrize(
    ("layout", "ids"),
    [
        ("Canvas", "105 106 107 101 102 103 104"),
        ("Moodle, in a wrapper", "1 3 4 5 6 2"),
        ("Canvas, graded anonymously", "12345 Qq7Rr aB3xZ zzzz9"),
        ("Blackboard", "0012 ann_lee ben c.wu dee eve"),
        ("Brightspace", "11 12 14 15 13"),
    ],
)
def test_a_platform_gives_ids_and_leaves_nothing_to_guess(tmp_path, layout, ids):
    export, guesses = on_disk(tmp_path / "class", LAYOUTS[layout][0]), []
    with open_submissions([export], warn=guesses.append) as submissions:
        assert ([each.id for each in submissions], guesses) == (ids.split(), [])
    assert found(*export.iterdir()) == found(export, layout="class") == LAYOUTS[layout][1]


def test_a_receipt_says_where_blackboards_username_starts(tmp_path):
    files = {f"Lab_5_s_1{MONDAY}.txt": "Naam: Ann (s_1)", f"Lab_5_s_1{MONDAY}_a.c": C}
    assert found(on_disk(tmp_path, files), layout="single") == {"s_1": "a.c"}


def test_a_repository_is_one_project_unless_it_holds_an_export(tmp_path):
    files = {".git/HEAD": "", "zork.c": C, "grue.c": C, "week2/try.c": C, "ann.pdf": ""}
    assert found(on_disk(tmp_path / "ann", files)).keys() == {"ann"}
    files = {".git/HEAD": "", "weeks/one/a.c": C, "weeks/two/a.c": C}
    assert found(on_disk(tmp_path / "ben", files)).keys() == {"ben"}
    files, wanted = LAYOUTS["Moodle, in a wrapper"]
    assert found(on_disk(tmp_path / "course", files | {".git/HEAD": ""})) == wanted


@pytest.mark.parametrize(
    ("name", "files", "as_class"),
    [
        ("work", {"ann/a.c": C, "ben/a.c": C}, "ann ben"),
        ("work", {"hw3/ann/a.c": C, "hw3/ben/a.c": C}, "ann ben"),
        ("work", {"ann/a.c": C, "ann/b.c": C}, "ann"),
        ("work", {".git/HEAD": "", "ann/a.c": C, "ben/a.c": C}, "ann ben"),
        ("work.zip", {"hw3/main.c": C, "hw3/demo.c": C}, "demo.c main.c"),
    ],
)
def test_a_stated_layout_overrules_the_guess(tmp_path, name, files, as_class):
    path, guesses = on_disk(tmp_path / name, files), []
    assert list(found(path, layout="class", warn=guesses.append)) == as_class.split()
    assert list(found(path, layout="single", warn=guesses.append)) == ["work"]
    assert guesses == []
    is_class = len(found(path, warn=guesses.append)) > 1
    [guess] = guesses
    assert guess.endswith("--single." if is_class else "--class.")


def test_all_three_commands_find_the_same_students(tmp_path):
    names = ["ai_player.py", "minimax_bot.py", "my_bot.py"]
    bot = "def choose_move(board): return 1 / 0"
    bots = on_disk(tmp_path / "bots", dict.fromkeys(names, bot))
    uploads = {"ann_1_5_a.py": bot, "ann_1_6_b.py": bot, "ben_2_7_essay.pdf": ""}
    export = on_disk(tmp_path / "export", uploads)
    keys = {"grade": "submissions", "check": "bots", "tournament": "standings"}
    for args, wanted, flag in (
        ([bots], names, "--single"),
        ([bots, export, "--single"], ["bots", "export"], None),
        ([*export.iterdir()], ["ann", "ben"], None),
    ):
        for command, key in keys.items():
            done = run(command, *args, "--json")
            assert sorted(each["name"] for each in json.loads(done.stdout)[key]) == wanted
            assert (flag in done.stderr) if flag else ("Took" not in done.stderr)
    assert run("check", bots, "--single", "--class").returncode == 2
    assert [each.name for each in grade(bots, layout="single")] == ["bots"]
    result = run_tournament([bots, "easy"], layout="single")
    assert [each.name for each in result.standings] == ["easy", "bots"]


def test_files_that_are_named_one_by_one(tmp_path):
    folder = on_disk(tmp_path / "a", PROJECTS["modules"] | PROJECTS["C"])
    assert found(folder / "zork.py") == {"zork.py": "grid.py pen.py zork.py"}
    assert found(*folder.glob("*.c"), folder / "p3.c") == {"p3.c": "grid.c grid.h p3.c"}
    files, wanted = LAYOUTS["Canvas"]
    assert found(*on_disk(tmp_path / "b", files).iterdir()) == wanted
    scores = on_disk(tmp_path / "d", LAYOUTS["one program, and one essay"][0])
    assert found(scores / "ann.py") == {"ann.py": "ann.py best.txt"}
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
TWO = zipped({"ben/game.py": GAME, "ann/game.py": GAME})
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


@pytest.mark.parametrize(
    ("why", "export"),
    [
        ("30 folders", zipped({"ben/game.py": GAME, "ann/" + "a/" * 40 + "game.py": GAME})),
        ("is damaged", patched(TWO, 16, b"1234")),
        ("needs a password", patched(TWO, 8, b"\x01")),
        ("unusual way", patched(TWO, 10, b"\x0c")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_member_of_an_export_costs_only_its_own_row(tmp_path, why, export):
    rows = found(on_disk(tmp_path, {"class.zip": export}) / "class.zip")
    assert why in rows.pop("ann")
    assert rows == {"ben": "game.py"}


def test_a_tar_file_is_held_to_the_limits_and_its_links_are_not_followed(tmp_path):
    with tarfile.open(tmp_path / "ann.tar", "w") as archive:
        for name, kind in (("soft.py", tarfile.SYMTYPE), ("hard.py", tarfile.LNKTYPE)):
            link = tarfile.TarInfo(name)
            link.type, link.linkname = kind, str(tmp_path / "ann.tar")
            archive.addfile(link)
        archive.addfile(tarfile.TarInfo("../up.py"))
    on_disk(tmp_path, {"ben.tgz": gzip.compress(bytes(10**6)) * 101})
    assert found(tmp_path) == {"ann": "up.py", "ben.tgz": "ben.tgz is over the limit of 100 MB."}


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


@pytest.mark.parametrize("is_zipped", [False, True])
def test_pictures_are_copied_for_a_window_to_show_but_are_not_graded(tmp_path, is_zipped):
    path = write(tmp_path / "ann" / "game.py", "input()").parent
    write(path / "images" / "x.png", "a cross")
    if is_zipped:
        path = shutil.make_archive(str(path), "zip", path)
    with open_submissions([path]) as (submission,):
        assert [file.name for file in submission.files] == ["game.py"]
        assert (submission.folder / "images" / "x.png").read_text() == "a cross"
