"""Random against random, thousands of games at a time, in NumPy.

Every game is really played: each step of a loop makes one move in every game of a batch.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noughts.rules import Board, Mark, require_standard

Pick = Callable[[int, int], NDArray[np.integer]]  # (n, count) -> so many random numbers below n

MAX_TABLE_CELLS = 9  # empty cells, up to which every position fits in a table


class Counts(NamedTuple):
    """The results of a batch of games."""

    x_wins: int
    o_wins: int
    draws: int


def random_games(board: Board, games: int, seed: int) -> Iterator[Counts]:
    """Play random against random from `board`, and yield the results of each batch."""
    require_standard(board, "Playing in batches")
    generator = np.random.default_rng(seed)

    def pick(below: int, count: int) -> NDArray[np.integer]:
        return generator.integers(below, size=count, dtype=np.uint16)

    is_tiny = len(board.legal_moves()) <= MAX_TABLE_CELLS
    simulator = TableSimulator(board) if is_tiny else BitboardSimulator(board)
    for done in range(0, games, simulator.batch_size):
        yield simulator.play(min(simulator.batch_size, games - done), pick)


class TableSimulator:
    """Plays a tiny game by numbering every position, and looking up where each move leads.

    The table is built from `Board`, so the rules are the library's own.
    """

    batch_size = 1 << 15  # games: few enough to stay in the processor's cache

    def __init__(self, start: Board) -> None:
        self._empty_cells = len(start.legal_moves())
        boards = [start]
        numbers = {start: 0}
        table = []
        for board in boards:  # which grows as new positions are met
            row = [numbers[board]] * self._empty_cells  # a finished game stays where it is
            for choice, move in enumerate(board.legal_moves()):
                after = board.play(move)
                row[choice] = numbers.setdefault(after, len(boards))
                if row[choice] == len(boards):
                    boards.append(after)
            table.append(row)
        # A position is held as the offset of its row, so a move is one addition and one look-up.
        self._transitions = np.array(table, dtype=np.intp).ravel() * self._empty_cells
        ends = [(Mark.X, Mark.O, None).index(board.winner()) for board in boards]
        self._results = np.repeat(np.array(ends, dtype=np.uint8), self._empty_cells)

    def play(self, games: int, pick: Pick) -> Counts:
        """Play a batch. A pick of n means the nth of the legal moves."""
        positions = np.zeros(games, dtype=np.intp)
        for choices in range(self._empty_cells, 0, -1):
            positions += pick(choices, games)
            positions = self._transitions.take(positions)
        ends = self._results.take(positions)
        x_wins, o_wins = int(np.count_nonzero(ends == 0)), int(np.count_nonzero(ends == 1))
        return Counts(x_wins, o_wins, games - x_wins - o_wins)


class BitboardSimulator:
    """Plays on any board. Each row, column and diagonal is a word with a bit for each cell.

    A move sets one bit in four words, and has won if one of them now has k bits in a row:

        word                  0 1 1 1 0 1
        word >> 1             0 0 1 1 1 0
        word >> 2             0 0 0 1 1 1
        all three, by AND     0 0 0 1 0 0    not zero: three in a row
    """

    batch_size = 1 << 11  # games

    def __init__(self, start: Board) -> None:
        self._start = start
        width, height = start.width, start.height
        rows, cols = np.divmod(np.arange(width * height), width)
        diagonals = width + height - 1
        first_words = np.cumsum([0, height, width, diagonals, diagonals])
        # For each of the four directions and each cell: its word, and its bit in that word.
        line_numbers = np.array([rows, cols, rows + cols, rows - cols + width - 1])
        self._word = line_numbers + first_words[:4, None]
        self._bit = (1 << np.array([cols, rows, cols, cols])).astype(np.uint32)
        self._free = np.array([row * width + col for row, col in start.legal_moves()], np.int16)
        self._held = {mark: np.zeros(first_words[4], dtype=np.uint32) for mark in Mark}
        for cell in range(width * height):
            if mark := start[divmod(cell, width)]:
                self._held[mark][self._word[:, cell]] |= self._bit[:, cell]

    def play(self, games: int, pick: Pick) -> Counts:
        """Play a batch. A picked cell's place among the free ones is filled by the last of them."""
        mark = self._start.turn
        empty = len(self._free)
        words = len(self._held[Mark.X])  # for each game and side
        free = np.tile(self._free, games)
        held = {side: np.tile(start, games) for side, start in self._held.items()}
        wins = dict.fromkeys(Mark, 0)
        live = np.arange(games)  # the games that nobody has won yet
        for choices in range(empty, 0, -1):
            first = live * empty
            picked = first + pick(choices, len(live))
            cells = free.take(picked).astype(np.intp)
            free[picked] = free.take(first + (choices - 1))

            places = self._word.take(cells, axis=1) + live * words
            runs = held[mark].take(places) | self._bit.take(cells, axis=1)
            held[mark][places] = runs
            length = 1
            while length < self._start.k:  # each round up to doubles the run that a bit stands for
                step = min(length, self._start.k - length)
                runs &= runs >> step
                length += step
            unfinished = live[np.bitwise_or.reduce(runs) == 0]

            wins[mark] += len(live) - len(unfinished)
            live, mark = unfinished, mark.other
            if not len(live):
                break
        return Counts(wins[Mark.X], wins[Mark.O], len(live))
