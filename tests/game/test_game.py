import copy

import numpy as np
import pytest

from noughts import AIPlayer, Board, IllegalMoveError, Player, RandomPlayer, TicTacToe
from support import game_of


def test_undo_and_redo_walk_the_history():
    game = game_of((0, 0), (1, 1))
    assert [game.undo(), game.undo(), game.undo()] == [True, True, False]
    assert (game.board, game.moves) == (Board(), ())
    assert game.redo()
    game.put_mark(2, 2)
    assert not game.redo()
    assert game.moves == ((0, 0), (2, 2))
    assert str(game.board) == "X../.../..O"


def test_a_refused_move_changes_nothing():
    game = game_of((0, 0), (1, 1))
    game.undo()
    with pytest.raises(IllegalMoveError):
        game.put_mark(0, 0)
    assert (game.moves, game.undone) == (((0, 0),), ((1, 1),))


def test_numpy_integers_are_stored_as_plain_ones():
    assert type(game_of(np.array([1, 2])).moves[0].row) is int


def test_get_board_is_a_fresh_copy(capsys):
    game = game_of((0, 1), (2, 0))
    game.get_board()[0][0] = "X"
    assert game.get_board() == [["-", "X", "-"], ["-", "-", "-"], ["O", "-", "-"]]
    game.print_board()
    assert capsys.readouterr().out == "-X-\n---\nO--\n"


def test_clear_board_keeps_the_size():
    game = game_of((1, 1), board=Board.parse("X..../...../.....", k=4))
    game.clear_board()
    assert (game.board, game.moves, game.redo()) == (Board(5, 3, k=4), (), False)


def test_play_game_records_names_without_replacing_given_ones():
    game = TicTacToe()
    game.players["X"] = "Team 1"
    assert game.play_game(RandomPlayer(seed=1), RandomPlayer(seed=2)) == game.board.winner()
    assert game.board.is_over()
    assert game.players == {"X": "Team 1", "O": "random"}
    game.clear_board()
    game.play_game(AIPlayer("easy"), AIPlayer("medium"))
    assert game.players == {"X": "Team 1", "O": "medium"}


def test_a_bot_that_forgets_to_return_is_told():
    class Forgetful(Player):
        def choose_move(self, board):
            pass

    with pytest.raises(IllegalMoveError, match="not None"):
        Forgetful().make_move(TicTacToe())


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, TicTacToe.copy])
def test_a_copy_goes_its_own_way(duplicate):
    game = game_of((0, 0), (1, 1))
    game.undo()
    twin = duplicate(game)
    assert (twin.moves, twin.undone, twin.board) == (game.moves, game.undone, game.board)
    twin.play_game(RandomPlayer(), RandomPlayer())
    assert (game.moves, game.undone) == (((0, 0),), ((1, 1),))
    assert (str(game.board), game.players) == ("X../.../...", {"X": "human", "O": "human"})
