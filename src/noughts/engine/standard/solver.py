"""Settling a position: the searches take turns until one of them has a proof."""

from itertools import count
from typing import NamedTuple

from noughts.engine.clock import Clock, OutOfTime
from noughts.engine.results import DRAW, LOSS, WIN, Solution, result_for
from noughts.engine.standard.position import Position, by_weight, line_weights
from noughts.engine.standard.proof_search import Prover
from noughts.engine.standard.threat_search import Threats
from noughts.engine.transpositions import capacity
from noughts.rules import Board

# Bytes for half of the largest table; all tables together stay under four times this. Growing or
# freeing a large dict stalls Python, so play keeps them small.
PLAY_MEMORY, STUDY_MEMORY = 10_000_000, 90_000_000
LINE_STEPS = 200  # for each move of a line, to look for a quicker win or a longer defence


class Proof(NamedTuple):
    """A position's value to the mover, and a cell that achieves it."""

    value: int
    cell: int


class Solver:
    """Owns the searches and their tables, so that asking again goes on where it left off."""

    def __init__(self, position: Position, clock: Clock, memory: int) -> None:
        cells, lines = position.tables.grid.size, len(position.tables.cells)
        self.clock = clock
        self.threats = Threats(clock, capacity(memory // 3, key_bits=2 * cells))
        self.prover = Prover(clock, self.threats, capacity(memory, key_bits=cells + 2 * lines))

    def prove(self, position: Position, *, exhaustive: bool = True) -> Proof | None:
        """Search until there is a proof, or raise `OutOfTime`.

        Without `exhaustive` only forcing moves are tried, and None means that they ran out.
        """
        if position.mine[1]:
            return Proof(WIN, position.a_gap(position.mine[1]))
        for effort in count():
            steps = 100 << effort
            if proof := self._by_force(position, steps, depth=effort + 1):
                return proof
            if exhaustive:
                if proof := self._by_exhaustion(position, steps):
                    return proof
            elif effort > 12:
                break
            self.clock.tick()
        return None

    def quickest_win(self, position: Position) -> tuple[int, int]:
        """The cell and the number of moves of the shortest win, in a position known to be won."""
        moves = 1
        while (cell := self.prover.attack(position, moves)) is None:
            moves += 1
        return cell, moves

    def polish(self, position: Position, proof: Proof, steps: int = 20_000) -> int:
        """The proof's cell or, if time allows, one that wins sooner or loses later."""
        best = proof.cell
        with self.clock.budget(0.25, steps=steps):
            if proof.value == WIN:
                if fours := self.threats.by_fewest_fours(position):
                    best = fours.cell
                best, _ = self.quickest_win(position)
            elif proof.value == LOSS:
                moves = 1
                while (cell := self.prover.defend(position, moves)) is not None:
                    best, moves = cell, moves + 1
        return best

    def play_out(self, position: Position, value: int) -> list[int]:
        """The rest of a game that is known to be a `WIN` or a `LOSS` for the mover."""
        line: list[int] = []
        while not position.theirs[0]:
            if value == LOSS:
                cell = _best_block(position)
            elif (fours := self.threats.by_fewest_fours(position)) and not position.is_small():
                return [*line, *fours.line]
            elif fours:
                cell = fours.cell
            else:
                proof = self.prove(position)
                assert proof
                cell = proof.cell
            if position.is_small():
                cell = self.polish(position, Proof(value, cell), LINE_STEPS)
            line.append(cell)
            position, value = position.play(cell), -value
        return line

    def play_out_exactly(self, position: Position, plies: int) -> list[int]:
        """The same where the best play of both sides is known to take so many moves."""
        line = []
        for left in range(plies, 0, -1):
            if left % 2:
                cell = self.prover.attack(position, (left + 1) // 2)
            elif position.theirs[1]:
                cell = _best_block(position)
            else:
                cell = self.prover.defend(position, left // 2 - 1)
            assert cell is not None
            line.append(cell)
            position = position.play(cell)
        return line

    def _by_force(self, position: Position, steps: int, depth: int) -> Proof | None:
        clock, threats = self.clock, self.threats
        with clock.budget(steps=steps):
            if win := threats.by_any_fours(position):
                return Proof(WIN, win.cell)
        # On a small board the exhaustive search is the better bet, and gets most of the time.
        steps //= 8 if position.is_small() else 1
        with clock.budget(steps=steps):
            for threes in range(1, depth + 1):
                if (cell := threats.by_threes(position, threes)) is not None:
                    return Proof(WIN, cell)
        with clock.budget(steps=steps):
            if any(threats.is_lost(position, threes) for threes in range(depth)):
                return Proof(LOSS, _best_block(position))
        return None

    def _by_exhaustion(self, position: Position, steps: int) -> Proof | None:
        clock, prover = self.clock, self.prover
        with clock.budget(steps=steps // 8):  # short wins first: the full search may stray
            for moves in range(2, (position.empty.bit_count() + 1) // 2):
                if (cell := prover.attack(position, moves)) is not None:
                    return Proof(WIN, cell)
                if prover.defend(position, moves) is None:
                    return Proof(LOSS, _best_block(position))
        with clock.budget(steps=steps * (4 if position.is_small() else 0.25)):
            if (cell := prover.attack(position)) is not None:
                return Proof(WIN, cell)
            cell = prover.defend(position)
            return Proof(LOSS, _best_block(position)) if cell is None else Proof(DRAW, cell)
        return None


def solve(board: Board, clock: Clock) -> Solution:
    """Who wins with best play, if that can be proven in the time."""
    position = Position.of(board)
    solver = Solver(position, clock, STUDY_MEMORY)
    try:
        proof = solver.prove(position)
    except OutOfTime:
        proof = None
    if proof is None:
        return Solution("unknown", None)
    moves, cell = position.tables.grid.moves, solver.polish(position, proof)
    if proof.value == DRAW:
        return Solution("draw", moves[cell])
    with clock.overtime():
        line = [cell, *solver.play_out(position.play(cell), -proof.value)]
    return Solution(result_for(board.turn, proof.value), moves[cell], tuple(moves[c] for c in line))


def _best_block(position: Position) -> int:
    """A sensible move in a lost position."""
    if position.theirs[1]:
        return position.a_gap(position.theirs[1])
    return by_weight(position.weights(position.empty, (), line_weights(position.tables.k, 8)))[0]
