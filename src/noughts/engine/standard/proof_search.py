"""The exhaustive search. It answers one question: can the attacker win within so many moves?

Yes-or-no questions prune better than scores do. A draw is a no for both sides, and the length
of a win is the smallest number of moves that gets a yes.
"""

from collections.abc import Iterator

from noughts.engine.clock import Clock
from noughts.engine.standard.draw_proofs import can_be_paired, is_too_thin
from noughts.engine.standard.position import Position, by_weight, line_weights
from noughts.engine.standard.threat_search import ANY_LENGTH, Threats
from noughts.engine.transpositions import TranspositionTable

QUICK_LOOKS = 4  # defences that are checked for a pairing before any is searched
_CELL_BITS = 10  # a remembered win holds its length above its cell


class Prover:
    """Two functions that call each other: one for the attacker's turn, one for the defender's."""

    def __init__(self, clock: Clock, threats: Threats, capacity: int) -> None:
        self._clock = clock
        self._threats = threats
        self._wins = TranspositionTable[int](capacity // 4)  # a length that suffices, and its move
        self._holds = TranspositionTable[int](capacity)  # a length that does not

    def attack(self, position: Position, moves: int = ANY_LENGTH) -> int | None:
        """A cell that wins for the mover in at most `moves` of their own, or None if none does."""
        mine, theirs = position.mine, position.theirs
        most = (position.empty.bit_count() + 1) // 2
        moves = min(moves, most)
        if moves > 0 and mine[1]:
            return position.a_gap(mine[1])
        # Sound: a line that lacks more marks than there are moves cannot be finished in time.
        in_reach = mine[: moves + 1]
        if moves < 2 or is_too_thin(in_reach):
            return None
        self._clock.tick()
        if theirs[1]:  # Sound: any move but the block loses at once.
            cell = position.a_gap(theirs[1])
            return cell if self.defend(position.play(cell), moves - 1) is None else None

        key = _key(position)
        if self._holds.get(key, 0) >= moves:
            return None
        length, cell = divmod(self._wins.get(key, ANY_LENGTH << _CELL_BITS), 1 << _CELL_BITS)
        if length <= moves:
            return cell
        if win := self._threats.by_fours(position, moves):
            return win.cell
        if moves == most and not position.is_small():  # too wide to find long wins by chance
            for threes in (1, 2, 3):
                if (first := self._threats.by_threes(position, threes)) is not None:
                    return first
        # Sound: a win in two is a fork, and `by_fours` sees every fork.
        if moves > 2 and not can_be_paired(position, in_reach):
            for cell in _choices(position, position.empty, moves, attacking=True):
                if self.defend(position.play(cell), moves - 1) is None:
                    self._wins.put(key, moves << _CELL_BITS | cell)
                    return cell
        self._holds.put(key, moves)
        return None

    def defend(self, position: Position, moves: int = ANY_LENGTH) -> int | None:
        """A cell that stops the opponent winning in at most `moves`, or None if none does.

        The game must not be over.
        """
        self._clock.tick()
        if position.mine[1]:
            return position.a_gap(position.mine[1])
        if position.theirs[1]:  # Sound: no move can do better than the block.
            cells = 1 << position.a_gap(position.theirs[1])
        elif threat := self._threats.by_fours(position.passed(), moves):
            cells = threat.zone  # Sound: after any other move, that win by fours still works.
        else:
            cells = position.empty
        choices = list(_choices(position, cells, moves, attacking=False))
        for cell in choices[:QUICK_LOOKS] if len(choices) > 1 else ():
            after = position.play(cell)  # a defence that needs no search beats a likelier one
            if can_be_paired(after, after.mine[: moves + 1]):
                return cell
        for cell in choices:
            if self.attack(position.play(cell), moves) is None:
                return cell
        return None


def _key(position: Position) -> int:
    """The future depends on the empty cells and the open lines, not on how they came about."""
    lines = len(position.tables.cells)
    return (position.empty << lines | sum(position.mine)) << lines | sum(position.theirs)


def _choices(position: Position, cells: int, moves: int, *, attacking: bool) -> Iterator[int]:
    """The cells worth trying, the likeliest first.

    A cell is left out if an earlier one lies on all of its lines that are within reach. Sound:
    swap the two in any game that follows, and each line of the mover's is as far along and each
    of the opponent's as dead, since an extra mark never harms its owner.
    """
    if not cells & (cells - 1):
        yield cells.bit_length() - 1
        return
    worth = [2 * weight for weight in line_weights(position.tables.k, 2)[: moves + 1]]
    # Measured best: an attacker weighs both sides' lines alike, a defender favours blocking.
    theirs = worth if attacking else [3 * weight // 2 for weight in worth]
    in_reach = sum(position.mine[: moves + 1]) | sum(position.theirs[: moves + 1])
    through, mirrors = position.tables.through, position.mirrors()
    tried: list[int] = []
    weights = position.weights(cells, worth, theirs)
    for cell in position.central_first(weights) if mirrors else by_weight(weights):
        lines = through[cell] & in_reach
        for earlier in tried:
            if lines & earlier == lines:
                break
        else:
            yield cell
            tried.append(lines)
            for mirror in mirrors:  # Sound: a cell's mirror image is exactly as good.
                tried.append(through[mirror[cell]] & in_reach)
