"""--out replaces its own earlier files, whole, and nobody else's."""

import hashlib
import json
import signal
import subprocess
from pathlib import Path

import pytest

from noughts.arena.output_folder import OutputFolder
from support import ENDLESS, FIRST_FREE, NOUGHTS, eventually, run, write


def contents(folder):
    """Every file that is not hidden."""
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def interrupted(folder, *args):
    """Run a command until the bot z.py has been loaded, then press Ctrl-C."""
    write(folder / "class" / "z.py", "open('up', 'w')\n" + ENDLESS)
    command = [*NOUGHTS, *args, "--jobs=1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folder, text=True) as child:
        assert eventually((folder / "class" / "up").exists)
        child.send_signal(signal.SIGINT)
        report = child.stdout.read()
    assert child.returncode == 130
    return report


def test_a_rerun_replaces_only_what_is_still_ours(tmp_path):
    write(tmp_path / "games" / "2026-anna-vs-ben.json", "hers")
    run("tournament", "easy", "hard", "--games=2", "--out", tmp_path)
    write(tmp_path / "games" / "0001-easy-vs-hard.json", "annotated")
    assert run("tournament", "easy", "hard", "--out", tmp_path).returncode == 0
    games = contents(tmp_path / "games")
    assert games.pop("2026-anna-vs-ben.json") == b"hers"
    assert games.pop("0001-easy-vs-hard.json") == b"annotated"
    assert set(games) == {"0001-easy-vs-hard (2).json", "0002-hard-vs-easy.json"}


@pytest.mark.parametrize(
    ("theirs", "args"),
    [
        ("standings.csv", ["tournament", "easy", "hard", "--out", "."]),
        ("games", ["tournament", "easy", "hard", "--out", "."]),
        ("a", ["tournament", "easy", "hard", "--out", ""]),
        ("notes.docx", ["check", "easy", "--out", "notes.docx"]),
        ("a/b", ["check", "easy", "--out", "a"]),
        ("a", ["check", "easy", "--out", ""]),
        (".a.csv.noughts", ["check", "easy", "--out", "a.csv"]),
    ],
)
def test_a_refusal_comes_first_and_touches_nothing(tmp_path, theirs, args):
    path = write(tmp_path / theirs, "mine")
    before = set(tmp_path.rglob("*"))
    done = run(*args, cwd=tmp_path)
    assert (done.returncode, done.stdout, path.read_text()) == (2, "", "mine")
    assert set(tmp_path.rglob("*")) == before


def test_grades_are_replaced_until_someone_edits_them(tmp_path):
    out = tmp_path / "grades.csv"
    for bot in ("random", "easy"):
        assert run("check", bot, "--out", out).returncode == 1
        assert bot.encode() in out.read_bytes()
    out.write_bytes(edited := out.read_bytes() + b"late,-10\r\n")
    assert run("check", "easy", "--out", out).returncode == 2
    assert contents(tmp_path) == {"grades.csv": edited}


def test_ctrl_c_before_the_first_game_keeps_the_earlier_results(tmp_path):
    run("tournament", "easy", "hard", "--out", tmp_path / "out")
    before = contents(tmp_path / "out")
    interrupted(tmp_path, "tournament", "class", "easy", "--out=out")
    assert contents(tmp_path / "out") == before != {}


def test_ctrl_c_keeps_the_verdicts_so_far(tmp_path):
    write(tmp_path / "class" / "a.py", FIRST_FREE)
    report = interrupted(tmp_path, "check", "class", "--json", "--out=grades.csv")
    assert [bot["name"] for bot in json.loads(report)["bots"]] == ["a.py"]
    assert b'"a.py","beaten"' in (tmp_path / "grades.csv").read_bytes()


OLD, NEW = {"a": b"1", "sub/b": b"2"}, {"a": b"3", "sub/c": b"4"}


@pytest.mark.parametrize(
    ("step", "left"), [("write_bytes", OLD), ("replace", NEW), ("unlink", NEW)]
)
def test_ctrl_c_while_writing_leaves_one_whole_set(tmp_path, monkeypatch, step, left):
    output, original = OutputFolder(tmp_path, "test"), getattr(Path, step)
    output.replace(OLD)

    def pressed(*args):
        original(*args)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Path, step, pressed)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        output.replace(NEW)
    signal.signal(signal.SIGINT, usual)
    assert contents(tmp_path) == left
    assert [path.name for path in tmp_path.glob(".*")] == [".test.noughts"]


def test_a_crash_halfway_is_mended_by_the_next_run(tmp_path, monkeypatch):
    output = OutputFolder(tmp_path, "test")
    output.replace(OLD)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Path, "unlink", lambda path: 1 / 0)
        output.replace(NEW)
    output.replace({"d": b"5"})
    assert contents(tmp_path) == {"d": b"5"}


def test_nothing_outside_the_folder_or_under_another_label_is_deleted(tmp_path):
    outside, folder = write(tmp_path / "thesis", "mine"), tmp_path / "out"
    OutputFolder(folder, "other").replace({"a": b"1"})
    (folder / "link").symlink_to(outside)
    names, digest = ("../thesis", str(outside), "link"), hashlib.sha256(b"mine").hexdigest()
    write(folder / ".test.noughts", json.dumps([(name, digest) for name in names]))
    OutputFolder(folder, "test").replace({})
    assert contents(tmp_path) == {"thesis": b"mine", "out/link": b"mine", "out/a": b"1"}
