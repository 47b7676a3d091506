"""Solving a position: the threat search and the proof search take turns until one has a proof."""

from itertools import count
from typing import NamedTuple

from noughts.engine.clock import Clock, OutOfTime
from noughts.engine.results import DRAW, LOSS, WIN, Solution, result_for
from noughts.engine.standard.move_ordering import highest_first, line_weights, score_cells
from noughts.engine.standard.position import Position
from noughts.engine.standard.proof_search import ProofSearch
from noughts.engine.standard.threat_search import ThreatSearch
from noughts.engine.transpositions import entries_that_fit
from noughts.rules import Board

# The size of half of the largest table; all tables together stay under four times this. Growing or
# freeing a large dict stalls Python, so play keeps them small.
PLAY_TABLE_BYTES = 10_000_000
ANALYSIS_TABLE_BYTES = 90_000_000

FIRST_ROUND_STEPS = 100  # for each search; doubled in every round
THREAT_ROUNDS = 14  # before a search of forcing moves alone gives up
# To look for a quicker win or a longer defence:
IMPROVE_TIME_SHARE = 0.25
IMPROVE_STEPS = 20_000  # for the move that is played
IMPROVE_LINE_STEPS = 200  # for each later move of the line that is shown


class Proof(NamedTuple):
    """A position's value to the mover, and a cell that achieves it."""

    value: int
    cell: int


class Solver:
    """Owns the searches and their tables, so that asking again goes on where it left off."""

    def __init__(self, position: Position, clock: Clock, table_bytes: int) -> None:
        cells, lines = position.tables.grid.size, len(position.tables.cells_of)
        threat_capacity = entries_that_fit(table_bytes // 3, key_bits=2 * cells)
        proof_capacity = entries_that_fit(table_bytes, key_bits=cells + 2 * lines)
        self.clock = clock
        self.threat_search = ThreatSearch(clock, threat_capacity)
        self.proof_search = ProofSearch(clock, self.threat_search, proof_capacity)

    def prove(self, position: Position, *, exhaustive: bool = True) -> Proof | None:
        """Search until there is a proof, or raise `OutOfTime`.

        Without `exhaustive` only forcing moves are tried, and None means that they ran out.
        """
        if position.my_lines[1]:
            return Proof(WIN, position.one_empty_cell_in(position.my_lines[1]))
        for round_number in count(1):
            steps = FIRST_ROUND_STEPS * 2 ** (round_number - 1)
            if proof := self._prove_by_threats(position, steps, max_threes=round_number):
                return proof
            if exhaustive:
                if proof := self._prove_exhaustively(position, steps):
                    return proof
            elif round_number == THREAT_ROUNDS:
                break
            self.clock.tick()
        return None

    def best_cell(self, position: Position, proof: Proof, steps: int = IMPROVE_STEPS) -> int:
        """The proof's cell or, if one is found in time, a cell that wins sooner or loses later."""
        best = proof.cell
        with self.clock.budget(IMPROVE_TIME_SHARE, steps=steps):
            moves = 1
            if proof.value == WIN:
                if win := self.threat_search.shortest_win_by_fours(position):
                    best = win.cell
                while (cell := self.proof_search.winning_cell(position, moves)) is None:
                    moves += 1
                best = cell
            elif proof.value == LOSS:
                while (cell := self.proof_search.defending_cell(position, moves)) is not None:
                    best = cell
                    moves += 1
        return best

    def line_to_end(self, position: Position, value: int) -> list[int]:
        """Both sides' cells to the end of a game that is a proven `WIN` or `LOSS` for the mover."""
        line: list[int] = []
        while not position.their_lines[0]:
            if value == LOSS:
                cell = _best_block(position)
            elif win := self.threat_search.shortest_win_by_fours(position):
                if not position.is_small():
                    return [*line, *win.line]
                cell = win.cell
            else:
                proof = self.prove(position)
                assert proof
                cell = proof.cell
            if position.is_small():
                cell = self.best_cell(position, Proof(value, cell), IMPROVE_LINE_STEPS)
            line.append(cell)
            position, value = position.play(cell), -value
        return line

    def principal_variation(self, position: Position, plies: int) -> list[int]:
        """Both sides' best cells, in a game that is proven to be won in exactly `plies` plies."""
        line = []
        for plies_left in range(plies, 0, -1):
            winner_moves = (plies_left + 1) // 2
            if plies_left % 2:  # the winner's turn
                cell = self.proof_search.winning_cell(position, winner_moves)
            elif position.their_lines[1]:
                cell = _best_block(position)
            else:
                cell = self.proof_search.defending_cell(position, winner_moves - 1)
            assert cell is not None
            line.append(cell)
            position = position.play(cell)
        return line

    def _prove_by_threats(self, position: Position, steps: int, max_threes: int) -> Proof | None:
        """One round of the threat search: a win by fours, a win by threes, or a loss to either."""
        clock, search = self.clock, self.threat_search
        with clock.budget(steps=steps):
            if win := search.any_win_by_fours(position):
                return Proof(WIN, win.cell)
        if position.is_small():  # the proof search is the better bet, and gets most of the time
            steps //= 8
        with clock.budget(steps=steps):
            for threes in range(1, max_threes + 1):
                if (cell := search.win_by_threes(position, threes)) is not None:
                    return Proof(WIN, cell)
        with clock.budget(steps=steps):
            if any(search.loses_to_threes(position, threes) for threes in range(max_threes)):
                return Proof(LOSS, _best_block(position))
        return None

    def _prove_exhaustively(self, position: Position, steps: int) -> Proof | None:
        """One round of the proof search: short wins first, as a search with no limit may stray."""
        clock, search = self.clock, self.proof_search
        with clock.budget(steps=steps // 8):
            for moves in range(2, position.moves_left()):
                if (cell := search.winning_cell(position, moves)) is not None:
                    return Proof(WIN, cell)
                if search.defending_cell(position, moves) is None:
                    return Proof(LOSS, _best_block(position))
        with clock.budget(steps=steps * (4 if position.is_small() else 0.25)):
            if (cell := search.winning_cell(position)) is not None:
                return Proof(WIN, cell)
            if (cell := search.defending_cell(position)) is not None:
                return Proof(DRAW, cell)
            return Proof(LOSS, _best_block(position))
        return None


def solve(board: Board, clock: Clock) -> Solution:
    """Who wins a standard board with best play, or "unknown" if that is not proven in time."""
    position = Position.of(board)
    solver = Solver(position, clock, ANALYSIS_TABLE_BYTES)
    try:
        proof = solver.prove(position)
    except OutOfTime:
        proof = None
    if proof is None:
        return Solution("unknown", None)
    move_at = position.tables.grid.moves
    best = solver.best_cell(position, proof)
    if proof.value == DRAW:
        return Solution("draw", move_at[best])
    with clock.unlimited():
        cells = [best, *solver.line_to_end(position.play(best), -proof.value)]
    line = tuple(move_at[cell] for cell in cells)
    return Solution(result_for(board.turn, proof.value), move_at[best], line)


def _best_block(position: Position) -> int:
    """A sensible cell in a lost position: the one that is most in the opponent's way."""
    if position.their_lines[1]:
        return position.one_empty_cell_in(position.their_lines[1])
    their_weights = line_weights(position.tables.k, 8)
    return highest_first(score_cells(position, position.empty, (), their_weights))[0]
