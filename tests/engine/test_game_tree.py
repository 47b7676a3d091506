"""The textbook searches, against the oracle and against the same searches with no tree or cache."""

from math import inf

import oracle
from noughts import Board
from noughts.engine.game_tree import alpha_beta, minimax
from noughts.engine.tree_size import is_searchable
from support import all_positions, keeping, open_positions

VALUES = {"X": 1, "draw": 0, "O": -1}


def true_value(board):
    rows = oracle.rows_of(board)
    winners = [mark for mark in "XO" if oracle.winning_cells(rows, board.k, mark)]
    return VALUES[winners[0] if winners else oracle.result(board)]


def test_both_searches_agree_with_the_oracle_on_every_position():
    for board in all_positions():
        for tree in minimax(board), alpha_beta(board):
            assert (tree.value, tree.bound) == (true_value(board), None)
    for board in open_positions():
        assert minimax(board).best_move == alpha_beta(board).best_move == keeping(board)[0]


def test_under_pruning_every_value_is_exact_or_the_bound_that_it_is_called():
    bounds, layer = set(), {alpha_beta(board) for board in all_positions()}
    while layer:
        for node in layer:
            truth = true_value(node.board)
            holds = {None: truth == node.value, "lower": truth >= node.value}
            assert holds.get(node.bound, truth <= node.value)
            assert not node.pruned_moves or node.alpha >= node.beta
            bounds.add(node.bound)
        layer = {child for node in layer for child in node.children.values()}
    assert bounds == {None, "lower", "upper"}


def test_alpha_beta_visits_what_a_students_would_in_the_same_order():
    visits = []

    def search(rows, mark, alpha, beta, has_lost=False):
        visits.append("/".join(rows))
        if has_lost or not oracle.empty_cells(rows):
            return -1 if has_lost else 0
        best = -inf
        for cell in oracle.empty_cells(rows):
            after, wins = oracle.put(rows, cell, mark), oracle.completes(rows, 3, cell, mark)
            best = max(best, -search(after, oracle.other(mark), -beta, -max(alpha, best), wins))
            if best >= beta:
                break
        return best

    def positions(node):
        yield str(node.board)
        for child in node.children.values():
            yield from positions(child)

    search(oracle.rows_of(Board()), "X", -inf, inf)
    assert list(positions(alpha_beta(Board()))) == visits
    assert (minimax(Board()).visited, alpha_beta(Board()).visited) == (549_946, len(visits))


def test_ten_empty_cells_can_be_searched_even_if_no_game_ends_early():
    board = Board.parse("XOX.../OXO.../XO..../OXOXOX/XOXOXO/OXOXOX", k=6)
    assert len(board.legal_moves()) == 10
    assert is_searchable(board)
    assert not is_searchable(Board(4))
