"""./run, with a stand-in for pip so that no test needs the network."""

import os
import shutil
import sys

import pytest

from support import ROOT, run, write

# Stands in for the environment's Python: as pip it does what `pip-does` says, and as noughts it
# repeats its arguments and its input.
FAKE_PYTHON = """#!/bin/sh
if [ "$2" = pip ]; then echo chatter; echo "$5" >>installs; . ./pip-does; exit; fi
shift 3; printf '[%s]' "$@"; cat
"""
FAKE_VENV = f"""
    import pathlib, shutil, sys
    shutil.rmtree(sys.argv[-1], ignore_errors=True)
    (python := pathlib.Path(sys.argv[-1], "bin", "python")).parent.mkdir(parents=True)
    python.write_text({FAKE_PYTHON!r})
    python.chmod(0o755)
"""


@pytest.fixture
def clone(tmp_path, monkeypatch):
    folder = tmp_path / "my clone"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    write(folder / "venv.py", FAKE_VENV)
    write(folder / "pip-does", "true")
    monkeypatch.setenv("PATH", f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}")
    monkeypatch.chdir(folder)
    return folder


def installs(clone):
    return (clone / "installs").read_text().replace(str(clone), ".").splitlines()


def test_it_sets_up_once_and_passes_everything_on(clone):
    first, second = (run("--from", "a b", command=["./run"], typed="1 1") for _ in range(2))
    assert first.stdout == second.stdout == "[--from][a b]1 1"
    assert second.stderr == ""
    for _ in range(2):
        run("gui", command=["./run"])
    assert installs(clone) == [".", ".[gui]"]


def test_an_interrupted_set_up_starts_again_from_nothing(clone):
    write(clone / "pip-does", "touch .venv/half; kill -9 $$")
    assert run(command=["./run"]).returncode == 2
    write(clone / "pip-does", "true")
    assert run(command=["./run"]).returncode == 0
    assert not (clone / ".venv" / "half").exists()


def test_failing_to_get_qt_leaves_the_game_working(clone):
    run(command=["./run"])
    write(clone / "pip-does", "false")
    assert "Check the network" in run("gui", command=["./run"]).stderr
    assert run(command=["./run"]).returncode == 0
