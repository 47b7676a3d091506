"""A class's bots in a check or a tournament, as a teacher uses them."""

import csv
import json
import shutil
import subprocess

import pytest

from noughts import Board, NoughtsError, TicTacToe
from noughts.arena import run_tournament
from noughts.arena.entrants import find_entrants
from support import FIRST_FREE, NOUGHTS, PERFECT, run, write


@pytest.fixture
def submissions(tmp_path):
    folder = tmp_path / "class"
    for name, text in {
        "=cmd.py": "import tools, lib.more\n" + FIRST_FREE,
        "tools.py": "def minimax(board): pass",
        "lib/more.py": "",
        "notes.py": "print('no bot')",
        "broken.py": "def choose_move(:",
        "._broken.py": "\0",
        "team1/tictactoe.py": "def minimax(board): return 9, 9",
        "team1/runner.py": "import pygame\nfrom tictactoe import minimax",
        "team2/upload/bot.py": FIRST_FREE,
        "team2/upload/scratch.py": "???",
        "team3/helper.py": "def minimax(board, depth): pass",
        "team3/main.py": "import helper\ndef choose_move(:",
        "team4/bot.py": "def chose_move(board): pass",
        "data/table.txt": "",
    }.items():
        write(folder / name, text)
    shutil.copy(PERFECT, folder)
    return folder


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_checking_a_class(submissions, tmp_path):
    done = run("check", submissions, "--json", "--out", tmp_path / "grades.csv")
    verdicts = {bot["name"]: bot["verdict"] for bot in json.loads(done.stdout)["bots"]}
    assert verdicts == {
        "=cmd.py": "beaten",
        "perfect.py": "unbeaten",
        "team2": "beaten",
        **dict.fromkeys(["broken.py", "team1", "team3", "team4"], "faulty"),
    }
    assert done.returncode == 1
    assert "notes.py" in done.stderr
    rows = read_csv(tmp_path / "grades.csv")
    assert [row["verdict"] for row in rows] == list(verdicts.values())
    assert rows[0]["name"] == "'=cmd.py"
    assert run("check", submissions, "--out", submissions / "perfect.py").returncode == 2


def test_a_tournament_adds_up_and_its_games_open(submissions, tmp_path):
    out = tmp_path / "out"
    done = run("tournament", submissions, "hard", "--json", "--out", out)
    standings = {each["name"]: each for each in json.loads(done.stdout)["standings"]}
    assert {each["wins"] + each["draws"] + each["losses"] for each in standings.values()} == {14}
    assert sum(each["wins"] - each["losses"] for each in standings.values()) == 0
    assert set(list(standings)[:2]) == {"hard", "perfect.py"}
    assert standings["hard"]["points_against"]["perfect.py"] == 1
    assert standings["broken.py"]["forfeits"] == standings["broken.py"]["losses"] > 10
    assert "'=cmd.py" in [row["name"] for row in read_csv(out / "standings.csv")]
    paths = list((out / "games").iterdir())
    pairs = {tuple(TicTacToe.load(path).players.values()) for path in paths}
    assert len(paths) == len(pairs) == 56
    assert run("review", paths[0]).returncode == 0


@pytest.mark.parametrize("args", [["check", "easy"], ["tournament", "easy", "hard"]])
def test_results_are_written_even_if_nobody_reads_the_report(tmp_path, args):
    with subprocess.Popen(
        [*NOUGHTS, *args, "--out", tmp_path / "out"], stdout=subprocess.PIPE
    ) as child:
        child.stdout.close()
    assert (
        len(read_csv(tmp_path / "out" / "standings.csv" if args[2:] else tmp_path / "out"))
        == len(args) - 1
    )


def test_two_files_with_one_name_stay_two_entrants(tmp_path):
    a, b = (write(tmp_path / team / "bot.py", FIRST_FREE) for team in "ab")
    result = run_tournament([a, b, "easy", "easy"], board=Board(5, 4, k=3))
    names = {each.name for each in result.standings}
    assert names == {"a/bot.py", "b/bot.py", "easy", "easy (2)"}
    assert len(result.games) == 12


def test_helpers_that_look_like_bots_are_not_entrants(tmp_path):
    for name, text in {
        "base.py": "class Base(Player): pass\nclass Plan:\n def choose_move(self): pass",
        "mine.py": "from base import Base\nclass Mine(Base):\n def choose_move(self, board): pass",
        "search.py": "def minimax(board, depth): pass",
        "typo.py": "import search as s\ndef choose_move(:",
        "team/core.py": FIRST_FREE,
        "team/bot.py": "from core import choose_move",
    }.items():
        write(tmp_path / name, text)
    found = [entrant.spec for entrant in find_entrants([tmp_path]).entrants]
    assert found == [str(tmp_path / name) for name in ("mine.py", "typo.py", "team/bot.py")]


def test_too_few_entrants(tmp_path):
    with pytest.raises(NoughtsError, match="at least two"):
        run_tournament("easy")
    with pytest.raises(NoughtsError, match="no bot in the folder"):
        find_entrants([tmp_path])
