"""What every kind of board must do: the standard one, ultimate, and a user's subclasses."""

import copy
import pickle

import pytest

from noughts import (
    AIPlayer,
    Board,
    IllegalMoveError,
    RandomPlayer,
    TicTacToe,
    UltimateBoard,
    analyze,
    solve,
)
from noughts.game import replayed
from noughts.rules import winning_moves


class Mine(Board):
    pass


class MyUltimate(UltimateBoard):
    pass


@pytest.fixture(
    params=[Board(), Board(5, 4, k=3), UltimateBoard(), Mine(), Mine(4, k=3), MyUltimate()],
    ids=lambda board: f"{type(board).__name__}-{board.width}",
)
def empty(request):
    return request.param


def random_game(empty, seed):
    game = TicTacToe(empty)
    game.play_game(RandomPlayer(seed=seed), RandomPlayer(seed=seed + 100))
    return game


def positions(empty, games=3):
    for seed in range(games):
        yield (board := empty)
        for move in random_game(empty, seed).moves:
            yield (board := board.play(move))


def test_a_board_stays_itself_through_moves_text_pickles_and_copies(empty):
    kind = type(empty)
    for board in positions(empty):
        twins = [
            kind.parse(str(board), k=board.k),
            eval(repr(board), {kind.__name__: kind}),
            pickle.loads(pickle.dumps(board)),
            copy.copy(board),
            copy.deepcopy(board),
        ]
        assert {type(each) for each in (board, board.emptied(), *twins)} == {kind}
        assert board.emptied() == empty
        for twin in twins:
            assert (twin, hash(twin), twin.turn) == (board, hash(board), board.turn)
            assert (twin.legal_moves(), twin.winner()) == (board.legal_moves(), board.winner())


def test_a_subclass_never_leaks_into_the_shared_3x3_boards():
    assert [type(kind().play((2, 1))) for kind in (Mine, Board, Mine)] == [Mine, Board, Mine]


def test_just_the_legal_moves_can_be_played_and_none_changes_the_board(empty):
    cells = empty.legal_moves()
    for board in positions(empty, games=1):
        before = str(board)
        assert list(board.legal_moves()) == sorted(board.legal_moves())
        for cell in cells:
            if cell in board.legal_moves():
                after = board.play(cell)
                assert (board[cell], after[cell]) == (None, board.turn)
                assert after.turn is board.turn.other
            else:
                with pytest.raises(IllegalMoveError):
                    board.play(cell)
        assert str(board) == before


def test_the_ways_to_ask_for_the_result_agree(empty):
    for board in positions(empty):
        winner = board.winner()
        assert board.is_over() == (not board.legal_moves()) == bool(winner or board.is_draw())
        assert {board[cell] for cell in board.winning_cells()} == {winner} - {None}
        assert bool(board.winning_runs()) == board.is_won(board.turn.other) == bool(winner)


def test_a_game_can_be_undone_copied_saved_and_cleared(empty, tmp_path):
    game = random_game(empty, 1)
    end = game.board
    game.undo()
    game.save(tmp_path / "game.json")
    for twin in (game.copy(), TicTacToe.load(tmp_path / "game.json")):
        assert (twin.start, twin.board, twin.moves) == (empty, game.board, game.moves)
        assert twin.redo()
        assert twin.board == end
        twin.clear_board()
        assert twin.board == empty


def test_the_levels_and_the_coach_take_a_win_in_one(empty):
    games = [game for seed in range(5) if (game := random_game(empty, seed)).winner()]
    assert games
    for game in games:
        board = replayed(game.moves[:-1], empty).board
        players = [AIPlayer(level, seconds=0, seed=1) for level in ("easy", "medium", "hard")]
        moves = {player.choose_move(board) for player in players}
        moves |= {solve(board).move, analyze(board, seconds=0)[0].move}
        assert moves <= set(winning_moves(board))
