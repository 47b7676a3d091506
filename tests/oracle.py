"""The rules and minimax again, in the plainest way, sharing no code with the product."""

from functools import cache


def rows_of(board):
    return tuple(str(board).split("/"))


@cache
def lines(width, height, k):
    found = []
    for row in range(height):
        for col in range(width):
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
                cells = [(row + down * i, col + across * i) for i in range(k)]
                if all(0 <= r < height and 0 <= c < width for r, c in cells):
                    found.append(cells)
    return found


def winning_cells(rows, k, mark):
    cells = set()
    for line in lines(len(rows[0]), len(rows), k):
        if all(rows[r][c] == mark for r, c in line):
            cells.update(line)
    return cells


def empty_cells(rows):
    return [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."]


def put(rows, cell, mark):
    r, c = cell
    return (*rows[:r], rows[r][:c] + mark + rows[r][c + 1 :], *rows[r + 1 :])


def other(mark):
    return "O" if mark == "X" else "X"


def completes(rows, k, cell, mark):
    """Whether `mark` in `cell` would stand in a run of k or more."""
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        run = 1
        for sign in (1, -1):
            r, c = cell[0] + sign * down, cell[1] + sign * across
            while 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] == mark:
                run, r, c = run + 1, r + sign * down, c + sign * across
        if run >= k:
            return True
    return False


def threats(rows, k, mark):
    """The cells where `mark` would win at once."""
    return [cell for cell in empty_cells(rows) if completes(rows, k, cell, mark)]


def score_of_move(rows, k, cell, mark):
    """1000 - plies for a win, plies - 1000 for a loss, 0 for a draw."""
    if completes(rows, k, cell, mark):
        return 999
    score = -best_score(put(rows, cell, mark), k, other(mark))
    return score - 1 if score > 0 else score + 1 if score < 0 else 0


@cache
def best_score(rows, k, mark):
    if threats(rows, k, mark):
        return 999
    return max((score_of_move(rows, k, cell, mark) for cell in empty_cells(rows)), default=0)


def verdict(board, move):
    """(result, plies) of a move with best play."""
    score = score_of_move(rows_of(board), board.k, move, str(board.turn))
    if score == 0:
        return "draw", None
    return (str(board.turn) if score > 0 else other(board.turn)), 1000 - abs(score)


def result(board):
    score = best_score(rows_of(board), board.k, str(board.turn))
    return "draw" if score == 0 else str(board.turn) if score > 0 else other(board.turn)
