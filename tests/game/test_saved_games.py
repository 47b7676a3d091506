import json
import os
import subprocess
import sys
import time

import pytest

from noughts import NoughtsError, TicTacToe
from noughts.game import record_of
from noughts.game.autosave import Autosave, newest_game, recent_games
from support import FIXTURES, game_of

SAMPLE = (FIXTURES / "version-1.json").read_text(encoding="utf-8")


def changed(**fields):
    return json.dumps(json.loads(SAMPLE) | fields).encode()


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode(),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("utf-16-be"),
        SAMPLE.replace("\n", "\r\n").encode(),
        json.dumps(json.loads(SAMPLE) | {"note": 1}, indent="\t", sort_keys=True).encode(),
    ],
    ids=range(6),
)
def test_version_1_opens_whole_however_an_editor_saved_it(tmp_path, data):
    (path := tmp_path / "game.json").write_bytes(data)
    game = TicTacToe.load(path)
    assert (str(game.start), game.board.k) == ("X.../..../....", 3)
    assert str(game.board) == "XXO./.O../...."
    assert game.players == {"X": "Équipe 1", "O": "hard"}
    assert (game.moves, game.undone) == (((1, 1), (0, 1), (0, 2)), ((2, 0),))
    game.save(path)
    assert path.read_text(encoding="utf-8") == SAMPLE


BAD_FILES = {
    "empty": b"",
    "cut short": SAMPLE[:70].encode(),
    "not JSON": b"hello",
    "not text": b'{"a": "\xff\xfe"}',
    "not a saved game": b"[1, 2]",
    "nested too deeply": b"[" * 200_000,
    "over 1 MB": SAMPLE.encode() + b" " * 1_100_000,
    "too long": b"9" * 5000,
    "newer Noughts is needed": b'{"version": 3}',
    '"version" must be a whole number': changed(version=True),
    '"moves" must be a list': changed(moves="11"),
    '"X" must be text': changed(players={"X": 1, "O": "hard"}),
    '"O" is missing': changed(players={"X": "hard"}),
    "Move 2 is illegal.*taken by O": changed(moves=[[1, 1], [1, 1]]),
    r"Move 1 is illegal.*not \[row, column\]": changed(moves=[[1.0, 1]]),
    "3 to 25": changed(board={"width": 10**9, "height": 3, "k": 3}),
    '"start" is 3x3': changed(start=".../.../..."),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause_and_left_alone(tmp_path, cause):
    (path := tmp_path / "bad.json").write_bytes(BAD_FILES[cause])
    with pytest.raises(NoughtsError, match=rf"bad\.json: .*{cause}"):
        TicTacToe.load(path)
    assert path.read_bytes() == BAD_FILES[cause]


def test_folders_missing_files_and_pipes(tmp_path):
    for act in (TicTacToe.load, TicTacToe().save):
        with pytest.raises(NoughtsError, match="folder"):
            act(tmp_path)
        with pytest.raises(NoughtsError, match="No such file"):
            act(tmp_path / "no" / "game.json")
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(NoughtsError, match="not an ordinary file"):
        TicTacToe().save(tmp_path / "pipe")


def test_any_name_is_kept(tmp_path):
    game = TicTacToe()
    game.players = {"X": '"\n\x1b</b>\udcff', "O": "井"}
    game.save(tmp_path / "game.json")
    assert TicTacToe.load(tmp_path / "game.json").players == game.players


def test_a_failed_write_leaves_the_old_game(tmp_path, monkeypatch):
    game_of((1, 1)).save(path := tmp_path / "game.json")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(NoughtsError, match="No space left"):
        game_of((1, 1), (0, 0)).save(path)
    assert TicTacToe.load(path).moves == ((1, 1),)
    assert list(tmp_path.iterdir()) == [path]


def test_two_writers_killed_while_saving_leave_a_whole_game(tmp_path):
    path = tmp_path / "game.json"
    code = "import sys, noughts\nwhile True: noughts.TicTacToe(noughts.Board(25)).save(sys.argv[1])"
    writers = [subprocess.Popen([sys.executable, "-c", code, path]) for _ in range(2)]
    try:
        while not path.exists() and writers[0].poll() is None:
            time.sleep(0.01)
        assert all(TicTacToe.load(path).board.width == 25 for _ in range(200))
    finally:
        for writer in writers:
            writer.kill()
            writer.wait()
    assert TicTacToe.load(path).board.width == 25


def test_each_game_has_one_file_and_resume_finds_the_newest_unfinished(home):
    warnings = []
    games = [game_of((0, 0)), game_of((1, 1)), game_of((0, 0), (1, 0), (0, 1), (1, 1))]
    for age, game in enumerate(games):
        (autosave := Autosave()).save(record_of(game))
        os.utime(next(recent_games()).path, (age, age))
    games[2].put_mark(0, 2)
    autosave.save(record_of(games[2]))
    assert len(list(home.rglob("*.json"))) == 3
    assert newest_game(warnings.append, unfinished=False)[0].winner() == "X"
    assert not warnings

    (home / "unfinished" / "broken.json").write_text("{")
    assert newest_game(warnings.append, unfinished=True)[0].moves == ((1, 1),)
    assert len(warnings) == 1
    assert "broken.json" in warnings[0]
