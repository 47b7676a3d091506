"""The strongest level: prove the best move if it can be done in time, and estimate it if not."""

from random import Random

from noughts.engine.clock import Clock
from noughts.engine.results import DRAW
from noughts.engine.standard.alpha_beta import DECISIVE_SCORE, AlphaBetaSearch
from noughts.engine.standard.building import building_bonuses
from noughts.engine.standard.move_ordering import candidate_cells, highest_first
from noughts.engine.standard.pattern_position import PatternPosition
from noughts.engine.standard.policy import promising_cells
from noughts.engine.standard.position import Position
from noughts.engine.standard.solver import PLAY_TABLE_BYTES, Solver

PROOF_TIME_SHARE_SMALL = 0.75  # with few cells left, to look for any proof
PROOF_TIME_SHARE_LARGE = 0.1  # with many, to look for a forcing win
DRAWN_TIME_SHARE, DRAWN_STEPS = 0.25, 2000  # to rank the moves once a draw is proven
ROOT_WIDTH = 32  # moves that the alpha-beta search compares
REFUTATION_STEPS = 100  # to look for the opponent's forcing win; doubled for each three allowed
TRUSTED_DEPTH = 7  # plies; a move that wins, or is the last one left, is searched no deeper


def hard_move(position: Position, clock: Clock, random: Random) -> int:
    """The best cell that can be found before the clock runs out."""
    if win_or_block := position.my_lines[1] or position.their_lines[1]:
        return position.random_empty_cell_in(win_or_block, random)
    solver = Solver(position, clock, PLAY_TABLE_BYTES)
    cells = candidate_cells(position, random)

    is_small = position.is_small()
    proof = None
    with clock.budget(PROOF_TIME_SHARE_SMALL if is_small else PROOF_TIME_SHARE_LARGE):
        proof = solver.prove(position, exhaustive=is_small or clock.has_no_time_limit())
    if proof is None:
        return rank_cells(position, cells, solver)[0]
    if proof.value != DRAW:
        return solver.best_cell(position, proof)

    # The game is drawn, so take the most promising move that can be shown to keep it so.
    with clock.budget(DRAWN_TIME_SHARE, steps=DRAWN_STEPS):
        cells = rank_cells(position, cells, solver)
    with clock.budget():
        for cell in cells:
            if solver.proof_search.winning_cell(position.play(cell)) is None:
                return cell
    return proof.cell


def rank_cells(position: Position, cells: list[int], solver: Solver) -> list[int]:
    """`cells` in order, best first, by iterative deepening until the solver's time is up.

    After each depth the threat search, which sees farther, tries to refute the best cell.
    """
    search = AlphaBetaSearch(solver.clock)
    ranked = list(cells)
    refuted: dict[int, int] = {}  # the cells proven to lose, and how many threes that takes
    depth = 1
    with solver.clock.budget():
        solver.clock.tick()
        root, bonuses = PatternPosition.of(position), building_bonuses(position)
        with_patterns = [cell for cell in promising_cells(root) if cell in cells]
        ranked = with_patterns + [cell for cell in cells if cell not in with_patterns]
        # A last cell is still checked: if it loses too, the slowest loss is the best move.
        while len(ranked) > 1 or (ranked and refuted and depth <= TRUSTED_DEPTH):
            seems_won = False
            if len(ranked) > 1:
                likely = ranked[:ROOT_WIDTH]
                for cell, score in search.improving_moves(root, likely, depth, bonuses):
                    ranked.remove(cell)
                    ranked.insert(0, cell)
                    seems_won = score >= DECISIVE_SCORE
            threes = _threes_to_win(position.play(ranked[0]), solver, max_threes=depth // 2)
            if threes is not None:
                refuted[ranked.pop(0)] = threes
            elif depth >= position.empty.bit_count() or (seems_won and depth >= TRUSTED_DEPTH):
                break
            else:
                depth += 1
    return ranked + highest_first(refuted)


def _threes_to_win(position: Position, solver: Solver, max_threes: int) -> int | None:
    """How many threes the mover needs to force a win, or None if a brief search finds no win."""
    with solver.clock.budget(steps=REFUTATION_STEPS * 2**max_threes):
        for threes in range(max_threes + 1):
            if solver.threat_search.win_by_threes(position, threes) is not None:
                return threes
    return None
