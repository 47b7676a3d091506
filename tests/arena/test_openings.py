"""Matches and tournaments that start from varied positions."""

import json
from collections import Counter

import pytest

import oracle
from noughts import Board, NoughtsError
from noughts.arena import play_match, run_tournament
from support import PERFECT, run, write


def test_each_pair_plays_each_opening_from_both_sides():
    first, again, other = (
        run_tournament(["easy", "medium", "hard"], openings=8, seed=seed, jobs=jobs)
        for seed, jobs in [(1, 1), (1, 2), (2, 1)]
    )
    assert first == again
    assert first.openings != other.openings
    played = Counter((game.x, game.o, game.start) for game in first.games)
    assert (len(set(first.openings)), len(played), played.total()) == (8, 48, 48)
    assert all(game.replay().winner() == game.winner for game in first.games)


def test_openings_expose_a_bot_that_is_sound_only_from_the_start(tmp_path):
    source = PERFECT.read_text() + (
        "\nsound = Perfect().choose_move\n"
        "def choose_move(board):\n"
        "    is_new = board.turn == 'X' and board != Board() and board[sound(Board())] != 'X'\n"
        "    return board.legal_moves()[-1] if is_new else sound(board)\n"
    )
    players = [write(tmp_path / "narrow.py", source), PERFECT]
    assert run_tournament(players).places == [1, 1]
    result = run_tournament(players, openings=20, seed=1)
    assert (result.places, result.standings[0].name) == ([1, 2], "perfect.py")


def test_a_match_counts_wins_by_player(tmp_path):
    won = Board.parse("XX./OO./...")
    assert oracle.result(won) == "X"
    level = play_match("hard", "hard", openings=[won], games=6)
    assert (level.x_wins, level.o_wins) == (3, 3)
    faulty = write(tmp_path / "bot.py", "def choose_move(board): pass")
    beaten = play_match("random", faulty, openings=["b2a1", "b2"])
    assert (beaten.x_wins, beaten.forfeits, beaten.games) == (4, 4, 4)
    assert play_match(openings=3).odds is None


def test_drawn_openings_are_near_the_centre_and_build_on_the_position():
    board = Board(15).play((0, 0))
    for opening in play_match(board=board, openings=5, seed=1).openings:
        added = set(board.legal_moves()) - set(opening.legal_moves())
        assert opening[0, 0] == "X"
        assert 2 <= len(added) <= 4
        assert all(5 <= index <= 9 for move in added for index in move)


def test_a_file_of_openings(tmp_path):
    file = write(tmp_path / "openings.txt", "# Mine\nX.../.O../..../....\n\nb2c3d4  # moves\n")
    args = "--size=4", "--openings", file
    run("tournament", "easy", "random", *args, "--out", tmp_path)
    starts = Counter(
        json.loads(path.read_text())["start"] for path in tmp_path.glob("games/*.json")
    )
    assert starts == {"X.../.O../..../....": 2, "..../.X../..O./...X": 2}
    assert "4 games on 4x4, 4 in a row, from both sides of 2" in run("match", *args).stdout


@pytest.mark.parametrize("line", ["h8i9", "b2b2", "XXX/OO./...", "..../..../....", "hello"])
def test_a_bad_line_is_refused_by_its_number(tmp_path, line):
    with pytest.raises(NoughtsError, match=r"openings\.txt, line 3: "):
        play_match(openings=write(tmp_path / "openings.txt", f"b2\n\n{line}\n"))


@pytest.mark.parametrize("openings", [0, 1001, 1.5, [], [5], "gone.txt"])
def test_bad_openings_are_refused(openings):
    with pytest.raises(NoughtsError):
        play_match(openings=openings)


def test_there_may_be_too_few_openings():
    done = run("match", "--from", "XOX/OXO/...", "--openings", 50)
    assert done.returncode == 2
    assert "could be found" in done.stderr


def test_the_report_for_a_class_of_thirty_fits_two_screens(tmp_path):
    for number in range(28):
        write(tmp_path / f"student{number}" / "essay.pdf", "")
    report = run("tournament", tmp_path, "easy", "hard", "--openings=2").stdout
    assert len(report.splitlines()) <= 70
    assert all(report.count(f"student{number} ") == 2 for number in range(28))
