"""Functions and `Player` objects, which are in no file, as players."""

import random
import threading
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pytest

from noughts import HumanPlayer, NoughtsError, Player, TicTacToe, UltimateBoard
from noughts.arena import check_bot, play_match, run_tournament
from support import CAREFUL, example, write


def nth_free(board, n=0):
    return board.legal_moves()[n]


@dataclass  # which makes it unhashable
class Watcher(Player):
    threads: list = field(default_factory=list)

    def choose_move(self, board):
        self.threads.append(threading.current_thread())
        return nth_free(board)

    def close(self):
        self.threads.clear()


def test_a_function_plays_as_its_file_does():
    function = example("bots/careful").choose_move
    own, file = (
        play_match(bot, "easy", openings=10, seed=1, jobs=1) for bot in (function, CAREFUL)
    )
    assert (own.x, own.games, own.forfeits) == ("choose_move", 20, 0)
    assert (own.x_wins, own.o_wins) == (file.x_wins, file.o_wins)
    assert check_bot(function).verdict == "beaten"
    assert check_bot(example("bots/perfect").Perfect().choose_move).verdict == "unbeaten"


def test_the_very_object_plays_in_the_callers_thread_and_is_left_open():
    watcher = Watcher()
    match = play_match(watcher, lambda board: nth_free(board, -1), games=4, jobs=4)
    assert (match.x, match.o, match.x_wins) == ("Watcher", "<lambda>", 4)
    assert watcher.threads == [threading.current_thread()] * 12


def test_a_tournament_mixes_every_kind_and_tells_namesakes_apart():
    players = [nth_free, partial(nth_free, n=-1), Watcher(), "random", "easy"]
    result = run_tournament(players, board=UltimateBoard(), jobs=1)
    names = sorted(each.name for each in result.standings)
    assert names == ["Watcher", "easy", "nth_free", "nth_free (2)", "random"]
    assert len(result.games) == 20
    assert all(game.replay().board.is_over() for game in result.games)


def test_a_game_takes_functions_and_lets_their_errors_through():
    game = TicTacToe()
    assert game.play_game(nth_free, Watcher()) == "X"
    assert game.players == {"X": "nth_free", "O": "Watcher"}
    with pytest.raises(ZeroDivisionError):
        TicTacToe().play_game(nth_free, lambda board: 1 / 0)


@pytest.mark.parametrize("body", ["return 1 / 0", "pass", "return 1, 1", "raise SystemExit"])
def test_a_fault_reads_as_a_files_does(body, tmp_path):
    path = write(tmp_path / "bot.py", f"def choose_move(board):\n    {body}\n")
    exec(compile(path.read_text(), path, "exec"), names := {})
    own, file = (play_match(bot, nth_free, games=2) for bot in (names["choose_move"], path))
    assert (own.o_wins, own.forfeits) == (2, 2)
    [(fault, _)], [(files_fault, _)] = own.faults, file.faults
    assert (fault.board, fault.failure) == (files_fault.board, files_fault.failure)
    assert check_bot(names["choose_move"]).verdict == "faulty"


def test_a_fault_in_a_notebook_names_the_line_of_its_cell():
    source = "def bot(board):\n    return board.legal_moves()[9]"
    exec(compile(source, "/tmp/ipykernel_42/1234.py", "exec"), names := {})
    assert str(check_bot(names["bot"]).fault) == (
        "bot, as X on the empty board, raised IndexError: tuple index out of range "
        "(notebook cell, line 2)."
    )


def test_a_seed_repeats_a_function_and_leaves_the_callers_random_numbers_alone():
    def games(seed):
        players = [
            lambda board: random.choice(board.legal_moves()),
            lambda board: nth_free(board, np.random.randint(len(board.legal_moves()))),
        ]
        return run_tournament(players, games=3, seed=seed).games

    states = random.getstate(), repr(np.random.get_state())
    assert games(1) == games(1) != games(2)
    assert (random.getstate(), repr(np.random.get_state())) == states


def test_ctrl_c_in_a_function_keeps_the_finished_games():
    done = []

    def interrupted(board):
        if len(done) == 3:
            raise KeyboardInterrupt
        return nth_free(board)

    with pytest.raises(KeyboardInterrupt) as caught:
        play_match(interrupted, "random", progress=done.append)
    assert (caught.value.partial.games, caught.value.partial.forfeits) == (3, 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: play_match(Watcher), r"is a class.*Watcher\(\)"),
        (lambda: play_match(HumanPlayer()), "for programs"),
        (lambda: check_bot((1, 1)), "not a player"),
        (lambda: run_tournament(nth_free), "at least two"),
        (lambda: TicTacToe().play_game(nth_free, "hard"), r"AIPlayer\(\)"),
    ],
)
def test_what_is_no_player_is_refused(call, message):
    with pytest.raises(NoughtsError, match=message):
        call()
