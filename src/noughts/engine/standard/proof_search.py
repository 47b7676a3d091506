"""An exhaustive AND/OR search. It asks one question: can the attacker win within n moves?

Yes-or-no questions prune better than scores do. A draw is a no for both sides, and the length
of a win is the smallest number of moves that gets a yes. Wherever moves are skipped, a comment
that begins "Sound" says why the answer is still a proof.
"""

from collections.abc import Iterator

from noughts.engine.clock import Clock
from noughts.engine.standard.draw_proofs import erdos_selfridge_holds, has_pairing_strategy
from noughts.engine.standard.move_ordering import (
    highest_first,
    highest_then_central,
    line_weights,
    score_cells,
)
from noughts.engine.standard.position import Position
from noughts.engine.standard.threat_search import NO_LIMIT, ThreatSearch
from noughts.engine.transpositions import TranspositionTable

PAIRING_TRIES = 4  # defences that are checked for a pairing strategy before any is searched
_CELL_RANGE = 1024  # a win is stored as one integer: moves * _CELL_RANGE + cell
_NO_WIN_STORED = NO_LIMIT * _CELL_RANGE


class ProofSearch:
    """Two methods that call each other: one for the attacker's turn, one for the defender's."""

    def __init__(self, clock: Clock, threat_search: ThreatSearch, capacity: int) -> None:
        self._clock = clock
        self._threat_search = threat_search
        self._won = TranspositionTable[int](capacity // 4)  # moves that suffice, and the cell
        self._failed = TranspositionTable[int](capacity)  # the most moves tried in vain

    def winning_cell(self, position: Position, moves: int = NO_LIMIT) -> int | None:
        """A cell that wins for the mover in at most `moves` of their own, or None if none does."""
        my_lines, their_lines = position.my_lines, position.their_lines
        moves_left = position.moves_left()
        moves = min(moves, moves_left)
        if moves > 0 and my_lines[1]:
            return position.one_empty_cell_in(my_lines[1])
        # Sound: a line that lacks more marks than there are moves cannot be finished in time.
        lines_in_reach = my_lines[: moves + 1]
        if moves < 2 or erdos_selfridge_holds(lines_in_reach):
            return None
        self._clock.tick()
        if their_lines[1]:  # Sound: any move but the block loses at once.
            block = position.one_empty_cell_in(their_lines[1])
            return block if self.defending_cell(position.play(block), moves - 1) is None else None

        key = _open_lines_key(position)
        if self._failed.get(key, 0) >= moves:
            return None
        known_moves, known_cell = divmod(self._won.get(key, _NO_WIN_STORED), _CELL_RANGE)
        if known_moves <= moves:
            return known_cell
        if win := self._threat_search.win_by_fours(position, moves):
            return win.cell
        if moves == moves_left and not position.is_small():  # too wide to find long wins by chance
            for threes in (1, 2, 3):
                cell = self._threat_search.win_by_threes(position, threes)
                if cell is not None:
                    return cell
        # Sound: a win in two is a fork, and `win_by_fours` sees every fork.
        if moves > 2 and not has_pairing_strategy(position, lines_in_reach):
            for cell in _undominated_cells(position, position.empty, moves, attacking=True):
                if self.defending_cell(position.play(cell), moves - 1) is None:
                    self._won.put(key, moves * _CELL_RANGE + cell)
                    return cell
        self._failed.put(key, moves)
        return None

    def defending_cell(self, position: Position, moves: int = NO_LIMIT) -> int | None:
        """A cell that stops the opponent winning in at most `moves`, or None if none does.

        The game must not be over.
        """
        self._clock.tick()
        if position.my_lines[1]:
            return position.one_empty_cell_in(position.my_lines[1])
        if position.their_lines[1]:  # Sound: no move can do better than the block.
            cells = 1 << position.one_empty_cell_in(position.their_lines[1])
        elif threat := self._threat_search.win_by_fours(position.passed(), moves):
            cells = threat.zone  # Sound: after any other move, that win by fours still works.
        else:
            cells = position.empty
        defences = list(_undominated_cells(position, cells, moves, attacking=False))
        if len(defences) > 1:  # a defence that needs no search beats a likelier one
            for cell in defences[:PAIRING_TRIES]:
                after = position.play(cell)
                if has_pairing_strategy(after, after.my_lines[: moves + 1]):
                    return cell
        for cell in defences:
            if self.winning_cell(position.play(cell), moves) is None:
                return cell
        return None


def _open_lines_key(position: Position) -> int:
    """A table key made of the empty cells and the open lines: all that the future depends on."""
    line_count = len(position.tables.cells_of)
    key = (position.empty << line_count) | sum(position.my_lines)
    return (key << line_count) | sum(position.their_lines)


def _undominated_cells(
    position: Position, cells: int, moves: int, *, attacking: bool
) -> Iterator[int]:
    """Those of a set of cells that are worth trying, the likeliest first.

    A cell is *dominated*, and left out, if an earlier one lies on all of its lines that can be
    finished in `moves`. Sound: swap the two in any game that follows, and each line of the mover's
    is as far along and each of the opponent's as dead, since an extra mark never harms its owner.
    """
    if cells.bit_count() <= 1:
        yield cells.bit_length() - 1
        return
    weights = line_weights(position.tables.k, 2)[: moves + 1]
    my_weights = [2 * weight for weight in weights]
    # Measured best: an attacker weighs both sides' lines alike, a defender favours blocking.
    their_weights = my_weights if attacking else [3 * weight for weight in weights]
    scores = score_cells(position, cells, my_weights, their_weights)
    symmetries = position.symmetries()
    ordered = highest_then_central(position, scores) if symmetries else highest_first(scores)

    in_reach = sum(position.my_lines[: moves + 1]) | sum(position.their_lines[: moves + 1])
    lines_through = position.tables.lines_through
    tried: list[int] = []  # for each cell that was tried, its lines in reach
    for cell in ordered:
        lines = lines_through[cell] & in_reach
        for earlier_lines in tried:
            if lines & earlier_lines == lines:
                break
        else:
            yield cell
            tried.append(lines)
            for image in symmetries:  # Sound: a cell's mirror image is exactly as good.
                tried.append(lines_through[image[cell]] & in_reach)
