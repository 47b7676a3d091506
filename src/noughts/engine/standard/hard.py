"""The strongest level: prove the best move if it can be done in time, and estimate it if not."""

from random import Random

from noughts.engine.clock import Clock
from noughts.engine.results import DRAW
from noughts.engine.standard.alpha_beta import DECIDED, Lookahead
from noughts.engine.standard.evaluation import promising
from noughts.engine.standard.patterns import Patterns
from noughts.engine.standard.position import Position, by_weight, line_weights
from noughts.engine.standard.solver import PLAY_MEMORY, Solver
from noughts.rules.grid import members

CANDIDATES = 20  # moves that the lookahead compares
PROVING_SHARE = 0.1  # of the time on a large board, to look for a forcing win
CHECKING_STEPS = 100  # to look for the opponent's forcing win; doubled at every other depth
SURE_DEPTH = 7  # a move that stands alone at this depth is played without more ado
OWN_LINES, THEIR_LINES = (0, 0, 14, 10, 2), (0, 0, 14, 7, 2)  # their worth, by the marks it lacks


def hard_move(position: Position, clock: Clock, random: Random) -> int:
    """The best cell that can be found before the clock runs out."""
    if urgent := position.mine[1] or position.theirs[1]:
        return position.random_gap(urgent, random)
    solver = Solver(position, clock, PLAY_MEMORY)
    cells = likely_cells(position, random)

    small = position.is_small()
    proof = None
    with clock.budget(0.75 if small else PROVING_SHARE):
        proof = solver.prove(position, exhaustive=small or clock.is_endless())
    if proof and proof.value != DRAW:
        return solver.polish(position, proof)

    if proof is None:
        return rank(position, cells, solver)[0]

    # The game is drawn, so take the most promising move that can be shown to keep it so.
    with clock.budget(0.25, steps=2000):
        cells = rank(position, cells, solver)
    with clock.budget():
        return next(cell for cell in [*cells, proof.cell] if _holds(position, cell, solver))
    return proof.cell


def likely_cells(position: Position, random: Random) -> list[int]:
    """The moves worth a closer look, the likeliest first, with equals in random order.

    No search is needed for this, so even with no time at all an open three gets its answer.
    """
    grid = position.tables.grid
    if position.empty == grid.all_cells and not position.is_small():
        return [position.tables.centre]
    cells = position.nearby()
    if _has_fork(position.passed()):
        near = members(position.gaps(position.theirs[2]))
        answers = sum(1 << cell for cell in near if not _has_fork(position.play(cell)))
        cells = answers | position.gaps(position.mine[2]) or position.gaps(position.theirs[2])
    faint = line_weights(position.tables.k, 1)  # tells cells apart where no line is far along
    weights = position.weights(cells, OWN_LINES, THEIR_LINES)
    lines = position.weights(cells, faint, faint)
    order = list(weights)
    random.shuffle(order)
    return by_weight({cell: 100 * weights[cell] + lines[cell] for cell in order})[: 2 * CANDIDATES]


def rank(position: Position, cells: list[int], solver: Solver) -> list[int]:
    """`cells` in order, best first, after looking deeper and deeper until the time is up."""
    lookahead = Lookahead(solver.clock)
    hopeful = list(cells)
    lost: dict[int, int] = {}  # the cells proven to lose, and how many threes that takes
    depth = 1
    with solver.clock.budget():
        solver.clock.tick()
        root = Patterns.of(position)
        hopeful = list(dict.fromkeys([c for c in promising(*root.planes()) if c in cells] + cells))
        while len(hopeful) > 1 or (hopeful and lost and depth <= SURE_DEPTH):
            is_decided = False
            if len(hopeful) > 1:
                for cell, score in lookahead.improvements(root, hopeful[:CANDIDATES], depth):
                    hopeful.insert(0, hopeful.pop(hopeful.index(cell)))
                    is_decided = score >= DECIDED
            threes = _refutation(position.play(hopeful[0]), solver, depth // 2)
            if threes is not None:
                lost[hopeful.pop(0)] = threes
            elif depth >= position.empty.bit_count() or (is_decided and depth >= SURE_DEPTH):
                break
            else:
                depth += 1
    return hopeful + by_weight(lost)


def _refutation(position: Position, solver: Solver, depth: int) -> int | None:
    """How many threes the mover needs to win. This sees farther than the lookahead does."""
    with solver.clock.budget(steps=CHECKING_STEPS << depth):
        for threes in range(depth + 1):
            if solver.threats.by_threes(position, threes) is not None:
                return threes
    return None


def _holds(position: Position, cell: int, solver: Solver) -> bool:
    return solver.prover.attack(position.play(cell)) is None


def _has_fork(position: Position) -> bool:
    return any(wins & (wins - 1) for wins in position.threats_to_make().values())
