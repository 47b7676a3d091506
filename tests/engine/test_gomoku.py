"""The levels on boards that are too large to walk."""

import threading
from collections import Counter
from random import Random

import pytest

import oracle
from noughts import AIPlayer, Board, TicTacToe, solve
from support import careful_position, gomoku

CORNERS = [(0, 0), (14, 14), (0, 14), (14, 0)]


def fork_cells(board, mark):
    rows = oracle.rows_of(board)
    near = {
        cell
        for line in oracle.lines(board.width, board.height, board.k)
        if sum(rows[r][c] == mark for r, c in line) == board.k - 2
        for cell in line
        if board[cell] is None
    }
    return [c for c in near if len(oracle.threats(oracle.put(rows, c, mark), board.k, mark)) > 1]


@pytest.mark.parametrize("seconds", [0, 0.02])
def test_hard_wins_before_it_blocks_and_blocks_before_anything_else(seconds):
    x, o = [(7, c) for c in (3, 4, 6, 7)], [(r, 0) for r in (10, 11, 12, 13)]
    hard = AIPlayer(seconds=seconds)
    assert hard.choose_move(gomoku(x, o)) == (7, 5)
    assert hard.choose_move(gomoku(x, o[:3])) == (7, 5)


@pytest.mark.parametrize("seconds", [0, 0.02])
@pytest.mark.parametrize("offsets", [(0, 1, 2), (0, 1, 3), (0, 2, 3)])
@pytest.mark.parametrize("step", [(0, 1), (1, 0), (1, 1), (1, -1)])
def test_hard_answers_every_open_three(seconds, offsets, step):
    board = gomoku([(1 + step[0] * n, 7 + step[1] * n) for n in offsets], CORNERS[:2])
    assert fork_cells(board, "X")
    assert not fork_cells(board.play(AIPlayer(seconds=seconds).choose_move(board)), "X")


def test_wins_by_fours_are_real_and_hard_carries_them_out():
    random, lengths = Random(5), []
    while len(lengths) < 8:
        board = careful_position(random, 9, 9, 5, 30)
        if fork_cells(board, "X") or not has_fours_win(oracle.rows_of(board), 4):
            continue
        assert solve(board).result == "X"
        game = TicTacToe(board)
        assert game.play_game(AIPlayer(seed=1), AIPlayer(seconds=0.01, seed=1)) == "X"
        lengths.append(len(game.moves))
    assert min(lengths) >= 5


def has_fours_win(rows, depth):
    """An independent search for X's win by fours, which gives up at any counter-threat."""
    for line in oracle.lines(len(rows[0]), len(rows), 5):
        gaps = [(r, c) for r, c in line if rows[r][c] != "X"]
        if len(gaps) == 2 and all(rows[r][c] == "." for r, c in gaps):
            for cell, block in (gaps, gaps[::-1]):
                after = oracle.put(oracle.put(rows, cell, "X"), block, "O")
                if oracle.threats(after, 5, "X"):
                    return True
                quiet = depth > 1 and not oracle.threats(after, 5, "O")
                if quiet and has_fours_win(after, depth - 1):
                    return True
    return False


def test_hard_is_perfect_where_it_can_prove():
    random, hard = Random(2), AIPlayer(seconds=None, seed=0)
    for shape, marks in [((4, 4, 4), 6), ((4, 3, 3), 1), ((4, 3, 3), 2), ((5, 4, 4), 10)] * 3:
        board = careful_position(random, *shape, marks)
        rows, mark = oracle.rows_of(board), str(board.turn)
        played = oracle.score_of_move(rows, board.k, hard.choose_move(board), mark)
        assert played == oracle.best_score(rows, board.k, mark)


def test_a_search_with_no_limit_can_be_cancelled():
    hard, moves = AIPlayer(seconds=None), []
    board = Board(15).play((7, 7))
    thinker = threading.Thread(target=lambda: moves.append(hard.choose_move(board)), daemon=True)
    thinker.start()
    for _ in range(200):
        thinker.join(0.05)
        hard.cancel()
    assert moves[0] in board.legal_moves()


@pytest.mark.parametrize(
    ("weak", "strong", "pairs"), [("easy", "medium", 15), ("medium", "hard", 3)]
)
def test_the_levels_stay_distinct(weak, strong, pairs):
    winners = Counter()
    for seed in range(pairs):
        players = [AIPlayer(level, seconds=0.1, seed=seed) for level in (weak, strong)]
        for x, o in (players, players[::-1]):
            game = TicTacToe(Board(15))
            winners[game.players.get(game.play_game(x, o))] += 1
    assert winners[strong] >= 0.8 * winners.total()


def test_easy_plays_near_the_action():
    for seed in range(50):
        row, col = AIPlayer("easy", seed=seed).choose_move(Board(15).play((3, 14)))
        assert abs(row - 3) <= 2
        assert col >= 12
