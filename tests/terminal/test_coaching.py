"""The coach's commands and dialogues, as real processes, in pipes and on a pseudo-terminal."""

import json
import re
import signal
from functools import reduce

import click
import pytest

import oracle
from noughts import Board, TicTacToe
from support import finish, game_of, run, spawn

LOST_BY_O = [(0, 0), (1, 1), (2, 2), (0, 2), (2, 0), (1, 0), (2, 1)]
TWO_SLIPS = ["00", "01", "11", "02", "22"]  # O gives away the draw, then misses a block
OPEN_THREE = "h8a1i8a15j8"
ASKED = r"(row for player .|review\]|done|finish|marked \^|Your move, .):? "


def data(*args):
    return json.loads(run(*args, "--json").stdout)


def winner_of(position, line):
    return reduce(Board.play, line, Board.parse(position)).winner()


def start(*args):
    child = spawn(*args, dimensions=(24, 80))
    child.expect(ASKED)
    return child


def reply(child, *lines):
    """Type some lines, and return all that the last one brings, with the next prompt."""
    for line in lines:
        child.sendline(line)
        child.expect(ASKED)
    return click.unstyle(child.before + child.after).replace("\r", "").partition("\n")[2]


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        (["XX./OO./..."], {"result": "X", "move": [0, 2], "line": [[0, 2]]}),
        (["--from", "XXX/OO./..."], {"result": "X", "move": None, "line": []}),
        (["--size", "15", "--seconds", "0.05"], {"result": "unknown", "move": None, "line": []}),
        (["-XX/-O-/---"], {"result": "draw", "move": [0, 0], "line": []}),
        (["--X-X-O-O"], {"result": "draw", "move": [2, 1]}),
    ],
)
def test_solve(args, expected):
    assert expected.items() <= data("solve", *args).items()
    assert run("solve", *args).returncode == 0


@pytest.mark.parametrize("position", ["XO./.../...", OPEN_THREE + "o1"])
def test_solve_draws_its_line_on_a_board_that_pastes_back(position):
    solved, shown = data("solve", position), run("solve", position).stdout
    assert winner_of(solved["position"], solved["line"]) == "X"
    drawn = re.findall(r"(\d+)([xo])", shown.partition("to move")[0])
    assert sorted(drawn) == [(str(n + 1), "xo"[n % 2]) for n in range(len(solved["line"]))]
    assert str(Board.parse(shown)) == solved["position"]


def test_analyze_on_3x3():
    found = data("analyze", "XO./.X./...")
    best = found["moves"][0]
    assert list(best) == ["move", "result", "plies", "reason", "line", "estimate"]
    assert (best["move"], best["plies"], best["line"]) == ([2, 2], 4, found["line"])
    for each in found["moves"]:
        assert (each["line"][0], winner_of("XO./.X./...", each["line"])) == (each["move"], "X")
    assert "0 | X | = |L2 |" in run("analyze", "X../.O./..X").stdout
    assert "X has won" in run("analyze", "XXX/OO./...").stdout
    assert "Row 1 has 2 cells" in run("analyze", "---/-X/---").stderr


def test_analyze_on_a_large_board_marks_few_cells():
    quiet = run("analyze", "h8i9", "--seconds", 0.1).stdout
    picture = quiet.partition("to move")[0]
    assert (quiet.count("estimate"), picture.count("*"), picture.count("?")) == (1, 1, 4)
    assert " !  X  X  X  ! " in run("analyze", OPEN_THREE, "--seconds", 2).stdout


def test_only_a_tall_board_repeats_its_column_numbers():
    for size, times in [(15, 1), (19, 2)]:
        shown = run("analyze", "--size", size, "--seconds", 0.05).stdout
        assert shown.count("12 13 14") == times
        assert Board.parse(shown) == Board(size)
    assert run("--size", 19, typed="quit\n").stdout.count("12 13 14") == 1  # a piped game


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_a_long_search_shows_progress_and_stops_on_ctrl_c(command):
    child = spawn(command, "--size", 15, "--seconds", 100)
    child.expect("for up to 100 s")
    child.kill(signal.SIGINT)
    assert finish(child)[0] == 130


def test_review_defaults_to_the_last_game(home):
    assert run("review").returncode == 2
    (home / "finished").mkdir()
    game_of(*LOST_BY_O).save(home / "finished" / "game.json")
    (mistake,) = data("review")["mistakes"]
    assert (mistake["number"], mistake["move"], mistake["better"]) == (4, [0, 2], [0, 1])
    assert winner_of("X../.O./..X", mistake["line"]) == "X"
    shown = run("review").stdout
    assert "Move 4: O played the top right corner (0, 2) and gave away the draw." in shown
    assert "0 | X | * |1o |" in shown


def test_review_lists_an_oversight_that_cost_nothing(tmp_path):
    game_of(*(map(int, move) for move in TWO_SLIPS)).save(path := tmp_path / "game.json")
    found = data("review", path)
    assert [each["number"] for each in found["mistakes"]] == [2]
    assert [(each["number"], each["better"]) for each in found["oversights"]] == [(4, [2, 2])]
    assert "missed a block" in run(typed="00\n01\n11\n02\nreview\nquit\n").stdout


def test_a_hint_is_drawn_and_can_be_stepped_through():
    child = start("--from", "XO./.../...")
    assert "no numbered moves" in reply(child, "step")
    child.sendline("HINT")
    child.expect(r"\x1b\[7m")  # the threats are filled with colour
    child.expect(ASKED)
    for number in range(1, 6):
        shown = reply(child, "step")
        assert len(re.findall(r"\d[xo]", shown)) == number
        assert str(Board.parse(shown)) == "XO./.../..."
    assert "and wins" in shown
    child.sendline("quit")
    assert finish(child)[0] == 0


def test_a_review_steps_refutes_branches_and_comes_back(home):
    child = start()
    assert "Move 2:" in reply(child, *TWO_SLIPS, "review")
    assert "is taken" in reply(child, "00")
    assert "Not that one" in reply(child, "22")
    assert "missed a block" in reply(child, "")
    assert "Move 2:" in reply(child, "back")
    assert "Try the centre" in reply(child, "hint")
    better = reply(child, "11")
    assert "Yes!" in better
    assert better.endswith("row for player X: ")
    assert "Move 4:" in reply(child, "next")
    assert "Score: Player One 1, Player Two 0" in reply(child, "")
    child.sendline("n")
    assert finish(child)[0] == 0
    assert sorted(len(TicTacToe.load(path).moves) for path in home.rglob("*.json")) == [2, 5]


@pytest.mark.parametrize("moves", [TWO_SLIPS, TWO_SLIPS[:4]], ids=["finished", "unfinished"])
def test_a_save_during_a_review_holds_the_whole_game(tmp_path, moves):
    child = start()
    assert "Move 2:" in reply(child, *moves, "review")
    assert "Saved to" in reply(child, f"save {tmp_path / 'Game.json'}")
    assert "Cannot save" in reply(child, f"save {tmp_path}")
    child.sendline("quit")
    assert finish(child)[0] == 0
    saved = TicTacToe.load(tmp_path / "Game.json")
    assert (len(saved.moves), saved.undone) == (len(moves), ())


@pytest.mark.parametrize(
    ("moves", "left"),
    [(TWO_SLIPS, "XOO/.X./..X"), ([*TWO_SLIPS[:4], "10", "undo"], "XOO/.X./...")],
    ids=["finished", "unfinished"],
)
def test_a_reviews_commands_still_work_after_a_better_move(moves, left):
    child = start()
    assert "next, back" not in reply(child, *moves, "help")
    assert re.search(r"next, back .* done$", words(reply(child, "review", "11", "help")))
    child.expect("row for player X: ")  # the help's "done" was taken for a prompt
    assert "missed a block" in reply(child, "next")
    assert "Move 2:" in reply(child, "22", "back")
    shown = reply(child, "11", "done")
    assert shown.startswith("Back to the game.")
    assert str(Board.parse("\n".join(shown.splitlines()[1:9]))) == left
    assert "next, back" not in reply(child, "help")
    child.sendline("quit")
    assert finish(child)[0] == 0


def test_a_review_of_no_moves_says_that_there_are_none():
    shown = run("--from", "XO./.../...", typed="review\nquit\n").stdout
    assert ("no moves to review" in shown, "Nobody gave away" in shown) == (True, False)


def test_the_computer_answers_a_better_move(tmp_path):
    game_of(*LOST_BY_O).save(path := tmp_path / "game.json")
    child = start("--load", path, "--x", "hard")
    assert re.search(r"X \(hard\) plays \(2, 1\).*Yes!", words(reply(child, "review", "01")))
    child.sendline("quit")
    assert finish(child)[0] == 0


@pytest.mark.parametrize("way", ["done", "quit"])
def test_leaving_a_review_keeps_an_unfinished_game(home, way):
    child = start()
    reply(child, *TWO_SLIPS[:4], "review")
    if way == "done":
        assert str(Board.parse(reply(child, "done"))) == "XOO/.X./..."
    child.sendline("quit")
    assert "--resume" in finish(child)[1]
    assert [len(TicTacToe.load(path).moves) for path in home.rglob("*.json")] == [4]


def test_a_hint_and_a_review_on_15x15_fit_80x24():
    child = start("--size", 15)
    hint = reply(child, "7 7", "0 0", "7 8", "0 14", "7 9", "14 0", "hint")
    graph = reply(child, "7 6", "14 14", "review")
    graph = graph[graph.index("Who was ahead") :]  # a progress bar has been erased
    reviews = [reply(child, "")]
    while "Move 6: O played" not in reviews[-1]:  # estimates may name earlier moves
        reviews.append(reply(child, "next"))
    for shown in (hint, graph, *reviews):
        assert shown is graph or "12 13 14" in shown
        assert len(shown.splitlines()) <= 24
        assert max(map(len, shown.splitlines())) < 80
    child.sendline("quit")
    assert finish(child)[0] == 0


@pytest.mark.parametrize(("flags", "first"), [(["--warn"], ""), ([], "warn\n")])
def test_warn_me_holds_a_losing_move_back_once(flags, first):
    shown = run("--from", "XX./O../...", *flags, typed=f"{first}22\n22\n02\n").stdout
    assert shown.count("Careful!") == 1
    assert "0 | X | X |2x |" in shown
    assert shown.endswith("X player won\n")


def test_warn_me_can_be_turned_off():
    assert "Careful" not in run("--from", "XX./O../...", "--warn", typed="warn\n22\n02\n").stdout


def test_puzzles_as_json_have_exactly_the_moves_that_keep_the_result():
    puzzles = data("puzzle", "--seed", 1, "--count", 4)["puzzles"]
    assert [each["theme"] for each in puzzles] == ["win", "block", "fork", "stop-fork"]
    for each in puzzles:
        board = Board.parse(each["position"], k=each["k"])
        keep = [
            m for m in board.legal_moves() if oracle.verdict(board, m)[0] == oracle.result(board)
        ]
        assert each["answers"] == [list(move) for move in keep]


def test_a_piped_puzzle_refutes_hints_and_scores():
    flags = "puzzle", "--seed", 1, "--count", 1
    (puzzle,) = data(*flags)["puzzles"]
    right = puzzle["answers"][0]
    wrong = next(
        m for m in Board.parse(puzzle["position"]).legal_moves() if list(m) not in puzzle["answers"]
    )
    assert run(*flags, typed=f"{right}\n").stdout.endswith("1 of 1 right first time.\n")
    done = run(*flags, typed=f"\nbanana\nhelp\n{wrong}\nhint\n{right}\n")
    assert re.search(r"Type a row and.*Try again.*Try the.*Yes!.*0 of 1", words(done.stdout))
    assert (done.returncode, done.stdout.isascii()) == (0, True)


def test_a_puzzles_win_is_played_out_by_following_the_hints():
    child = start("puzzle", "--size", 15, "--seed", 1, "--count", 2)
    shown, moves = "", 0
    while "Puzzle 2" not in shown:
        shown = reply(child, re.search(r"Try (\(\d+, \d+\))", reply(child, "hint"))[1])
        moves += 1
    assert moves == 2
    assert re.search(r"\*[XO]\*", shown)
    child.sendline("quit")
    assert finish(child)[0] == 0


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 1)])
def test_leaving_a_puzzle(key, status):
    child = start("puzzle")
    child.delaybeforesend = 0.2  # readline misses a signal that comes as it starts to wait
    child.sendcontrol(key)
    assert finish(child)[0] == status


def test_my_own_puzzles(home):
    assert "No mistake could be proven" in run("puzzle", "--mine").stderr
    (home / "finished").mkdir()
    game_of(*LOST_BY_O).save(home / "finished" / "game.json")
    assert [each["position"] for each in data("puzzle", "--mine")["puzzles"]] == ["X../.O./..X"]
    assert "1 of 1 right" in run("puzzle", "--mine", typed="0 1\n").stdout


@pytest.mark.parametrize("flags", ["--count 0", "--count 101", "--mine --size 5", "-k 9"])
def test_bad_puzzle_flags(flags):
    done = run("puzzle", *flags.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert "Error" in done.stderr
