"""Both ends of the Gomocup protocol."""

import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from noughts import Board
from noughts.adapters.gomocup import Brain
from noughts.arena import play_match
from noughts.players import gomocup
from support import processes_marked, run, write

PBRAIN = Path(sysconfig.get_path("scripts")) / "pbrain-noughts"
CELLS_9 = [f"{x},{y}" for x in range(9) for y in range(9)]


def talk(*lines):
    brain = Brain()
    return [reply for line in ("INFO timeout_turn 0", *lines) if (reply := brain.answer(line))]


def test_x_is_the_column_and_a_board_may_come_in_any_order():
    stones = ["0,0,2", "1,1,1", "4,2,2", "1,2,1"]
    assert talk("INFO k 3", "RECTSTART 5,3", "BOARD", *stones, "", "DONE") == ["OK", "1,0"]
    assert talk("START 3", "BOARD", "2,0,2", "1,1,1", "2,1,2", "DONE") == ["OK", "2,2"]


@pytest.mark.parametrize("owner", [1, 2])
def test_a_handicap_position_gets_the_win_or_the_block(owner):
    stones = [f"{x},2,{owner}" for x in range(4)]
    assert talk("START 15", "BOARD", *stones, "DONE") == ["OK", "4,2"]
    assert talk("START 3", "BOARD", *stones[:2], "DONE") == ["OK", "2,2"]


def test_a_handicap_game_goes_on():
    _, first, second = talk("START 9", "BOARD", "4,4,1", "2,2,1", "DONE", "TURN 8,8")
    assert len({first, second, "4,4", "2,2", "8,8"} & set(CELLS_9)) == 5


def test_an_unknown_block_gets_one_answer():
    replies = talk("START 15", "SWAP2BOARD", "7,7", "", "8,7", "DONE", "HELLO", "PLAY 1,2", "DONE")
    assert [reply.split()[0] for reply in replies] == ["OK", "UNKNOWN", "UNKNOWN", "1,2", "UNKNOWN"]


def test_a_session():
    replies = talk("ABOUT", "start 20", "INFO folder c:\\", "BEGIN", "TAKEBACK 9,9", "TURN 9,9")
    assert replies[0].startswith('name="Noughts", version=')
    assert replies[1:4] == ["OK", "9,9", "OK"]
    assert replies[4][0].isdigit()
    assert talk("START 15", "TURN 7,7", "RESTART", "BEGIN")[2:] == ["OK", "7,7"]


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        (["BEGIN"], "ERROR START must"),
        (["START 26"], "ERROR The width"),
        (["START x"], "ERROR Expected n"),
        (["HELLO"], "UNKNOWN"),
        (["START 5", "TURN 5,0"], "ERROR 5,0 is off"),
        (["START 5", "TURN 0,0", "TURN 0,0"], "ERROR 0,0 is taken"),
        (["START 5", "TAKEBACK 0,0"], "ERROR There is no mark"),
        (["START 5", "BOARD", *(f"{x},0,1" for x in range(5)), "DONE"], "ERROR The game is over"),
        (["START 5", "BOARD", "0,0,3", "DONE"], "ERROR A mark's owner"),
        (["INFO rule 4", "START 15", "BEGIN"], "ERROR Only rule 0"),
        (["START 15", "INFO max_memory 1000", "BEGIN"], "ERROR max_memory"),
        (["START 3", "INFO k 9", "BEGIN"], "ERROR On a 3x3"),
    ],
)
def test_refusals(lines, reply):
    *_, refusal, alive = talk(*lines, "START 9")
    assert refusal.startswith(reply)
    assert alive == "OK"


@pytest.mark.parametrize(
    ("settings", "low", "high"),
    [
        ("timeout_turn 0", 0, 0),
        ("timeout_turn 5000;timeout_match 0;time_left 2147483647", 4, 4.9),
        ("timeout_turn 5000;timeout_match 3000", 0.05, 0.5),
        ("timeout_turn 5000;timeout_match 180000;time_left 1000", 0.001, 0.2),
        ("timeout_turn 5000;time_left -5", 0, 0),
    ],
)
def test_both_clocks_are_honoured(settings, low, high):
    brain = Brain()
    for setting in settings.split(";"):
        brain.answer(f"INFO {setting}")
    assert low <= brain.seconds_to_think() <= high


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_the_real_program_answers_each_line_as_it_comes_and_ends_mid_search(end):
    with subprocess.Popen(
        [PBRAIN], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as brain:
        brain.stdin.write(f"START 15{end}".encode())
        assert brain.stdout.readline().strip() == b"OK"
        brain.stdin.write(f"INFO timeout_turn 900000{end}TURN 7,7{end}END{end}".encode())
        assert (brain.wait(30), brain.stdout.read()) == (0, b"")


def test_a_script_gets_its_answers_before_its_end():
    done = run(command=[PBRAIN], typed="START 9\nINFO timeout_turn 900000\nTURN 4,4\nEND\nABOUT\n")
    ok, move = done.stdout.split()
    assert (ok, move in CELLS_9) == ("OK", True)


def test_our_manager_and_our_engine_play_each_other(home):
    match = play_match(
        "engine:pbrain-noughts", "random", games=4, board=Board(5, 4, k=3), timeout=5
    )
    assert (match.x_wins, match.forfeits) == (4, 0)
    assert not processes_marked(home)
    done = run("match", "--o", "engine:pbrain-noughts", "--size", 4, "-k", 3, "--games", 1)
    assert "INFO k 3" in done.stderr


def mock_engine(tmp_path, move, start="'OK'"):
    """An engine that keeps its own board, knows no RESTART, and logs what it is told."""
    source = f"""
        import sys, time
        taken, listing = set(), False
        for line in map(str.strip, sys.stdin):
            print(line, file=open({str(tmp_path / "log")!r}, "a"))
            word, _, rest = line.partition(" ")
            if "START" in word:
                print("UNKNOWN" if word == "RESTART" else {start}, flush=True)
            elif word == "PLAY":
                print(rest, flush=True)
            elif word == "END":
                break
            elif word == "TURN" or line[0].isdigit():
                taken.add((rest or line)[:3])
            if word in ("BEGIN", "TURN", "DONE"):
                free = min({{f"{{x}},{{y}}" for x in range(4) for y in range(3)}} - taken)
                taken.add(free)
                print("MESSAGE hm\\r\\nDEBUG 1\\n", {move}, sep="\\n", end="\\r", flush=True)
    """
    return "engine:" + shlex.join([sys.executable, str(write(tmp_path / "my engine.py", source))])


def test_a_plain_engine_is_managed_by_the_book(tmp_path):
    start = Board.parse("...X/..../....")
    match = play_match("easy", mock_engine(tmp_path, "free"), games=3, board=start, jobs=1, seed=1)
    assert match.forfeits == 0
    log = (tmp_path / "log").read_text().splitlines()
    assert (log[0], log[-1], log.count("RECTSTART 4,3")) == ("RECTSTART 4,3", "END", 3)
    assert {"TURN 3,0", "INFO timeout_turn 30000", "RESTART"} <= set(log)


def test_a_suggestion_is_played(tmp_path):
    match = play_match(mock_engine(tmp_path, "'SUGGEST ' + free"), games=1, board=Board(4, 3))
    assert match.forfeits == 0
    assert "BEGIN\nPLAY 0,0\n" in (tmp_path / "log").read_text()


@pytest.mark.parametrize("lines", ["free, free", "free, 'OK'", "'thinking', free"])
def test_a_stray_line_is_not_a_move(tmp_path, monkeypatch, lines):
    monkeypatch.setattr(gomocup, "STRAY_LINE_SECONDS", 30)
    assert play_match(mock_engine(tmp_path, lines), games=2, board=Board(4, 3)).forfeits == 0


def test_starting_is_not_on_a_moves_clock(tmp_path, monkeypatch):
    monkeypatch.setattr(gomocup, "SETUP_SECONDS", 60)
    engine = mock_engine(tmp_path, "'ERROR asked'", start="time.sleep(1.5) or 'OK'")
    match = play_match(engine, games=1, board=Board(4, 3), timeout=0.1)
    assert "START" not in match.faults[0][0].cause
    assert "BEGIN" in (tmp_path / "log").read_text()


@pytest.mark.parametrize("move", ["free", "'9,9'", "'ERROR no'"])
def test_every_process_is_sent_end(tmp_path, monkeypatch, move):
    monkeypatch.setattr(gomocup, "END_SECONDS", 30)
    play_match(mock_engine(tmp_path, move), games=2, board=Board(4, 3), jobs=1)
    log = (tmp_path / "log").read_text().splitlines()
    assert log.count("RECTSTART 4,3") == log.count("END") == 2


def test_a_position_is_sent_as_a_board(tmp_path):
    start = Board.parse("...X/O.../....")
    play_match(mock_engine(tmp_path, "free"), games=1, board=start)
    assert "BOARD\n3,0,1\n0,1,2\nDONE" in (tmp_path / "log").read_text()


@pytest.mark.parametrize(
    ("engine", "cause"),
    [
        ({"move": "free", "start": "'ERROR squares only'"}, "ERROR squares only"),
        ({"move": "'ERROR out of ideas'"}, "ERROR out of ideas"),
        ({"move": "'a1'"}, "not a move"),
        ({"move": "'9,9'"}, "off the board"),
        ({"move": "sys.exit(4)"}, "status 4"),
        ({"move": "time.sleep(99)"}, "timed out"),
        ({"move": "'x' * 10**7"}, "more than 1 MB"),
    ],
)
def test_an_engines_failures(tmp_path, home, engine, cause):
    match = play_match(mock_engine(tmp_path, **engine), games=1, board=Board(4, 3), timeout=1)
    assert cause in match.faults[0][0].cause
    assert not processes_marked(home)
